/** Ops that take offsets, sizes and strides: subviews and slices. */

import type { SliceMap } from '../../interfaces/memory';
import type { Operation } from '../../ir/operation';
import { differ } from '../../ir/type-queries';
import { DYNAMIC } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { allKnown, withOperands } from './buffer-meanings';
import { sizeList } from './index-list';
import { addSizes, dynamicCount, integerList, multiplySizes, type Ranked, type Shape } from './shaped';

/** Each entry is a constant or `DYNAMIC`. */
export type Slice = Readonly<Record<'offsets' | 'sizes' | 'strides', readonly number[]>>;

export const sliceOf = (op: Operation): Slice => ({
  offsets: integerList(op, 'static_offsets'),
  sizes: sizeList(op, 'static_sizes'),
  strides: integerList(op, 'static_strides'),
});

/** The three lists with their operands filled in; undefined where one is missing. */
export function sliceTermsOf(op: Operation): Pick<SliceMap, keyof Slice> | undefined {
  const slice = sliceOf(op);
  const [offsets, sizes, strides] = (['offsets', 'sizes', 'strides'] as const).map((name) =>
    withOperands(slice[name], op.operandGroup(name)),
  );
  return allKnown(offsets) && allKnown(sizes) && allKnown(strides) ? { offsets, sizes, strides } : undefined;
}

/** The dimensions of `full` that are left in `reduced`, which lacks some of size 1. Undefined where it is no such shape. */
export function keptDimensions(
  full: Shape,
  reduced: Shape,
  matches = (_from: number, _to: number): boolean => true,
): number[] | undefined {
  const kept: number[] = [];
  for (const [dimension, size] of full.entries()) {
    if (size === reduced[kept.length] && (size !== 1 || matches(dimension, kept.length))) kept.push(dimension);
    else if (size !== 1) return undefined;
  }
  return kept.length === reduced.length ? kept : undefined;
}

/**
 * The dimensions of `full` that a wrongly written shape was meant to keep: those of size 1 are dropped until the ranks
 * agree, and the ones that stay are those that line up best with what is written.
 */
export function meantDimensions(
  full: Shape,
  written: Shape,
  matches = (_from: number, _to: number): boolean => true,
): number[] {
  const rank = Math.min(full.length, Math.max(written.length, full.filter((size) => size !== 1).length));
  // By how many dimensions are kept so far.
  let best: ({ kept: number[]; score: number } | undefined)[] = [{ kept: [], score: 0 }];
  for (const [from, size] of full.entries()) {
    const next = size === 1 ? [...best] : [];
    for (const [to, choice] of best.slice(0, rank).entries()) {
      if (!choice) continue;
      const score = choice.score + (size === written[to] ? 2 : 0) + (matches(from, to) ? 1 : 0);
      if (score >= (next[to + 1]?.score ?? 0)) next[to + 1] = { kept: [...choice.kept, from], score };
    }
    best = next;
  }
  return best[rank]?.kept ?? [...full.keys()];
}

/** The rules of `OffsetSizeAndStrideOpInterface` on the lengths of the three lists. */
export function verifySliceLists(verifier: Verifier, rank: number, offsetCount = rank): Slice {
  const slice = sliceOf(verifier.op);
  for (const name of ['sizes', 'strides', 'offsets'] as const) {
    const [given, expected] = [verifier.op.operandGroup(name).length, dynamicCount(slice[name])];
    if (given === expected) continue;
    verifier.failPlain(
      `expected the number of '${name}' to match the number of dynamic entries in 'static_${name}' ` +
        `(${given} vs ${expected})`,
    );
  }
  if (slice.offsets.length !== 1 || offsetCount !== 1) verifySameLength(verifier, slice, 'offsets', 'sizes');
  verifySameLength(verifier, slice, 'sizes', 'strides');
  for (const name of ['offset', 'size', 'stride'] as const) {
    const [given, expected] = [slice[`${name}s`].length, name === 'offset' ? offsetCount : rank];
    if (given !== expected) verifier.failPlain(`expected ${expected} ${name} values, got ${given}`);
  }
  return slice;
}

export function verifyNonNegative(verifier: Verifier, slice: Slice): void {
  for (const name of ['offsets', 'sizes'] as const) {
    const negative = slice[name].find((value) => value < 0 && value !== DYNAMIC);
    if (negative !== undefined) verifier.failPlain(`expected ${name} to be non-negative, but got ${negative}`);
  }
}

export function verifyInBounds(verifier: Verifier, { offsets, sizes, strides }: Slice, shape: Shape): void {
  shape.forEach((extent, dimension) => {
    const [offset, size, stride] = [offsets[dimension], sizes[dimension], strides[dimension]];
    if (extent === DYNAMIC || offset === DYNAMIC) return;
    if (offset >= extent)
      verifier.failPlain(`offset ${dimension} is out-of-bounds: ${offset} >= ${extent}`, { since: 21 });
    if (size === DYNAMIC || stride === DYNAMIC) return;
    const last = addSizes(offset, multiplySizes(size - 1, stride));
    if (last < extent) return;
    verifier.failPlain(`slice along dimension ${dimension} runs out-of-bounds: ${last} >= ${extent}`, {
      hint: `Its last element is at ${offset} + (${size} - 1) * ${stride}.`,
      since: 21,
    });
  });
}

/** What keeps `reduced` from being `full` with some dimensions of size 1 left out. */
export function rankReductionMismatch(full: Ranked, reduced: Ranked): 'rank' | 'size' | 'element' | undefined {
  if (reduced.shape.length > full.shape.length) return 'rank';
  if (!keptDimensions(full.shape, reduced.shape)) return 'size';
  return differ(full.element, reduced.element) ? 'element' : undefined;
}

function verifySameLength(verifier: Verifier, slice: Slice, first: keyof Slice, second: keyof Slice): void {
  if (slice[first].length === slice[second].length) return;
  verifier.failPlain(
    `expected mixed ${first} rank to match mixed ${second} rank (${slice[first].length} vs ${slice[second].length}) ` +
      'so the rank of the result type is well-formed.',
  );
}
