/** Works out, on demand, what a function's values hold in each thread of a sample. */
import { type Choice, type ConditionalLoop, type CountedLoop, type Induction, isCounted } from '../interfaces/control';
import { compute, least, most, widthOf, wrap } from '../interfaces/evaluate';
import { meaningOf } from '../interfaces/meaning';
import { isApplication, type Term } from '../interfaces/term';
import type { Operation } from '../ir/operation';
import type { Block, Region } from '../ir/region';
import type { Value } from '../ir/value';
import { dominanceOf } from '../semantics/dominance';
import type { Reader } from '../semantics/inspector';
import { blockGraphOf } from './block-graph';
import { termOf } from './constants';
import { variesOf } from './ranges';
import { type Lanes, type Sample, same } from './sample';
import { ifUnderstood, yieldedBy } from './source';

/** Undefined where it is not known. */
export type Held = Lanes | undefined;
export type Binding = readonly [Value, () => Held];

/** A loop is followed round by round this far. */
export const MOST_ROUNDS = 32;
/** The work that reading one value counts for. It also bounds the depth of the calls here. */
const VALUE_WORK = 64;
const DEEPEST = 200;

export class Frame {
  private readonly known = new Map<Value | Block, Held>();
  private readonly bindings: ReadonlyMap<Value, () => Held>;

  constructor(
    readonly reader: Reader,
    readonly sample: Sample,
    bindings: readonly Binding[],
    /** The frame outside a loop. What it knows holds in every round, since it knows none of the loop's arguments. */
    private readonly outer?: Frame,
    private readonly stack: { depth: number } = { depth: 0 },
  ) {
    this.bindings = new Map(bindings);
  }

  /** The frame of one round of a loop. */
  with(bindings: readonly Binding[]): Frame {
    return new Frame(this.reader, this.sample, bindings, this, this.stack);
  }

  of(term: Term | undefined): Held {
    if (term === undefined) return undefined;
    if (typeof term === 'bigint') return same(term);
    if (!isApplication(term)) return ifUnderstood(() => this.ofValue(this.reader.value(term)));
    const operands = term.operands.map((each) => this.of(each));
    if (term.operator === 'select' && operands[0]?.numbers.length === 1 && !operands[0].isChosen)
      return operands[operands[0].numbers[0] ? 1 : 2];
    return this.sample.combine(operands, (a, b, c) => compute(term, a, b, c));
  }

  /** The place of the choice that each thread takes, or -1. */
  taken(choices: readonly Choice[] | undefined): Held {
    const conditions = choices?.map(({ condition }) => this.of(condition ?? 1n));
    return conditions && this.sample.combine(conditions, (...holds) => BigInt(holds.findIndex(Boolean)));
  }

  tripCount({ lower, upper, step, isUnsigned }: Induction): Held {
    const bounds = [lower, upper, step].map((term) => this.of(term));
    // A kernel whose step is its block's size may well be launched only with sizes that divide a constant bound.
    if (bounds[2]?.isChosen && !bounds[1]?.isChosen && this.sample.isShapeChosen) return undefined;
    return this.sample.combine(bounds, (from, to, by) =>
      by < 1n || (isUnsigned && least(from, to) < 0n) ? undefined : most(0n, (to - from + by - 1n) / by),
    );
  }

  /** The frame of a counted loop's body in a round, counted from 0. */
  inRound(op: Operation, loop: CountedLoop, roundOf: (induction: Induction) => Held): Frame {
    const variables = loop.inductions.map(
      (each): Binding => [
        each.variable,
        () =>
          this.sample.combine(
            [this.of(each.lower), this.of(each.step), roundOf(each)],
            (from, by, round) => from + by * round,
          ),
      ],
    );
    let previous: Frame | undefined;
    const carried = loop.carried.map(
      ({ argument, initial }, index): Binding => [
        argument,
        () => {
          const round = roundOf(loop.inductions[0])?.numbers[0];
          if (round === 0n) return this.of(initial);
          if (round === undefined || round > MOST_ROUNDS) return undefined;
          previous ??= this.inRound(op, loop, () => same(round - 1n, true));
          return previous.of(yieldedBy(this.reader, op.regions[0])[index]);
        },
      ],
    );
    return this.with([...variables, ...carried]);
  }

  /** The frames of a conditional loop's rounds, without end. Each covers both its regions. */
  *rounds({ initial, before, after }: ConditionalLoop): Generator<Frame> {
    const passed = yieldedBy(this.reader, before).slice(1);
    let [from, uses]: [Frame, typeof initial] = [this, initial];
    for (;;) {
      const [source, given] = [from, uses];
      const frame: Frame = this.with([
        ...before.arguments.map((value): Binding => [value, () => source.of(given[value.index])]),
        ...after.arguments.map((value): Binding => [value, () => frame.of(passed[value.index])]),
      ]);
      yield frame;
      [from, uses] = [frame, yieldedBy(this.reader, after)];
    }
  }

