/** Ops that give the same elements another shape or type. */
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { bitWidth, differ, hasStaticShape, shapesAreCompatible } from '../../ir/type-queries';
import { type ShapedType, type Type, tensorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { wrongResult } from '../common/inferred-types';
import {
  parseReshape,
  reassociationOf,
  verifyCollapsedSizes,
  verifyContiguousGroups,
  verifyOutputShape,
  verifyReshapeElements,
  verifyShapeOperand,
} from '../common/reshapes';
import {
  integerList,
  multiplySizes,
  type Ranked,
  rankedTypeOf,
  shapedCastVerifier,
  shapedTypeOf,
} from '../common/shaped';

export function registerReshapes(dialect: DialectBuilder): void {
  dialect.op('tensor.cast', { verify: shapedCastVerifier(shapedTypeOf, castObstacle) });
  dialect.op('tensor.bitcast', { verify: shapedCastVerifier(shapedTypeOf, bitcastObstacle) });
  dialect.op('tensor.reshape', { verify: verifyReshape });
  dialect.releases(0, 14).op(['tensor.expand_shape', 'tensor.collapse_shape'], { parse: parseReshape });
  dialect.op('tensor.expand_shape', { verify: verifyExpandShape, inferredTypes: inferExpansion });
  dialect.op('tensor.collapse_shape', { verify: verifyCollapseShape, inferredTypes: inferCollapse });
}

const castObstacle = (source: ShapedType, result: ShapedType): string | undefined =>
  differ(source.element, result.element) ? 'The element types differ.' : shapeObstacle(source, result);

function bitcastObstacle(source: ShapedType, result: ShapedType): string | undefined {
  const [from, to] = [source, result].map(({ element }) => bitWidth(element) ?? notUnderstood());
  return from === to ? shapeObstacle(source, result) : `The elements have ${from} and ${to} bits.`;
}

const shapeObstacle = (source: ShapedType, result: ShapedType): string | undefined =>
  shapesAreCompatible(source.shape, result.shape) ? undefined : 'The ranks or static sizes differ.';

function verifyReshape(verifier: Verifier): void {
  verifyReshapeElements(verifier);
  const values = [verifier.op.operands[0], verifier.op.results[0]];
  if (values.every(({ type }) => hasStaticShape(type))) {
    const [from, to] = values.map((value) => rankedTypeOf(value).shape.reduce(multiplySizes, 1));
    if (from !== to) {
      verifier.fail('source and destination tensor should have the same number of elements', {
        hint: `They have ${from} and ${to}.`,
      });
    }
  }
  verifyShapeOperand(verifier);
}

/** Before LLVM 19 only the result type says how a dimension is split. */
function inferExpansion(op: Operation): Type[] | undefined {
  if (!op.attribute('static_output_shape')) return undefined;
  return withElementsOfSource(op, integerList(op, 'static_output_shape'));
}

function inferCollapse(op: Operation): Type[] | undefined {
  const { shape } = rankedTypeOf(op.operands[0]);
  const groups = reassociationOf(op);
  const listed = groups.flat();
  const isWhole = groups.length === 0 ? shape.every((size) => size === 1) : listed.length === shape.length;
  if (!isWhole || listed.some((dimension, index) => dimension !== index)) return undefined;
  return withElementsOfSource(
    op,
    groups.map((group) => group.map((dimension) => shape[dimension]).reduce(multiplySizes, 1)),
  );
}

function withElementsOfSource(op: Operation, shape: readonly number[]): Type[] {
  const written = op.results[0]?.type;
  return [
    tensorType(shape, rankedTypeOf(op.operands[0]).element, written?.kind === 'tensor' ? written.encoding : undefined),
  ];
}

function verifyExpandShape(verifier: Verifier): void {
  verifyOutputShape(verifier, 'dims');
  verifyCollapse(verifier, rankedTypeOf(verifier.op.results[0]), rankedTypeOf(verifier.op.operands[0]));
}

function verifyCollapseShape(verifier: Verifier): void {
  if (reassociationOf(verifier.op).some((group) => group.length === 0)) {
    verifier.fail('reassociation indices must not be empty');
  }
  verifyCollapse(verifier, rankedTypeOf(verifier.op.operands[0]), rankedTypeOf(verifier.op.results[0]));
}

function verifyCollapse(verifier: Verifier, expanded: Ranked, collapsed: Ranked): void {
  const rank = collapsed.shape.length;
  if (expanded.shape.length < rank) {
    verifier.fail(
      `expected the expanded type, ${quoteType(expanded)} to have a higher (or same) rank ` +
        `than the collapsed type, ${quoteType(collapsed)}.`,
    );
  }
  const groups = reassociationOf(verifier.op);
  if (groups.length !== rank) {
    verifier.fail(`expected collapsed rank (${rank}) to equal the number of reassociation maps (${groups.length}).`);
  }
  verifyContiguousGroups(verifier, groups, expanded.shape.length);
  verifyCollapsedSizes(verifier, groups, expanded.shape, collapsed.shape);
  if (differ(expanded.element, collapsed.element)) {
    const expected = tensorType(collapsed.shape, expanded.element);
    verifier.fail(
      `expected collapsed type to be ${quoteType(expected)}, but got ${quoteType(collapsed)}`,
      wrongResult(verifier.op),
    );
  }
}
