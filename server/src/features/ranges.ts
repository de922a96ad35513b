import type { OffsetRange } from '../analysis/diagnostic';
import type { Anchor } from '../ir/problem';

export function focusOf({ focusStart, focusEnd }: Anchor): OffsetRange {
  return { start: focusStart, end: focusEnd };
}

/** A cursor just after a name is still on it. */
export function touches({ start, end }: OffsetRange, offset: number): boolean {
  return start <= offset && offset <= end;
}

/** In text order, each place once. */
export function inOrder<T extends OffsetRange>(ranges: readonly T[]): T[] {
  return ranges
    .toSorted((a, b) => a.start - b.start)
    .filter((range, index, sorted) => range.start !== sorted[index - 1]?.start);
}
