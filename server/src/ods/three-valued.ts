/** Three-valued logic. Only `false` is ever an error. */
import type { Range } from './schema';

/** Undefined where we cannot tell. */
export type Verdict = boolean | undefined;

export const negate = (verdict: Verdict): Verdict => (verdict === undefined ? undefined : !verdict);

export const allHold = <T>(parts: readonly T[], judge: (part: T) => Verdict): Verdict => combine(parts, judge, false);

export const anyHolds = <T>(parts: readonly T[], judge: (part: T) => Verdict): Verdict => combine(parts, judge, true);

export const isInRange = (value: number | bigint, { min = -Infinity, max = Infinity }: Range): boolean =>
  value >= min && value <= max;

function combine<T>(parts: readonly T[], judge: (part: T) => Verdict, decisive: boolean): Verdict {
  let combined: Verdict = !decisive;
  for (const part of parts) {
    const verdict = judge(part);
    if (verdict === decisive) return decisive;
    if (verdict === undefined) combined = undefined;
  }
  return combined;
}
