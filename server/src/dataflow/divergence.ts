/** Looks for a witness that the threads of a block do not all reach an op alike. */
import { isCounted } from '../interfaces/control';
import { meaningOf } from '../interfaces/meaning';
import type { Term } from '../interfaces/term';
import type { Operation } from '../ir/operation';
import type { Reader } from '../semantics/inspector';
import { ancestryOf, Descent, type Parting } from './descent';
import { type Context, contextsOf, isLaunch } from './launches';
import { isNeverReached, Ranges } from './ranges';
import { type Choices, Sample } from './sample';

export interface Witness extends Parting {
  readonly sample: Sample;
  readonly context: Context;
}

/** In numbers worked out, so that the answer does not depend on the machine. */
const MOST_WORK = 500_000;
const FAR = 1n << 20n;
const FIRST: Choices = { number: 1n, stride: 0n, block: 0n, round: 0n, shape: [256, 1, 1] };
/** What else to try, each only where some sample has read that choice. */
// biome-ignore format: a line for each choice reads better
const VARIATIONS: readonly Partial<Choices>[] = [
  { number: 100n }, { number: 0n }, { number: 1001n }, { number: FAR + 1n },
  { stride: 3n }, { number: 100n, stride: -3n },
  { block: FAR }, { block: 1n },
  { round: FAR }, { round: 1n }, { round: FAR, number: 1001n }, { round: FAR, block: FAR },
  { shape: [1024, 1, 1] }, { shape: [32, 32, 1] }, { shape: [4, 4, 64] }, { shape: [2, 512, 1] },
];

/** With `withinSubgroups`, only threads of one subgroup count as a witness. */
export function findDivergence(
  reader: Reader,
  subgroupSize: () => number | undefined,
  withinSubgroups: boolean,
): Witness | undefined {
  const { op } = reader;
  const ops = ancestryOf(reader, op);
  const callee = ops?.[0].parent;
  if (!ops || !callee || isAlwaysUniform(reader, callee, ops) || isNeverReached(reader, op)) return undefined;
  const groupSize = withinSubgroups ? (subgroupSize() ?? 32) : Infinity;
  const budget = { work: MOST_WORK };
  for (const context of contextsOf(reader, callee) ?? [undefined]) {
    const used = new Set<string>();
    let witness: Witness | undefined;
    const outcomeOf = (choices: Choices): string => {
      const sample = new Sample(choices, budget, subgroupSize);
      const descent = new Descent(reader, sample, groupSize);
      const parting = descent.run(context, op);
      if (sample.smallerShape) return outcomeOf({ ...choices, shape: sample.smallerShape });
      // Once the budget is spent, guards that would have ruled the sample out are unknown.
      if (parting && budget.work >= 0) witness ??= { ...parting, sample, context: context ?? [] };
      for (const key of sample.used) used.add(key);
      return descent.outcome;
    };
    const first = outcomeOf(FIRST);
    for (const variation of VARIATIONS) {
      const keys = Object.keys(variation);
      if (witness || budget.work < 0 || !keys.every((key) => used.has(key))) continue;
      if (outcomeOf({ ...FIRST, ...variation }) === first || keys.length > 1) continue;
      // All threads go one way at one end and the other way at the other. If they part, it is where that changes.
      const key = (['number', 'block', 'round'] as const).find((each) => each in variation);
      for (
        let [low, high] = key ? [FIRST[key], variation[key] ?? 0n] : [0n, 0n];
        key && !witness && high - low > 1n;
      ) {
        const middle = (low + high) / 2n;
        if (outcomeOf({ ...FIRST, [key]: middle }) === first) low = middle;
        else high = middle;
      }
    }
    if (witness) return witness;
  }
  return undefined;
}

/** Most barriers stand under no guard, or under plainly uniform ones, and so need not depend on any launch. */
export function isAlwaysUniform(reader: Reader, callee: Operation, ops: readonly Operation[]): boolean {
  const launch = ops.findLastIndex(isLaunch);
  if (launch < 0 && !meaningOf(callee).function?.isKernel(callee)) return false;
  const ranges = new Ranges(reader, false);
  const areUniform = (terms: readonly (Term | undefined)[]): boolean =>
    terms.every((term) => ranges.of(term ?? 1n).isUniform);
  return ops.slice(launch + 1).every((op) => {
    const meaning = meaningOf(op);
    const loop = meaning.loop?.(op);
    if (op.region?.blockCount !== 1 || meaning.runsInFirstLane) return false;
    if (loop)
      return isCounted(loop) && areUniform(loop.inductions.flatMap(({ lower, upper, step }) => [lower, upper, step]));
    return areUniform(meaning.regionBranch?.(op)?.map(({ condition }) => condition) ?? []);
  });
}
