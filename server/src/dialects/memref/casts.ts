/** Ops that give a buffer another type. */
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { stridesAndOffset } from '../../ir/strides';
import { attributesDiffer, differ, shapesAreCompatible } from '../../ir/type-queries';
import { DYNAMIC, type MemRefType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { shapedCastVerifier } from '../common/shaped';
import { sliceOf, verifyNonNegative, verifySliceLists } from '../common/slices';
import { describeLayout, viewType } from './layouts';
import { memRefOf, rankedMemRefOf, spacesDiffer, verifySameElement, verifySameSpace } from './type-queries';

interface Rules {
  /** The lists may stop early, and a type without a layout is not held to any strides. */
  readonly allowsShortLists?: boolean;
  /** The message gives the type's offset as the expected one. */
  readonly swapsOffsets?: boolean;
  /** The type may not claim a constant for what the op computes at run time. */
  readonly isStrict?: boolean;
}

export function registerCasts(dialect: DialectBuilder): void {
  const supersedes = ['SameOperandsAndResultShape', 'SameOperandsAndResultElementType'];
  dialect.op('memref.cast', { verify: shapedCastVerifier(memRefOf, castObstacle), supersedes });
  dialect.op('memref.memory_space_cast', { verify: shapedCastVerifier(memRefOf, spaceCastObstacle), supersedes });
  dialect.releases(16).op('memref.reinterpret_cast', { inferredTypes: inferReinterpretCast });
  const register = (first: number, rules: Rules): void =>
    dialect
      .releases(first)
      .op('memref.reinterpret_cast', { verify: (verifier) => verifyReinterpretCast(verifier, rules) });
  register(13, { allowsShortLists: true, swapsOffsets: true });
  register(14, { swapsOffsets: true });
  register(17, {});
  register(20, { isStrict: true });
}

function castObstacle(source: MemRefType, result: MemRefType): string | undefined {
  if (differ(source.element, result.element)) return 'The element types differ.';
  if (spacesDiffer(source, result)) return "Only 'memref.memory_space_cast' changes the memory space.";
  if (!source.shape && !result.shape) return 'One of the two must be ranked.';
  if (!shapesAreCompatible(source.shape, result.shape)) return 'The ranks or static sizes differ.';
  if (!source.shape || !result.shape || !attributesDiffer(source.layout, result.layout)) return undefined;
  const [from, to] = [stridesAndOffset(source), stridesAndOffset(result)];
  if (!from || !to) return 'Only strided layouts can be cast to each other.';
  if (shapesAreCompatible([from.offset, ...from.strides], [to.offset, ...to.strides])) return undefined;
  return `The operand has ${describeLayout(from)}; the result has ${describeLayout(to)}.`;
}

function spaceCastObstacle(source: MemRefType, result: MemRefType): string | undefined {
  const changesMore =
    differ(source.element, result.element) ||
    attributesDiffer(source.layout, result.layout) ||
    String(source.shape) !== String(result.shape);
  return changesMore ? 'Only the memory space may change.' : undefined;
}

/** The written type may leave open what the op fixes, and may leave out a layout that is the default one. */
function inferReinterpretCast(op: Operation): MemRefType[] | undefined {
  const [source, { offsets, sizes, strides }] = [memRefOf(op.operands[0]), sliceOf(op)];
  if (offsets.length !== 1 || sizes.length !== strides.length) return undefined;
  const { type } = op.results[0];
  const written = type.kind === 'memref' && type.shape?.length === sizes.length ? type : undefined;
  const open = (values: readonly number[], inType?: readonly number[]): number[] =>
    values.map((value, index) => (inType?.[index] === DYNAMIC ? DYNAMIC : value));
  const shape = open(sizes, written?.shape);
  const plain = viewType(source, shape);
  const dense = stridesAndOffset(plain);
  if (!written?.layout && offsets[0] === 0 && !strides.includes(DYNAMIC) && String(dense?.strides) === String(strides))
    return [plain];
  const layout = written?.layout && stridesAndOffset(written);
  const offset = layout?.offset === DYNAMIC ? DYNAMIC : offsets[0];
  return [viewType(source, shape, { strides: open(strides, layout?.strides), offset })];
}

function verifyReinterpretCast(verifier: Verifier, { allowsShortLists, swapsOffsets, isStrict }: Rules): void {
  const result = rankedMemRefOf(verifier.op.results[0]);
  const slice = allowsShortLists ? sliceOf(verifier.op) : verifySliceLists(verifier, result.shape.length, 1);
  if (slice.offsets.length > 1) verifier.failPlain('expected <= 1 offset values');
  if (isStrict) verifyNonNegative(verifier, slice);
  verifySameSpace(verifier, 'source', 'result');
  verifySameElement(verifier, 'source');
  const compare = (name: string, inType: readonly number[], inOp: readonly number[]): void => {
    inType.forEach((value, dimension) => {
      const expected = inOp[dimension] ?? value;
      if (value === DYNAMIC || value === expected || (expected === DYNAMIC && !isStrict)) return;
      const [first, second] = swapsOffsets && name === 'offset' ? [value, expected] : [expected, value];
      verifier.failPlain(
        `expected result type with ${name} = ${first === DYNAMIC ? 'dynamic' : first} instead of ${second}` +
          (name === 'offset' ? '' : ` in dim = ${dimension}`),
        { since: expected === DYNAMIC ? 20 : undefined },
      );
    });
  };
  compare('size', result.shape, slice.sizes);
  if (allowsShortLists && !result.layout) return;
  const layout = stridesAndOffset(result);
  if (!layout) verifier.failPlain(`expected result type to have strided layout but found ${quoteType(result)}`);
  compare('offset', [layout.offset], slice.offsets);
  compare('stride', layout.strides, slice.strides);
}
