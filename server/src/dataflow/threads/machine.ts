/**
 * Runs the ops of one block, all threads together. Where the way is not known, it runs each op that may run once, in
 * doubt, which shows what may be written and what may be a barrier.
 */
import { type Choice, type ConditionalLoop, type CountedLoop, isCounted } from '../../interfaces/control';
import { meaningOf } from '../../interfaces/meaning';
import { isApplication } from '../../interfaces/term';
import type { Operation } from '../../ir/operation';
import type { Block, Region } from '../../ir/region';
import type { Use, Value } from '../../ir/value';
import { addProduct, isUnknown, newNumbers, operate, times } from './arithmetic';
import type { Threads } from './footprint';
import type { Graph } from './graph';
import type { Ids } from './ids';
import type { Program, Step } from './program';
import { type Path, Recorder, WIDEST_SUBGROUP } from './recorder';
import { type Memory, resultOf } from './results';
import { type Iteration, inThread, type PerThread } from './trace';
import { choose, computed, type Held, memRefOf, numbersOf, UNKNOWN } from './values';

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
type Run = Generator<void, readonly Held[]>;

const OP_STEPS = 32;
const SLICE_STEPS = 200_000;
const DEEPEST_CALL = 8;
/** Of regions and of forks between blocks, within each other. */
const DEEPEST = 200;
/** A loop that is not counted cannot skip to its last round, so it may take this many times more steps. */
const UNCOUNTED_SHARE = 4;

export class Machine {
  readonly recorder: Recorder;
  private pauseAt: number;
  private depth = 0;

  constructor(
    private readonly program: Program,
    private readonly memory: Memory,
    private readonly ids: Ids,
    private readonly limits: Limits,
  ) {
    this.recorder = new Recorder(program, ids.threads.length, ids.subgroupSize, limits.isFirstBlock);
    this.pauseAt = program.steps + SLICE_STEPS;
  }

  /** Its arguments are bound already. */
  *region(region: Region, path: Path): Run {
    const entry = region.entryBlock;
    if (!entry) return [];
    if (region.blockCount === 1) return yield* this.block(entry, path);
    const exit: Held[] = [];
    yield* this.blocks(this.program.graphOf(region), 1, 0, path, exit, new Map());
    return exit;
  }

  private *block(block: Block, path: Path): Run {
    const { program } = this;
    const { steps, last } = program.bodyOf(block);
    program.steps += OP_STEPS * (steps.length + 1);
    if (program.steps > this.limits.budget || ++this.depth > DEEPEST) throw OVER_BUDGET;
    for (const step of steps) {
      if (program.steps > this.pauseAt) {
        if (program.steps > this.limits.budget) throw OVER_BUDGET;
        this.pauseAt = program.steps + SLICE_STEPS;
        yield;
      }
      const { op, meaning } = step;
      if (op === this.limits.barrierBefore) this.recorder.barrier(op, 'workgroup', path);
      if (step.isData) step.outputs[0].held = computed(step.key as string, step.inputs.map(program.read), op);
      else if (op.regions.length === 0 && !meaning.call) this.plain(step, path);
      else {
        const results = yield* this.nested(step, path);
        // Threads that have left a loop of blocks keep what they got in their last round.
        this.bind(op.results, results, op.region?.blockCount === 1 ? undefined : path.threads);
      }
    }
    if (last && last === this.limits.barrierBefore) this.recorder.barrier(last, 'workgroup', path);
    this.depth--;
    return last?.operands.map(program.of) ?? [];
  }

  private plain(step: Step, path: Path): void {
    const { program, recorder } = this;
    const { op, meaning } = step;
    if (!step.terms) this.effects(step, path);
    for (const value of op.results) {
      const index = meaning.gpuIndex && program.ask(op, () => meaning.gpuIndex?.(op, value));
      step.outputs[value.index].held = index
        ? this.ids.read(index)
        : (this.loaded(step) ?? this.mixed(step, value) ?? resultOf(program, this.memory, step, value, true));
    }
    if (meaning.barrier) recorder.barrier(op, meaning.barrier(op).scope, path);
    if (meaning.copyOrder) recorder.orderCopies(meaning.copyOrder(op), path);
  }

  /** What a load gets from the block's or the thread's own memory. */
  private loaded({ op, key, accesses, inputs }: Step): Held | undefined {
    if (key === undefined || accesses.length !== 1 || op.results.length !== 1) return undefined;
    const memref = memRefOf(this.program.of(accesses[0].access.buffer));
    const contents = memref && this.recorder.contents.of(memref.buffer);
    return contents && computed(key, [...inputs.map(this.program.read), contents], op);
  }

