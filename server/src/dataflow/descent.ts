/** Follows the threads of a sample from a context's outermost function down to an op, and notes where they part. */
import { type Induction, isCounted, type Loop } from '../interfaces/control';
import { least, most, widthOf } from '../interfaces/evaluate';
import { meaningOf } from '../interfaces/meaning';
import { integersOf } from '../ir/attribute-queries';
import type { Operation } from '../ir/operation';
import type { Anchor } from '../ir/problem';
import type { Block, Region } from '../ir/region';
import { dominanceOf } from '../semantics/dominance';
import type { Reader } from '../semantics/inspector';
import { blockGraphOf } from './block-graph';
import { type Binding, Frame, type Held, MOST_ROUNDS } from './frame';
import { type Context, declaredSizes, isLaunch, sizeOperands } from './launches';
import { at, type Sample, type Sizes, same } from './sample';
import { ifUnderstood, yieldedBy } from './source';

/** Two threads, by their places in the block, that an op sends different ways. */
export interface Parting {
  readonly op: Operation;
  readonly isLoop: boolean;
  /** The first takes the branch, or runs more rounds. */
  readonly threads: readonly [number, number];
  readonly source: Anchor | undefined;
  readonly isChosen: boolean;
}

const MOST_BLOCKS = 64;

/** The op and those around it that stand in its function, the outermost first. Undefined under an unknown op. */
export function ancestryOf(reader: Reader, op: Operation): Operation[] | undefined {
  const ops = [op];
  for (let outer = op.parent; outer; outer = outer.parent) {
    if (!ifUnderstood(() => reader.read(outer as Operation))?.definition) return undefined;
    if (outer.definition?.isIsolatedFromAbove) return ops.reverse();
    ops.push(outer);
  }
  return undefined;
}

export class Descent {
  /** Each guard's answer where all threads agreed. Two samples that differ in it have one between them that may part. */
  outcome = '';
  private parting: Parting | undefined;
  /** 1 in the threads that are still on the way. */
  private active = same(1n);
  private isRuledOut = false;
  private isOffPath = false;

  constructor(
    private readonly reader: Reader,
    private readonly sample: Sample,
    /** Threads are compared only within runs of this many. */
    private readonly groupSize: number,
  ) {}

  /** With no context, the callers are not known, and the function's parameters neither. */
  run(context: Context | undefined, target: Operation): Parting | undefined {
    const { reader, sample } = this;
    let caller: { frame: Frame; site: Operation } | undefined;
    for (const stop of [...(context ?? []), target]) {
      const ops = ancestryOf(reader, stop);
      const callee = ops?.[0].parent;
      if (!ops || !callee) continue;
      const from = caller;
      const passed = from && meaningOf(from.site).call?.arguments(from.site);
      if (!from || isLaunch(from.site)) this.launch(callee, from);
      const parameters = (callee.regions[0]?.arguments ?? []).map(
        (value): Binding => [
          value,
          () => {
            const held = from?.frame.of(passed?.[value.index]);
            const width = widthOf(value.type);
            if (held || (from && !isLaunch(from.site)) || (!context && width)) return held;
            return sample.parameter(value.name, value.index, width);
          },
        ],
      );
      let frame = new Frame(reader, sample, parameters);
      for (const [depth, op] of ops.entries()) {
        const region = op.region as Region;
        if (region.blockCount > 1) frame = this.enterBlock(frame, region.blockOf(op));
        if (op !== stop) frame = this.enterRegion(frame, op, ops[depth + 1].region as Region);
        if (this.isRuledOut) return undefined;
      }
      caller = { frame, site: stop };
    }
    // A guard that failed on chosen numbers may pass on others, which changes nothing for a parting that needs none.
    return this.parting?.isChosen && (this.isOffPath || (!context && sample.isShapeChosen)) ? undefined : this.parting;
  }

  private launch(kernel: Operation, from: { frame: Frame; site: Operation } | undefined): void {
    const sizes = (level: 'block' | 'grid'): Sizes => {
      const declared = declaredSizes(kernel, level)?.map((size) => same(BigInt(size)));
      if (declared) return declared;
      if (from) return sizeOperands(from.site, level).map((use) => from.frame.of(use));
      const largest = level === 'block' ? integersOf(kernel.attribute('nvvm.maxntid')) : undefined;
      return largest ? [0, 1, 2].map((axis) => same(BigInt(largest[axis] ?? 1))) : [];
    };
    this.sample.launch(sizes('block'), sizes('grid'));
  }

  private enterRegion(frame: Frame, op: Operation, region: Region): Frame {
    const { sample } = this;
    const meaning = meaningOf(op);
    if (isLaunch(op)) this.launch(op, { frame, site: op });
    if (meaning.runsInFirstLane)
      this.pass(
        op,
        sample.combine([sample.read({ kind: 'lane_id' }, op)], (id) => BigInt(id === 0n)),
      );
    const arms = meaning.regionBranch?.(op);
    const place = BigInt(arms?.findIndex((arm) => arm.region === region) ?? -1);
    if (arms)
      this.pass(
        op,
        sample.combine([frame.taken(arms)], (taken) => BigInt(taken === place)),
      );
    const loop = meaning.loop?.(op);
    return loop ? this.enterLoop(frame, op, loop, region) : frame;
  }

