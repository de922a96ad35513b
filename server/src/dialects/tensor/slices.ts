/** Ops that read or write part of a tensor: slices, gathers and scatters. */

import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, shapeOf } from '../../ir/type-queries';
import { type TensorType, tensorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { wrongResult } from '../common/inferred-types';
import { hasFlag } from '../common/operands';
import { integerList, type Ranked, rankedTypeOf, type Shape } from '../common/shaped';
import {
  keptDimensions,
  meantDimensions,
  rankReductionMismatch,
  sliceOf,
  verifyInBounds,
  verifyNonNegative,
  verifySliceLists,
} from '../common/slices';

export function registerSlices(dialect: DialectBuilder): void {
  registerSliceOps(dialect.releases(15), verifySlice);
  registerSliceOps(dialect.releases(21), (verifier, whole, part) => {
    verifySlice(verifier, whole, part);
    verifyInBounds(verifier, sliceOf(verifier.op), whole.shape);
  });
  dialect.op('tensor.extract_slice', { inferredTypes: inferSlice });
  dialect.op('tensor.gather', { verify: verifyGather, inferredTypes: inferGather });
  dialect.op('tensor.scatter', { verify: verifyScatter });
}

function registerSliceOps(dialect: DialectBuilder, verify: typeof verifySlice): void {
  const verifyInsert = (verifier: Verifier): void =>
    verify(verifier, rankedTypeOf(verifier.op.operand('dest')), rankedTypeOf(verifier.op.operand('source')));
  dialect.op('tensor.extract_slice', {
    verify: (verifier) => verify(verifier, rankedTypeOf(verifier.op.operands[0]), rankedTypeOf(verifier.op.results[0])),
  });
  dialect.op('tensor.insert_slice', { verify: verifyInsert });
  dialect.op('tensor.parallel_insert_slice', {
    verify(verifier) {
      const { definition, name } = verifier.parent();
      // The interface has had two names.
      const combines = ['InParallelOpInterface', 'ParallelCombiningOpInterface'].some((it) => definition?.hasTrait(it));
      if (definition && !combines) {
        verifier.failPlain(`expected InParallelOpInterface parent, got:${name}`, {
          code: 'misplaced-op',
          hint: "Put it in an 'scf.forall.in_parallel'.",
        });
      }
      verifyInsert(verifier);
    },
  });
}

function inferSlice(op: Operation): TensorType[] {
  const { sizes } = sliceOf(op);
  const written = shapeOf(op.results[0].type) ?? sizes;
  const kept = keptDimensions(sizes, written) ?? meantDimensions(sizes, written);
  return [
    withShape(
      rankedTypeOf(op.operands[0]),
      kept.map((dimension) => sizes[dimension]),
    ),
  ];
}

function verifySlice(verifier: Verifier, whole: Ranked, part: Ranked): void {
  const slice = verifySliceLists(verifier, whole.shape.length);
  verifyNonNegative(verifier, slice);
  const expected = withShape(whole, slice.sizes);
  const mismatch = rankReductionMismatch(expected, part);
  if (!mismatch) return;
  const messages = {
    rank: 'expected rank to be smaller or equal to the other rank. ',
    size: `expected type to be ${quoteType(expected)} or a rank-reduced version. (size mismatch) `,
    element: `expected element type to be ${quoteType(expected.element)}`,
  };
  verifier.failPlain(messages[mismatch], { hint: `The slice is written as ${quoteType(part)}.` });
}

function verifyGather(verifier: Verifier): void {
  const dimensions = verifyDimensions(verifier, 'gather', 'source');
  verifyGathered(verifier, dimensions, 'source', 'result');
}

function verifyScatter(verifier: Verifier): void {
  const dimensions = verifyDimensions(verifier, 'scatter', 'dest');
  if (!hasFlag(verifier.op, 'unique')) verifier.fail("requires 'unique' attribute to be set");
  verifyGathered(verifier, dimensions, 'dest', 'source');
}

function verifyDimensions(verifier: Verifier, kind: 'gather' | 'scatter', whole: string): readonly number[] {
  const { op } = verifier;
  const dimensions = integerList(op, `${kind}_dims`);
  const rank = rankedTypeOf(op.operand(whole)).shape.length;
  const fail = (problem: string): never => verifier.fail(`${kind}_dims ${problem}`);
  if (dimensions.length === 0) fail('must be non-empty');
  if (dimensions.length > rank) fail(`overflow ${whole} rank`);
  if (rankedTypeOf(op.operand('indices')).shape.at(-1) !== dimensions.length) {
    fail('length must match the size of last dimension of indices');
  }
  for (const dimension of dimensions) {
    if (dimension < 0) fail('value must be non-negative');
    if (dimension >= rank) fail(`value must be smaller than ${whole} rank`);
  }
  if (dimensions.some((dimension, index) => dimension <= dimensions[index - 1]))
    fail('values must be strictly increasing');
  return dimensions;
}

/** The gathered elements have one slice of the whole for each coordinate in `indices`. */
function verifyGathered(verifier: Verifier, dimensions: Shape, wholeName: string, role: 'source' | 'result'): void {
  const { op } = verifier;
  const { type } = role === 'result' ? op.results[0] : op.operand(role);
  const [full, reduced] = gatheredTypes(op, dimensions, wholeName);
  if (!differ(type, full) || !differ(type, reduced)) return;
  verifier.fail(
    `${role} type mismatch: expected ${quoteType(full)} or its rank-reduced variant ${quoteType(reduced)} ` +
      `(got: ${quoteType(type)})`,
    role === 'result' ? wrongResult(op) : {},
  );
}

/** With a size of 1 for each gathered dimension, and without those dimensions. */
function gatheredTypes(op: Operation, dimensions: Shape, wholeName: string): Ranked<TensorType>[] {
  const whole = rankedTypeOf(op.operand(wholeName));
  const batch = rankedTypeOf(op.operand('indices')).shape.slice(0, -1);
  return [
    whole.shape.map((size, index) => (dimensions.includes(index) ? 1 : size)),
    whole.shape.filter((_, index) => !dimensions.includes(index)),
  ].map((shape) => withShape(whole, [...batch, ...shape]));
}

function inferGather(op: Operation): TensorType[] {
  const [full, reduced] = gatheredTypes(op, integerList(op, 'gather_dims'), 'source');
  const written = op.results[0]?.type;
  return [written?.kind === 'tensor' && written.shape?.length === reduced.shape.length ? reduced : full];
}

const withShape = (type: Ranked, shape: Shape): Ranked<TensorType> =>
  type.kind === 'tensor' ? (tensorType(shape, type.element, type.encoding) as Ranked<TensorType>) : notUnderstood();