  private mixed({ op, meaning }: Step, value: Value): Held | undefined {
    if (!meaning.mixesLanes || value.index > 0) return undefined;
    const inputs = [this.program.of(op.operands[0]), this.ids.subgroupSize ?? WIDEST_SUBGROUP];
    return { kind: 'mixed', key: op.name, inputs, op: undefined };
  }

  private effects({ op, meaning, accesses }: Step, path: Path): void {
    const { recorder } = this;
    for (const access of accesses) recorder.access(op, access, path);
    if (meaning.barrier || meaning.copyOrder || meaning.view || meaning.givesSize || meaning.deallocation) return;
    // An op with no result is there for some effect.
    const hasOtherEffect = op.results.length === 0 && accesses.length === 0;
    if (meaning.maySynchronize ?? (hasOtherEffect || !op.definition)) recorder.anything(op);
    else if (!meaning.element)
      for (const use of op.operands) {
        if (use.type.kind !== 'memref' || accesses.some(({ access }) => access.buffer === use)) continue;
        recorder.unknownWrite(op, memRefOf(this.program.of(use))?.buffer, 'op');
      }
  }

  private *nested(step: Step, path: Path): Run {
    const { program } = this;
    const { op, meaning } = step;
    if (meaning.call) return yield* this.call(op, path);
    const arms = meaning.regionBranch && program.ask(op, () => meaning.regionBranch?.(op));
    if (arms) {
      const ways = this.part(arms, path.threads);
      let results: readonly Held[] | undefined;
      for (const [place, { region }] of arms.entries()) {
        const threads = ways ? ways[place] : path.threads;
        if (threads.length === 0) continue;
        const given = yield* this.region(region, ways ? { ...path, threads } : inDoubt(path));
        if (!results) results = given;
        else if (ways) results = this.merge(threads, given, results);
        else results = results.map((each, index) => choose(this.conditionOf(arms), each, given[index] ?? UNKNOWN));
      }
      return results ?? [];
    }
    const loop = meaning.loop && program.ask(op, () => meaning.loop?.(op));
    if (loop && !isCounted(loop)) return yield* this.conditionalLoop(op, loop, path);
    if (loop && !loop.isParallel && loop.inductions.length === 1) return yield* this.countedLoop(op, loop, path);
    if (meaning.masksRegion) {
      yield* this.region(op.regions[0], path);
      return [];
    }
    this.effects(step, path);
    for (const region of op.regions) {
      this.bind(region.arguments, []);
      yield* this.region(region, inDoubt(path));
    }
    return op.results.map((value) => resultOf(program, this.memory, step, value, true));
  }

  /** What decides between two arms, as data. */
  private conditionOf([{ condition }, ...others]: readonly Choice[]): Held {
    return others.length === 1 && typeof condition === 'object' && 'type' in condition
      ? computed('condition', [this.program.of(condition)])
      : UNKNOWN;
  }

  private *call(op: Operation, path: Path): Run {
    const { program } = this;
    const target = program.ask(op, () => {
      const { call } = meaningOf(op);
      const name = call?.isLaunch ? undefined : call?.callee(op);
      const callee = name && program.reader.lookUpSymbol(name, op);
      const [body, passed] = [callee && meaningOf(callee).function?.body(callee), call?.arguments(op)];
      return body && passed && { body, passed };
    });
    const isRecursive = (body: Region): boolean => [...path.calls, op].some((call) => isWithin(call, body));
    if (!target || path.calls.length >= DEEPEST_CALL || isRecursive(target.body)) {
      this.recorder.anything(op);
      return [];
    }
    this.bind(target.body.arguments, target.passed.map(program.of));
    return yield* this.region(target.body, { ...path, calls: [...path.calls, op] });
  }