  private enterLoop(frame: Frame, op: Operation, loop: Loop, region: Region): Frame {
    if (!isCounted(loop)) {
      const [condition] = yieldedBy(this.reader, loop.before);
      const last = this.advance(op, frame.rounds(loop), (each) => each.of(condition)) ?? frame;
      if (region === loop.after) this.narrow(last.of(condition));
      return last;
    }
    const rounds = new Map<Induction, Held>();
    for (const induction of loop.inductions) {
      const count = frame.tripCount(induction);
      this.compare(op, count, true);
      this.narrow(count);
      const last = most(0n, (count?.numbers.reduce(least) ?? 0n) - 1n);
      rounds.set(induction, last > 0n ? same(least(last, this.sample.choose('round')), true) : same(0n, !count));
    }
    return frame.inRound(op, loop, (induction) => rounds.get(induction));
  }

  /** Goes through a loop's rounds while all threads stay in it, and gives the frame of the sample's round. */
  private advance(op: Operation, rounds: Iterable<Frame>, stays: (frame: Frame) => Held): Frame | undefined {
    let chosen: Frame | undefined;
    let round = 0;
    for (const frame of rounds) {
      const held = stays(frame);
      this.compare(op, held, true);
      const goesOn = held?.numbers.every(Boolean);
      if (round === 0 || (goesOn && round <= this.sample.choose('round'))) chosen = frame;
      if (!goesOn || ++round === MOST_ROUNDS) break;
    }
    return chosen;
  }

  private enterBlock(outside: Frame, block: Block): Frame {
    const { reader, sample } = this;
    const region = block.region as Region;
    const graph = blockGraphOf(region);
    const dominance = dominanceOf(region);
    if (!dominance.isReachable(block)) this.isRuledOut = true;
    let frame = outside;
    const headers = [...blocksBefore(block)].filter((each) => dominance.dominates(each, block));
    for (const header of headers.sort((a, b) => (dominance.dominates(a, b) ? -1 : 1)))
      frame = this.enterCycle(frame, header, block);
    for (const branch of graph.branchesDeciding(block).reverse()) {
      const edges = meaningOf(reader.read(branch)).branch?.(branch);
      const targets = edges?.map(({ successor }) => reader.successorBlock(branch.successors[successor])) ?? [];
      const aborts = (target: Block): boolean => {
        const last = reader.lastOp(target);
        return last !== undefined && meaningOf(last).aborts === true;
      };
      if (targets.length === 2 && targets.some(aborts)) continue;
      // The edges that lead towards the block rank highest, so that the first thread named is one that gets there.
      const ranks = targets.map((target) =>
        BigInt(targets.indexOf(target) + (dominance.dominates(target, block) ? targets.length : 0)),
      );
      const way = sample.combine([frame.taken(edges)], (edge) => ranks[Number(edge)]);
      this.compare(branch, way, false);
      this.outcome += `${way?.numbers[0]},`;
    }
    this.narrow(frame.reaches(block));
    return frame;
  }

  /** Enters the loop of blocks that starts at `header`, where it has one edge back and `block` is in it. */
  private enterCycle(frame: Frame, header: Block, block: Block): Frame {
    const [back, ...others] = frame.edgesTo(header, true) ?? [];
    const body = back && blocksBefore(back.branch.block as Block, header);
    if (!body?.has(block) || others.length > 0) return frame;
    const exit = [this.reader.lastOp(header), back.branch].find((op) =>
      op?.successors.some((each) => !body.has(this.reader.successorBlock(each))),
    );
    const edges = exit && meaningOf(exit).branch?.(exit);
    const isInside = edges?.map(({ successor }) =>
      BigInt(body.has(this.reader.successorBlock((exit as Operation).successors[successor]))),
    );
    function* rounds(): Generator<Frame> {
      let round = frame.with(
        header.arguments.map((value): Binding => [value, () => frame.entering(header, value.index)]),
      );
      for (;;) {
        const previous = round;
        yield previous;
        round = frame.with(
          header.arguments.map((value): Binding => [value, () => previous.of(back.operands[value.index])]),
        );
      }
    }
    const stays = (round: Frame): Held => this.sample.combine([round.taken(edges)], (edge) => isInside?.[Number(edge)]);
    return this.advance(exit ?? back.branch, rounds(), stays) ?? frame;
  }

  private pass(op: Operation, enters: Held): void {
    this.compare(op, enters, false);
    this.narrow(enters);
  }

  private compare(op: Operation, held: Held, isLoop: boolean): void {
    if (this.parting || !held) return;
    const { numbers, source, isChosen } = held;
    for (let thread = 1; thread < numbers.length; thread++) {
      const first = thread - (thread % this.groupSize);
      if (numbers[thread] === numbers[first] || !at(this.active, thread) || !at(this.active, first)) continue;
      const threads = numbers[first] > numbers[thread] ? ([first, thread] as const) : ([thread, first] as const);
      this.parting = { op, isLoop, threads, source, isChosen };
      return;
    }
  }

  /** Leaves behind the threads in which it is 0. */
  private narrow(held: Held): void {
    const active = this.sample.combine([this.active, held], (isActive, number) =>
      BigInt(isActive !== 0n && number !== 0n),
    );
    if (!active) return;
    const isAnyLeft = active.numbers.some(Boolean);
    this.outcome += `${isAnyLeft},`;
    if (isAnyLeft) this.active = { ...active, isChosen: active.isChosen && active.numbers.length > 1 };
    else if (active.isChosen) this.isOffPath = true;
    else this.isRuledOut = true;
  }
}

/** The block and the nearest of those that lead to it, going back no further than `start`. */
function blocksBefore(block: Block, start?: Block): Set<Block> {
  const graph = blockGraphOf(block.region as Region);
  const blocks = new Set([block]);
  for (const each of blocks) {
    if (each === start || blocks.size >= MOST_BLOCKS) continue;
    for (const branch of graph.branchesTo(each) ?? []) blocks.add(branch.block as Block);
  }
  return blocks;
}