  /** The edges into a block that close no loop, or with `isBack` those that do. Undefined where one is not known. */
  edgesTo(block: Block, isBack = false): { branch: Operation; place: number; operands: readonly Term[] }[] | undefined {
    const region = block.region as Region;
    const found = [];
    for (const branch of blockGraphOf(region).branchesTo(block) ?? []) {
      if (dominanceOf(region).dominates(block, region.blockOf(branch)) !== isBack) continue;
      const edges = meaningOf(this.reader.read(branch)).branch?.(branch);
      if (!edges) return undefined;
      for (const [place, { successor, operands }] of edges.entries())
        if (branch.successors[successor]?.name === block.name) found.push({ branch, place, operands });
    }
    return found;
  }

  /** 1 in the threads that get from the region's entry to the block. */
  reaches(block: Block): Held {
    if (block === block.region?.entryBlock) return same(1n);
    return this.remember(block, () => {
      const arrivals = this.edgesTo(block)?.map(({ branch, place }) => this.takes(branch, place));
      return arrivals?.length ? this.sample.combine(arrivals, (...each) => BigInt(each.some(Boolean))) : undefined;
    });
  }

  /** What a block's argument is given from outside any loop that the block heads. */
  entering(block: Block, index: number): Held {
    const edges = this.edgesTo(block) ?? [];
    const values = edges.map(({ operands }) => this.of(operands[index]));
    if (edges.length < 2) return values[0];
    const arrivals = edges.map(({ branch, place }) => this.takes(branch, place));
    return this.pick(
      this.sample.combine(arrivals, (...each) => BigInt(Math.max(0, each.findIndex(Boolean)))),
      values,
    );
  }

  private takes(branch: Operation, place: number): Held {
    const parts = [this.reaches(branch.block as Block), this.taken(meaningOf(branch).branch?.(branch))];
    return this.sample.combine(parts, (isThere, edge) => BigInt(isThere === 1n && edge === BigInt(place)));
  }

  private pick(place: Held, values: readonly Held[]): Held {
    if (place?.numbers.length === 1)
      return this.sample.combine([values[Number(place.numbers[0])], place], (value) => value);
    return this.sample.combine([place, ...values], (chosen, ...each) => each[Number(chosen)]);
  }

  private ofValue(value: Value): Held {
    return this.remember(value, () => {
      const bound = this.bindings.get(value);
      return bound ? bound() : (this.outer?.ofValue(value) ?? this.find(value));
    });
  }

  private remember(key: Value | Block, find: () => Held): Held {
    if (this.known.has(key) || this.stack.depth > DEEPEST || this.sample.budget.work < 0) return this.known.get(key);
    this.sample.budget.work -= VALUE_WORK;
    this.known.set(key, undefined);
    this.stack.depth++;
    const held = ifUnderstood(find);
    this.stack.depth--;
    this.known.set(key, held);
    return held;
  }

  private find(value: Value): Held {
    const region = value.argumentOf;
    const op = this.reader.read(region?.owner ?? (value.owner as Operation));
    const meaning = meaningOf(op);
    const index = meaning.gpuIndex?.(op, value);
    if (index) return this.sample.read(index, region ? value : op);
    if (region) {
      // A launch's other arguments are its buffers.
      if (region.arguments[value.index] === value) return meaning.gpuIndex ? same(0n) : undefined;
      const block = value.owner as Block;
      return this.edgesTo(block, true)?.length === 0 ? this.entering(block, value.index) : undefined;
    }
    const term = termOf(op, value, (use) => {
      const held = this.of(use);
      return held?.numbers.length === 1 ? held.numbers[0] : undefined;
    });
    if (term !== undefined) return this.of(term);
    return op.regions.length > 0 && !meaning.varies ? this.regionResult(op, value.index) : this.data(op, value);
  }

  private regionResult(op: Operation, index: number): Held {
    const meaning = meaningOf(op);
    const arms = meaning.regionBranch?.(op);
    if (arms)
      return this.pick(
        this.taken(arms),
        arms.map(({ region }) => this.of(yieldedBy(this.reader, region)[index])),
      );
    const loop = meaning.loop?.(op);
    if (!loop || !isCounted(loop) || loop.isParallel) return undefined;
    const count = this.tripCount(loop.inductions[0]);
    if (count?.numbers.length !== 1) return undefined;
    const [rounds] = count.numbers;
    const last = this.inRound(op, loop, () => same(rounds - 1n, count.isChosen));
    return rounds === 0n
      ? this.of(loop.carried[index]?.initial)
      : last.of(yieldedBy(this.reader, op.regions[0])[index]);
  }

  /** What is loaded or computed in a way that no term gives: one number where the inputs are the first thread's, another elsewhere. */
  private data(op: Operation, { type }: Value): Held {
    const varies = variesOf(op);
    if (!varies) return undefined;
    const inputs = varies === 'never' ? [] : (meaningOf(op).inputs?.(op) ?? op.operands).map((term) => this.of(term));
    const differs = this.sample.combine(inputs, (...each) =>
      BigInt(each.some((number, place) => number !== inputs[place]?.numbers[0])),
    );
    if (!differs || (differs.numbers.length > 1 && varies !== 'with-operands')) return undefined;
    const width = widthOf(type);
    const base = same(width ? this.sample.choose('number') : 0n, true);
    return this.sample.combine([differs, base], (offset, number) => wrap(number + offset, width ?? 64));
  }
}