  private *countedLoop(op: Operation, { inductions: [induction], carried }: CountedLoop, path: Path): Run {
    const { program } = this;
    const { variable, isUnsigned } = induction;
    const [lower, upper, step] = [induction.lower, induction.upper, induction.step].map(program.evaluate);
    const countIn = (thread: number): number => {
      const [from, to, by] = [inThread(lower, thread), inThread(upper, thread), inThread(step, thread)];
      return by >= 1 && !(isUnsigned && Math.min(from, to) < 0) ? Math.max(0, Math.ceil((to - from) / by)) : Number.NaN;
    };
    const isUniform = [lower, upper, step].every((each) => typeof each === 'number');
    const counts = isUniform ? [countIn(0)] : path.threads.map(countIn);
    program.steps += counts.length;
    const rounds = Math.max(...counts);
    const [body] = op.regions;
    const names = carried.map(({ argument }) => argument);
    const { steps = [], last = undefined } = body.entryBlock ? program.bodyOf(body.entryBlock) : {};
    const yielded = last?.operands ?? [];
    // Then each round runs the same ops on the same buffers, so one round stands for all.
    const isFlat = steps.every(
      ({ op, meaning }) =>
        op.regions.length === 0 && !meaning.call && (meaning.view || op.results[0]?.type.kind !== 'memref'),
    );
    let values: readonly Held[] = carried.map(({ initial }) => program.of(initial));
    /** Data that stands for the values after any number of rounds. */
    const blurred = (next: readonly Held[]): Held[] =>
      values.map((each, index) =>
        yielded[index]?.value === names[index] ? each : computed('rounds', [each, next[index] ?? 0]),
      );
    const [start, allowed] = [program.steps, this.allowance(path)];
    const firstRounds = this.limits.isFirstBlock || !path.iteration ? 2 : 1;
    for (let round = 0; !(round >= rounds); round++) {
      const threads =
        isUniform || Number.isNaN(rounds) ? path.threads : path.threads.filter((_, place) => counts[place] > round);
      const isLong = round >= firstRounds && round < rounds - 2 && ((program.steps - start) / round) * rounds > allowed;
      if (Number.isNaN(rounds) || isLong || (path.doubt && rounds > 1)) {
        const doubt = isLong ? 'skipped-rounds' : (path.doubt ?? 'condition');
        // The first round, though it may not run, still shows how the threads lie in memory.
        if (!path.doubt && !isLong && !isFlat && this.limits.isFirstBlock) {
          this.bind([variable, ...names], [lower, ...values]);
          yield* this.region(body, { ...path, threads, doubt });
        }
        const isShown = doubt === 'condition' && isFlat;
        this.bind([variable, ...names], [isShown ? lower : computed('round', [lower]), ...blurred([])]);
        const next = yield* this.region(body, { ...path, threads, doubt });
        const after = blurred(next).map((each, index) => {
          const skipped = isLong && isUniform ? rounds - 1 - round : Number.NaN;
          return this.advanced(names[index], yielded[index]?.value, steps, values[index], skipped) ?? each;
        });
        values = this.merge(threads, after, values, path.threads);
        if (!isLong) break;
        round = rounds - 2;
        continue;
      }
      const value = addProduct(lower, step, round);
      this.bind([variable, ...names], [value, ...values]);
      const iteration = { loop: op, round, variable, value, outer: path.iteration };
      values = this.merge(threads, yield* this.region(body, { ...path, threads, iteration }), values, path.threads);
    }
    return values;
  }

  /** A carried number after some rounds, where each adds to it a number from outside the loop. */
  private advanced(
    name: Value,
    next: Value | undefined,
    steps: readonly Step[],
    from: Held,
    rounds: number,
  ): Held | undefined {
    const sum = steps.find(({ op }) => op.results[0] === next)?.terms?.[0];
    if (sum === undefined || !isApplication(sum) || sum.operator !== 'add') return undefined;
    const uses = sum.operands.filter((term) => typeof term !== 'bigint' && !isApplication(term)) as Use[];
    const added = uses.find(({ value }) => value?.region !== name.region);
    if (!added || !uses.some(({ value }) => value === name)) return undefined;
    const total = times(this.program.evaluate(added), rounds);
    const numbers = Number.isSafeInteger(total) ? operate(sum, numbersOf(from), total) : Number.NaN;
    return isUnknown(numbers) ? undefined : numbers;
  }

  private *conditionalLoop(op: Operation, { initial, before, after }: ConditionalLoop, path: Path): Run {
    const { program } = this;
    const end = program.steps + this.allowance(path) * UNCOUNTED_SHARE;
    let values: readonly Held[] = initial.map(program.of);
    let results: readonly Held[] = [];
    let { threads } = path;
    for (let round = 0; round < 2 || program.steps < end; round++) {
      const iteration = { loop: op, round, variable: undefined, value: Number.NaN, outer: path.iteration };
      this.bind(before.arguments, values);
      const [condition = UNKNOWN, ...passed] = yield* this.region(before, { ...path, threads, iteration });
      results = this.merge(threads, passed, results, path.threads);
      const staying = this.split(numbersOf(condition), threads)?.[0];
      if (!staying) break;
      if (staying.length === 0) return results;
      threads = staying;
      this.bind(after.arguments, passed);
      values = yield* this.region(after, { ...path, threads, iteration });
    }
    for (const region of [after, before]) {
      this.bind(region.arguments, []);
      yield* this.region(region, inDoubt({ ...path, threads }));
    }
    return [];
  }

