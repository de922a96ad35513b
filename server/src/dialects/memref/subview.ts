/** `memref.subview`, whose result type follows from its source and its slice, up to dimensions of size 1. */

import type { ViewMap } from '../../interfaces/memory';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { type Strides, stridesAndOffset } from '../../ir/strides';
import { shapeOf } from '../../ir/type-queries';
import { DYNAMIC, type MemRefType, memRefType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { views } from '../common/buffer-meanings';
import { addSizes, multiplySizes, type Ranked, rankOf, type Shape } from '../common/shaped';
import {
  keptDimensions,
  meantDimensions,
  rankReductionMismatch,
  type Slice,
  sliceOf,
  sliceTermsOf,
  verifyInBounds,
  verifyNonNegative,
  verifySliceLists,
} from '../common/slices';
import { linearMap, viewType } from './layouts';
import { rankedMemRefOf, verifySameSpace } from './type-queries';

interface Rules {
  /** The signs of offsets and sizes, and the result's strides. */
  readonly checksStrides: boolean;
  readonly checksBounds: boolean;
  readonly multiply: typeof multiplySizes;
  /** How the message writes the expected type. */
  readonly spell: (source: MemRefType, shape: Shape, layout: Strides) => Ranked<MemRefType>;
  /** Whether MLIR's own message goes on to the written type, after a comma. */
  readonly namesResult?: boolean;
}

export function registerSubview(dialect: DialectBuilder): void {
  const register = (first: number, rules: Rules): void =>
    dialect.releases(first).op('memref.subview', {
      verify: (verifier) => verifySubview(verifier, rules),
      inferredTypes: (op) => inferSubview(op, rules),
    });
  dialect.op(
    'memref.subview',
    views(sliceMap, () => ({ isPartial: true })),
  );
  const lax = { checksStrides: false, checksBounds: false, multiply: multiplyUnlessDynamic, spell: viewType };
  register(14, { ...lax, spell: affineViewType });
  register(16, lax);
  register(19, { ...lax, multiply: multiplySizes, checksStrides: true });
  register(21, { ...lax, multiply: multiplySizes, checksStrides: true, checksBounds: true, namesResult: true });
}

/** Which dimensions of size 1 are dropped is told by the strides written, where those fit. */
function writtenDimensions(
  { results: [{ type }] }: Operation,
  sizes: Shape,
  strides?: readonly number[],
): number[] | undefined {
  const shape = shapeOf(type);
  if (!shape || type.kind !== 'memref') return undefined;
  const written = stridesAndOffset(type)?.strides;
  return keptDimensions(sizes, shape, (from, to) => strides?.[from] === written?.[to]) ?? keptDimensions(sizes, shape);
}

function sliceMap(op: Operation): ViewMap | undefined {
  const [terms, slice] = [sliceTermsOf(op), sliceOf(op)];
  const strides = stridesAndOffset(rankedMemRefOf(op.operands[0]))?.strides.map((stride, index) =>
    multiplySizes(stride, slice.strides[index] ?? 1),
  );
  const dimensions = writtenDimensions(op, slice.sizes, strides);
  return terms && dimensions && { kind: 'slice', ...terms, dimensions };
}

function inferSubview(op: Operation, rules: Rules): MemRefType[] | undefined {
  const [source, slice] = [rankedMemRefOf(op.operands[0]), sliceOf(op)];
  const base = stridesAndOffset(source);
  if (!base || Object.values(slice).some(({ length }) => length !== source.shape.length)) return undefined;
  const { strides, offset } = sliceLayout(base, slice, rules);
  const { type } = op.results[0];
  const written = type.kind === 'memref' ? stridesAndOffset(type)?.strides : undefined;
  const kept =
    writtenDimensions(op, slice.sizes, strides) ??
    meantDimensions(slice.sizes, shapeOf(type) ?? slice.sizes, (from, to) => strides[from] === written?.[to]);
  const pick = (values: readonly number[]): number[] => kept.map((dimension) => values[dimension]);
  return [rules.spell(source, pick(slice.sizes), { strides: pick(strides), offset })];
}

function verifySubview(verifier: Verifier, rules: Rules): void {
  const { operands, results } = verifier.op;
  const [source, result] = [rankedMemRefOf(operands[0]), rankedMemRefOf(results[0])];
  const slice = verifySliceLists(verifier, rankOf(operands[0]));
  if (rules.checksStrides) verifyNonNegative(verifier, slice);
  verifySameSpace(verifier, 'base memref', 'subview');
  const base = stridesAndOffset(source) ?? verifier.failPlain(`base type ${quoteType(source)} is not strided`);
  const layout = sliceLayout(base, slice, rules);
  const expected = rules.spell(source, slice.sizes, layout);
  const mismatch = rankReductionMismatch(expected, result) ?? layoutMismatch(layout, slice.sizes, result, rules);
  if (mismatch) {
    const ending = rules.namesResult ? ', but got' : `${mismatch === 'rank' ? '.' : ''} but got`;
    verifier.failPlain(`${mismatchMessage(mismatch, expected)}${ending} ${quoteType(result)}`);
  }
  if (rules.checksBounds) verifyInBounds(verifier, slice, source.shape);
}

const multiplyUnlessDynamic = (a: number, b: number): number =>
  a === DYNAMIC || b === DYNAMIC ? DYNAMIC : multiplySizes(a, b);

const affineViewType = (source: MemRefType, shape: Shape, layout: Strides): Ranked<MemRefType> =>
  memRefType(shape, source.element, linearMap(layout), source.memorySpace) as Ranked<MemRefType>;

function sliceLayout({ strides, offset }: Strides, slice: Slice, { multiply }: Rules): Strides {
  return {
    strides: strides.map((stride, index) => multiply(stride, slice.strides[index])),
    offset: strides.map((stride, index) => multiply(stride, slice.offsets[index])).reduce(addSizes, offset),
  };
}

function layoutMismatch(full: Strides, sizes: Shape, result: Ranked<MemRefType>, rules: Rules): 'layout' | undefined {
  const written = stridesAndOffset(result);
  if (written?.offset !== full.offset) return 'layout';
  if (!rules.checksStrides) return undefined;
  return String(keptStrides(full.strides, sizes, written.strides)) === String(written.strides) ? undefined : 'layout';
}

/** The strides without those of the dropped dimensions. Which of size 1 these are is told by the strides written. */
function keptStrides(strides: readonly number[], sizes: Shape, written: readonly number[]): readonly number[] {
  if (strides.length === written.length) return strides;
  const withoutUnits = strides.filter((_, index) => sizes[index] !== 1);
  if (withoutUnits.length === written.length) return withoutUnits;
  const surplus = new Map<number, number>();
  const change = (stride: number, by: number): unknown => surplus.set(stride, (surplus.get(stride) ?? 0) + by);
  for (const stride of strides) change(stride, 1);
  for (const stride of written) change(stride, -1);
  return strides.filter((stride, index) => {
    const isDropped = sizes[index] === 1 && (surplus.get(stride) ?? 0) > 0;
    if (isDropped) change(stride, -1);
    return !isDropped;
  });
}

function mismatchMessage(mismatch: 'rank' | 'size' | 'element' | 'layout', expected: MemRefType): string {
  if (mismatch === 'rank') return 'expected result rank to be smaller or equal to the source rank';
  if (mismatch === 'element') return `expected result element type to be ${quoteType(expected.element)}`;
  const part = mismatch === 'size' ? 'sizes' : 'layout';
  return `expected result type to be ${quoteType(expected)} or a rank-reduced version. (mismatch of result ${part})`;
}
