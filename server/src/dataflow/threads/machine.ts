/**
 * Runs the ops of one block, all threads together. Where the way is not known, it runs each op that may run once, in
 * doubt, which shows what may be written and what may be a barrier.
 */
import { type Choice, isCounted } from '../../interfaces/control';
import { meaningOf } from '../../interfaces/meaning';
import type { Operation } from '../../ir/operation';
import type { Block, Region } from '../../ir/region';
import type { Value } from '../../ir/value';
import { blocks } from './branches';
import type { Ids } from './ids';
import { conditionalLoop, countedLoop } from './loops';
import type { Program, Step } from './program';
import { type Path, Recorder, WIDEST_SUBGROUP } from './recorder';
import { type Memory, resultOf } from './results';
import { DEEPEST, inDoubt, type Limits, OVER_BUDGET, type Run, Runner } from './runner';
import { choose, computed, type Held, memRefOf, UNKNOWN } from './values';

const OP_STEPS = 32;
const SLICE_STEPS = 200_000;
const DEEPEST_CALL = 8;

export class Machine extends Runner {
  readonly recorder: Recorder;
  private pauseAt: number;

  constructor(
    program: Program,
    private readonly memory: Memory,
    ids: Ids,
    limits: Limits,
  ) {
    super(program, ids, limits);
    this.recorder = new Recorder(program, ids.threads.length, ids.subgroupSize, limits.isFirstBlock);
    this.pauseAt = program.steps + SLICE_STEPS;
  }

  *region(region: Region, path: Path): Run {
    const entry = region.entryBlock;
    if (!entry) return [];
    if (region.blockCount === 1) return yield* this.block(entry, path);
    const exit: Held[] = [];
    yield* blocks(this, this.program.graphOf(region), 1, 0, path, exit, new Map());
    return exit;
  }

  *block(block: Block, path: Path): Run {
    const { program } = this;
    const { steps, last } = program.bodyOf(block);
    program.steps += OP_STEPS * (steps.length + 1);
    if (program.steps > this.limits.budget || ++this.depth > DEEPEST) throw OVER_BUDGET;
    // An iterator would be made anew on each entry, since it lives across the yields.
    for (let place = 0; place < steps.length; place++) {
      const step = steps[place];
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
    if (loop && !isCounted(loop)) return yield* conditionalLoop(this, op, loop, path);
    if (loop && !loop.isParallel && loop.inductions.length === 1) return yield* countedLoop(this, op, loop, path);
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
}

function isWithin(op: Operation, region: Region): boolean {
  for (let outer = op.region; outer; outer = outer.parent) if (outer === region) return true;
  return false;
}