  /** Runs from one block up to another. Threads that part go on together where their ways meet. */
  private *blocks(
    graph: Graph,
    from: number,
    to: number,
    outer: Path,
    exit: Held[],
    loops: Map<number, Visit>,
  ): Generator<void> {
    const { program } = this;
    if (++this.depth > DEEPEST) throw OVER_BUDGET;
    for (let at = from; at !== to && at > 0; ) {
      const visit = this.visit(graph, at, loops, outer);
      const path = visit ? { ...outer, iteration: visit.iteration } : outer;
      const given = yield* this.block(graph.blocks[at], path);
      const { last } = program.bodyOf(graph.blocks[at]);
      const successors = graph.successors[at];
      if (!last || successors[0] === 0) {
        exit.splice(0, exit.length, ...(path.doubt ? [] : this.merge(path.threads, given, exit)));
        break;
      }
      const edges = program.ask(last, () => meaningOf(last).branch?.(last));
      const isLong =
        successors.length > 1 && visit && visit.round >= 2 && (program.steps > visit.end || this.depth > DEEPEST / 2);
      const ways = edges && !isLong ? this.part(edges, path.threads) : undefined;
      const join = Math.max(graph.joins[at], 0);
      if (!edges || !ways) {
        yield* this.blocksInDoubt(graph, at, join, path);
        if (join === 0) exit.fill(UNKNOWN);
        at = join;
        continue;
      }
      const passed = edges.map(({ operands }) => operands.map(program.of));
      const whole = ways.findIndex((threads) => threads.length === path.threads.length);
      for (const [place, threads] of ways.entries()) {
        if (threads.length === 0) continue;
        const target = successors[edges[place].successor];
        this.bind(graph.blocks[target].arguments, passed[place], threads);
        if (whole < 0) yield* this.blocks(graph, target, join, { ...outer, threads }, exit, new Map(loops));
      }
      at = whole < 0 ? join : successors[edges[whole].successor];
    }
    this.depth--;
  }

  /** Counts the rounds of the loops that a block is in, and gives that of the innermost. */
  private visit(graph: Graph, at: number, loops: Map<number, Visit>, outer: Path): Visit | undefined {
    let around: Visit | undefined;
    for (const [header, visit] of loops) {
      if (!graph.loops.get(header)?.has(at)) loops.delete(header);
      else if (header !== at) around = visit;
    }
    const loop = graph.loops.has(at) && this.program.bodyOf(graph.blocks[at]).last;
    if (!loop) return around;
    const [before, path] = [loops.get(at), { ...outer, iteration: around?.iteration ?? outer.iteration }];
    const round = before ? before.round + 1 : 0;
    const iteration = { loop, round, variable: undefined, value: Number.NaN, outer: path.iteration };
    const visit = { round, iteration, end: before?.end ?? this.program.steps + this.allowance(path) * UNCOUNTED_SHARE };
    loops.set(at, visit);
    return visit;
  }

  private *blocksInDoubt(graph: Graph, branch: number, join: number, path: Path): Generator<void> {
    const reached = new Set(graph.successors[branch]);
    for (const block of reached)
      if (block !== join && block > 0) for (const next of graph.successors[block]) reached.add(next);
    for (const block of [...reached].sort((a, b) => graph.depths[a] - graph.depths[b])) {
      if (block > 0) this.bind(graph.blocks[block].arguments, [], path.threads);
      if (block > 0 && block !== join) yield* this.block(graph.blocks[block], inDoubt(path));
    }
  }

  private allowance({ iteration }: Path): number {
    let steps = this.limits.loopSteps;
    for (let outer = iteration; outer; outer = outer.outer) steps /= 4;
    return steps;
  }

  /** The threads that take each choice. Undefined where that is not known of one. */
  private part(choices: readonly Choice[], threads: Threads): Threads[] | undefined {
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
  private split(condition: PerThread, threads: Threads): [Threads, Threads] | undefined {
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
  private merge(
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
  private bind(names: readonly Value[], given: readonly Held[], threads?: Threads): void {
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

interface Visit {
  readonly round: number;
  readonly iteration: Iteration;
  /** The count of steps past which its further rounds are skipped. */
  readonly end: number;
}

const inDoubt = (path: Path): Path => (path.doubt ? path : { ...path, doubt: 'condition' });

function isWithin(op: Operation, region: Region): boolean {
  for (let outer = op.region; outer; outer = outer.parent) if (outer === region) return true;
  return false;
}
