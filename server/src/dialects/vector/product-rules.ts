/** What `vector.contract` and `vector.outerproduct` must satisfy. */

import type { AffineMap } from '../../ir/affine';
import { affineDimension } from '../../ir/affine-expressions';
import { isProjectedPermutation } from '../../ir/affine-maps';
import { elementsOf, keywordOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, elementTypeOrSelf, isSignless } from '../../ir/type-queries';
import { I1, type VectorType, vectorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { wrongResult } from '../common/inferred-types';
import { combines, combiningKind, shapesDiffer, vectorOf } from './queries';

interface Extent {
  readonly size: number;
  readonly isScalable: boolean;
}

/** An iterator's extent in each factor that it runs along. */
interface Loop {
  readonly isReduction: boolean;
  readonly left: Extent | undefined;
  readonly right: Extent | undefined;
}

export function verifyContraction(verifier: Verifier): void {
  const { op } = verifier;
  const { element } = vectorOf(op.operands[0]);
  if (element.kind === 'integer' && !isSignless(element)) verifier.fail('only supports signless integer types');
  verifyIndexingMaps(verifier);
  const loops = loopsOf(op);
  const shared = loops.filter(({ left, right }) => left && right);
  if (!shared.some(({ isReduction }) => isReduction)) verifier.fail('expected at least one contracting dimension pair');
  const uneven = shared.filter(({ left, right }) => left?.size !== right?.size);
  const loop = uneven.find(({ isReduction }) => isReduction) ?? uneven[0];
  if (loop) {
    verifier.fail(`invalid ${loop.isReduction ? 'contracting' : 'batch'} dimension map`, {
      hint: `Iterator ${loops.indexOf(loop)} has size ${loop.left?.size} on the left and ${loop.right?.size} on the right.`,
    });
  }
  verifyAccumulator(verifier, loops);
  verifyKind(verifier, 'contraction');
}

/** A contraction's mask has one dimension for each iterator. */
export function contractionMaskType(op: Operation): VectorType {
  const extents = loopsOf(op).map(({ left, right }) => right ?? left ?? notUnderstood());
  return vectorType(
    extents.map(({ size }) => size),
    I1,
    extents.map(({ isScalable }) => isScalable),
  );
}

export function verifyOuterProduct(verifier: Verifier): void {
  const { op } = verifier;
  const [left, right] = [vectorOf(op.operands[0]), op.operands[1].type];
  const result = vectorOf(op.results[0]);
  const factors = right.kind === 'vector' ? [left, right] : [left];
  for (const [index, { shape }] of factors.entries()) {
    if (shape.length !== 1) verifier.fail(`expected 1-d vector for operand #${index + 1}`);
  }
  if (result.shape.length !== factors.length)
    verifier.fail(`expected ${factors.length}-d vector result`, wrongResult(op));
  for (const [index, { shape }] of factors.entries()) {
    if (shape[0] === result.shape[index]) continue;
    verifier.fail(`expected #${index + 1} operand dim to match result dim #${index + 1}`, wrongResult(op));
  }
  if (right.kind === 'vector' && left.scalable[0] && !right.scalable[0]) {
    verifier.fail('expected either both or only #2 operand dim to be scalable');
  }
  const accumulator = op.optionalOperand('acc');
  if (accumulator && differ(accumulator.type, result)) verifier.fail('expected operand #3 of same type as result type');
  verifyKind(verifier, 'outerproduct');
}

function verifyKind(verifier: Verifier, product: string): void {
  const { op } = verifier;
  const kind = op.attribute('kind');
  if (kind && kind.kind !== 'dialect-attr' && kind.kind !== 'opaque-attr') {
    verifier.fail("expected 'kind' attribute of type CombiningKind (e.g. 'vector.kind<add>')");
  }
  if (!combines(combiningKind(op), elementTypeOrSelf(op.results[0].type))) verifier.fail(`unsupported ${product} type`);
}

function verifyIndexingMaps(verifier: Verifier): void {
  const { op } = verifier;
  const maps = indexingMaps(op);
  if (maps.length !== 3) verifier.fail('expected an indexing map for each vector operand');
  const iterators = iteratorTypes(op).length;
  for (const [index, map] of maps.entries()) {
    const expect = (requirement: string): never => verifier.fail(`expected indexing map ${index} to ${requirement}`);
    const { type } = op.operands[index];
    const rank = type.kind === 'vector' ? type.shape.length : 0;
    if (map.symbols > 0) expect('have no symbols');
    if (map.dimensions !== iterators) expect(`have ${iterators} number of inputs`);
    if (map.results.length !== rank) expect(`have ${rank} number of outputs`);
    if (!isProjectedPermutation(map)) expect('be a projected permutation of its inputs');
  }
}

function verifyAccumulator(verifier: Verifier, loops: readonly Loop[]): void {
  const { op } = verifier;
  const [accumulator, result] = [op.operands[2].type, op.results[0].type];
  const wrongShape = 'invalid accumulator/result vector shape';
  const isScalar = loops.every(({ isReduction, left, right }) => (left && right ? isReduction : !left && !right));
  if (isScalar) {
    if (accumulator.kind === 'vector' || result.kind === 'vector') verifier.fail(wrongShape);
    return;
  }
  if (accumulator.kind !== 'vector' || result.kind !== 'vector') verifier.fail(wrongShape);
  const sizes = loops.map(
    ({ left, right }) =>
      (left ?? right)?.size ?? verifier.fail('expected all dimensions to be either a LHS or a RHS dimension'),
  );
  const shape = indexingMaps(op)[2].results.map((each) =>
    each.kind === 'dimension' ? sizes[each.position] : notUnderstood(),
  );
  if (shapesDiffer(result.shape, shape) || differ(accumulator, result)) {
    const scalable = shape.map((_, index) => result.scalable[index] ?? false);
    verifier.fail(`${wrongShape}, expected: ${quoteType(vectorType(shape, result.element, scalable))}`);
  }
}

function loopsOf(op: Operation): Loop[] {
  const maps = indexingMaps(op);
  const extent = (factor: number, iterator: number): Extent | undefined => {
    const { shape, scalable } = vectorOf(op.operands[factor]);
    if (maps[factor]?.results.length !== shape.length) notUnderstood();
    const index = maps[factor].results.indexOf(affineDimension(iterator));
    return index < 0 ? undefined : { size: shape[index], isScalable: scalable[index] };
  };
  return iteratorTypes(op).map((type, index) => ({
    isReduction: type === 'reduction',
    left: extent(0, index),
    right: extent(1, index),
  }));
}

const indexingMaps = (op: Operation): AffineMap[] =>
  elementsOf(op.attribute('indexing_maps'))?.map((map) => (map.kind === 'affine-map' ? map : notUnderstood())) ??
  notUnderstood();

const iteratorTypes = (op: Operation): string[] =>
  elementsOf(op.attribute('iterator_types'))?.map((type) => keywordOf(type) ?? notUnderstood()) ?? notUnderstood();
