/** Ops that make a new tensor. */

import { integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, shapesAreCompatible } from '../../ir/type-queries';
import { DYNAMIC, INDEX, type Type, tensorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { sizeList } from '../common/index-list';
import { wrongResult } from '../common/inferred-types';
import { entryArguments } from '../common/region-flow';
import { addSizes, rankedTypeOf, rankOf, verifyDynamicSizes } from '../common/shaped';

export function registerConstruction(dialect: DialectBuilder): void {
  dialect.op('tensor.empty', { verify: (verifier) => verifyDynamicSizes(verifier, 'dynamicSizes') });
  dialect.op('tensor.splat', { verify: (verifier) => verifyDynamicSizes(verifier, 'dynamicSizes') });
  dialect.op('tensor.generate', { verify: verifyGenerate });
  dialect.op('tensor.pad', { verify: verifyPad, inferredTypes: inferPad });
  dialect.op('tensor.concat', { verify: verifyConcat, inferredTypes: inferConcat });
}

function verifyGenerate(verifier: Verifier): void {
  verifyDynamicSizes(verifier, 'dynamicExtents');
  const indices = entryArguments(verifier.op.regions[0]);
  if (indices.some(({ type }) => differ(type, INDEX))) verifier.failPlain('all body arguments must be index');
  if (indices.length !== rankOf(verifier.op.results[0])) {
    verifier.failPlain('must have one body argument per input dimension');
  }
  verifyYield(verifier, 'body must be terminated with a `yield` operation of the tensor element type');
}

/** Undefined unless each dimension has one low and one high padding. */
function paddedShape(op: Operation): number[] | undefined {
  const { shape } = rankedTypeOf(op.operands[0]);
  const [low, high] = [sizeList(op, 'static_low'), sizeList(op, 'static_high')];
  if (low.length !== shape.length || high.length !== shape.length) return undefined;
  return shape.map((size, index) => addSizes(size, addSizes(low[index], high[index])));
}

/** The written type may know a size that the operands leave dynamic, and keeps its encoding. */
function refinedByResult(op: Operation, shape: readonly number[]): Type[] {
  const written = op.results[0]?.type.kind === 'tensor' ? op.results[0].type : undefined;
  const known = written?.shape?.length === shape.length ? written.shape : shape;
  const sizes = shape.map((size, index) => (size === DYNAMIC ? known[index] : size));
  return [tensorType(sizes, rankedTypeOf(op.operands[0]).element, written?.encoding)];
}

function inferPad(op: Operation): Type[] | undefined {
  const shape = paddedShape(op);
  return shape?.every((size) => size === DYNAMIC || size >= 0) ? refinedByResult(op, shape) : undefined;
}

function verifyPad(verifier: Verifier): void {
  const { op } = verifier;
  const [source, result] = [rankedTypeOf(op.operands[0]), rankedTypeOf(op.results[0])];
  const shape = paddedShape(op);
  const rank = source.shape.length;
  if (!shape) {
    verifier.failPlain(
      `failed to infer expectedType from sourceType ${quoteType(source)}, specified resultType is ${quoteType(result)}`,
      { hint: 'Give one low and one high padding for each dimension.' },
    );
  }
  if (result.shape.length !== rank || shape.some((size, index) => size !== DYNAMIC && size !== result.shape[index])) {
    const inferred = tensorType(shape, source.element);
    verifier.failPlain(
      `specified type ${quoteType(result)} does not match the inferred type ${quoteType(inferred)}`,
      wrongResult(op),
    );
  }
  const indices = entryArguments(op.regions[0]);
  if (indices.length !== rank) verifier.failPlain(`expected the block to have ${rank} arguments`);
  const wrong = indices.findIndex(({ type }) => differ(type, INDEX));
  if (wrong >= 0) verifier.fail(`expected block argument ${wrong + 1} to be an index`);
  verifyYield(verifier, 'expected yield type to match shape element type');
}

function verifyYield(verifier: Verifier, message: string): void {
  const last = verifier.lastOp(verifier.op.regions[0].entryBlock ?? notUnderstood());
  const { type } = (last?.name === 'tensor.yield' && last.operands[0]) || notUnderstood();
  const { element } = rankedTypeOf(verifier.op.results[0]);
  if (!differ(type, element)) return;
  verifier.fail(message, {
    code: 'signature-mismatch',
    hint: `It yields ${quoteType(type)}, not ${quoteType(element)}.`,
  });
}

/** A size is undefined where the inputs disagree on it. */
function joinedShape(op: Operation, joined: number): (number | undefined)[] {
  const inputs = op.operands.map(rankedTypeOf);
  return inputs[0].shape.map((_, dimension) => {
    const sizes = inputs.map((input) => input.shape[dimension]);
    if (dimension === joined) return sizes.reduce(addSizes, 0);
    const [size = DYNAMIC, other] = new Set(sizes.filter((size) => size !== DYNAMIC));
    return other === undefined ? size : undefined;
  });
}

function inferConcat(op: Operation): Type[] | undefined {
  const [rank, otherRank] = new Set(op.operands.map((input) => rankedTypeOf(input).shape.length));
  const joined = integerOf(op.attribute('dim')) ?? notUnderstood();
  if (rank === undefined || otherRank !== undefined || joined < 0 || joined >= rank) return undefined;
  const shape = joinedShape(op, joined);
  return shape.every((size) => size !== undefined) ? refinedByResult(op, shape) : undefined;
}

function verifyConcat(verifier: Verifier): void {
  const { op } = verifier;
  const inputs = op.operands.map(rankedTypeOf);
  const result = rankedTypeOf(op.results[0]);
  if (inputs.length === 0) verifier.fail('requires at least one input');
  if (inputs.some(({ shape }) => shape.length !== result.shape.length)) {
    verifier.fail('rank of concatenated inputs must match result rank');
  }
  if (inputs.some(({ element }) => differ(element, result.element))) {
    verifier.fail('inputs and result element type must match');
  }
  const joined = integerOf(op.attribute('dim')) ?? notUnderstood();
  if (joined >= result.shape.length) verifier.fail('concatenation dim must be less than the tensor rank');
  const shape = joinedShape(op, joined).map(
    (size, dimension) =>
      size ?? verifier.fail(`static concatenation size mismatch along non-concatenated dimension ${dimension}`),
  );
  if (shapesAreCompatible(shape, result.shape)) return;
  // MLIR has no space before "does".
  const inferred = tensorType(shape, result.element);
  verifier.fail(
    `result type ${quoteType(result)}does not match inferred shape ${quoteType(inferred)} static sizes`,
    wrongResult(op),
  );
}
