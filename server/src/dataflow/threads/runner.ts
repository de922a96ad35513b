/** What all kinds of control flow need to run a block's threads: parting them, and joining their values again. */
import type { Choice } from '../../interfaces/control';
import type { Operation } from '../../ir/operation';
import type { Block, Region } from '../../ir/region';
import type { Value } from '../../ir/value';
import { newNumbers } from './arithmetic';
import type { Threads } from './footprint';
import type { Ids } from './ids';
import type { Program } from './program';
import type { Path } from './recorder';
import type { PerThread } from './trace';
import { choose, type Held, UNKNOWN } from './values';

export const OVER_BUDGET = Symbol('over budget');

export interface Limits {
  /** The count of steps at which the run is given up. */
  readonly budget: number;
  /** A loop that takes more steps than this is sampled. Each loop around it leaves it a quarter. */
  readonly loopSteps: number;
  readonly barrierBefore: Operation | undefined;
  /** Only there do accesses that may not run get an event, and inner loops a second round. */
  readonly isFirstBlock: boolean;
}

/** Gives what the terminator passes on. */
export type Run = Generator<void, readonly Held[]>;

/** Of regions and of forks between blocks, within each other. */
export const DEEPEST = 200;
/** A loop that is not counted cannot skip to its last round, so it may take this many times more steps. */
export const UNCOUNTED_SHARE = 4;

export const inDoubt = (path: Path): Path => (path.doubt ? path : { ...path, doubt: 'condition' });

export abstract class Runner {
  /** Counted against `DEEPEST`. */
  depth = 0;

  constructor(
    readonly program: Program,
    readonly ids: Ids,
    readonly limits: Limits,
  ) {}

  /** Its arguments are bound already. */
  abstract region(region: Region, path: Path): Run;

  abstract block(block: Block, path: Path): Run;

  allowance({ iteration }: Path): number {
    let steps = this.limits.loopSteps;
    for (let outer = iteration; outer; outer = outer.outer) steps /= 4;
    return steps;
  }

  /** The threads that take each choice. Undefined where that is not known of one. */
  part(choices: readonly Choice[], threads: Threads): Threads[] | undefined {
    const ways: Threads[] = [];
    let left = threads;
    for (const { condition = 1n } of choices) {
      const halves = this.split(left.length > 0 ? this.program.evaluate(condition) : 0, left);
      if (!halves) return undefined;
      ways.push(halves[0]);
      left = halves[1];
    }
    return ways;
  }

  /** Those in which the condition holds, and the others. */
  split(condition: PerThread, threads: Threads): [Threads, Threads] | undefined {
    if (typeof condition === 'number')
      return Number.isNaN(condition) ? undefined : condition ? [threads, []] : [[], threads];
    this.program.steps += threads.length;
    const halves: [number[], number[]] = [[], []];
    for (const thread of threads) {
      if (Number.isNaN(condition[thread])) return undefined;
      halves[condition[thread] ? 0 : 1].push(thread);
    }
    return halves;
  }

  /** The new values in these threads, and the old in the rest of `all`. */
  merge(
    threads: Threads,
    values: readonly Held[],
    old: readonly (Held | undefined)[],
    all = this.ids.threads,
  ): readonly Held[] {
    if (threads.length === all.length || values.length === 0) return values;
    const isNew = newNumbers(this.ids.threads.length);
    for (const thread of threads) isNew[thread] = 1;
    this.program.steps += isNew.length * values.length;
    return values.map((value, index) => choose(isNew, value, old[index] ?? value));
  }

  /** In these threads alone, where given. A value that is missing is not known. */
  bind(names: readonly Value[], given: readonly Held[], threads?: Threads): void {
    const cells = names.map((name) => this.program.cellOf(name));
    const values = cells.map((_, index) => given[index] ?? UNKNOWN);
    const merged = threads
      ? this.merge(
          threads,
          values,
          cells.map(({ held }) => held),
        )
      : values;
    for (let index = 0; index < cells.length; index++) cells[index].held = merged[index];
  }
}
