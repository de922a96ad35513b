/** Runs the threads of a kernel, for each of its launches. */
import { meaningOf } from '../../interfaces/meaning';
import type { Operation } from '../../ir/operation';
import { NOT_UNDERSTOOD } from '../../ir/problem';
import type { Reader } from '../../semantics/inspector';
import { allocationsOf } from '../buffers';
import { contextsOf, functionAround, isLaunch } from '../launches';
import { Host } from './host';
import { Ids } from './ids';
import { Machine } from './machine';
import { Program } from './program';
import { OVER_BUDGET } from './runner';
import type { BlockTrace, KernelRun, RunOptions, Triple } from './trace';

const BUDGET = 8_000_000;
const MOST_RUNS = 8;
const MOST_THREADS = 1024;
/** The steps that a loop may take and still run whole. The first block shows what all share, so it gets more. */
const [FIRST_LOOP_STEPS, LOOP_STEPS] = [100_000, 4_000];

/** A launch with a body, or a function that is marked as a kernel. */
export const isKernel = (op: Operation): boolean =>
  isLaunch(op) ? op.regions.length > 0 : meaningOf(op).function?.isKernel(op) === true;

/**
 * One run for each launch that differs from the others; none where the kernel holds an op that was not parsed. It
 * yields between slices of the work.
 */
export function* runKernel(reader: Reader, kernel: Operation, options: RunOptions = {}): Generator<void, KernelRun[]> {
  const runs: KernelRun[] = [];
  try {
    if (!reader.read(kernel).regions[0]?.entryBlock) return runs;
    const program = new Program(reader);
    const callee = isLaunch(kernel) ? functionAround(reader, kernel) : kernel;
    const parameters = callee && meaningOf(callee).function?.parameters(callee);
    const seen = new Set<string>();
    const contexts = (callee && (callee === kernel || parameters?.length) && contextsOf(reader, callee)) || [[]];
    for (const context of contexts) {
      const host = new Host(program, kernel, context);
      const signature = contexts.length > 1 ? host.signature(parameters ?? []) : '';
      if (seen.has(signature) || host.isRuledOut) continue;
      seen.add(signature);
      const run = yield* runLaunch(program, host, kernel, options);
      if (runs.push(run) === MOST_RUNS || run.skipped === 'budget') break;
    }
  } catch (thrown) {
    if (thrown !== NOT_UNDERSTOOD) throw thrown;
  }
  return runs;
}

function* runLaunch(program: Program, host: Host, kernel: Operation, options: RunOptions): Generator<void, KernelRun> {
  const [given, gridSize] = [host.sizes('block'), host.sizes('grid')];
  const [x, y, z] = given.map((size, axis) => (Number.isNaN(size) ? (options.assumedBlockSize?.[axis] ?? size) : size));
  const blockSize: Triple = [x || 1, y || 1, z || 1];
  const start = program.steps;
  const outcome = (blocks: readonly BlockTrace[], skipped?: KernelRun['skipped']): KernelRun => {
    const isWholeBlock = !given.some(Number.isNaN);
    return {
      kernel,
      launch: host.launch,
      blockSize,
      isWholeBlock,
      gridSize,
      blocks,
      skipped,
      steps: program.steps - start,
    };
  };
  if ([x, y, z, ...gridSize].some((size) => size < 1) || blockSize[0] * blockSize[1] * blockSize[2] > MOST_THREADS)
    return outcome([], 'size');
  const ids = new Ids([x, y, z], gridSize, options.subgroupSize);
  const [body] = kernel.regions;
  for (const allocation of allocationsOf(kernel)) {
    const { buffer } = allocation;
    if (buffer) program.cellOf(buffer).held = host.memory.allocate(buffer, allocation, true);
  }
  const indices = body.arguments.flatMap((value) => {
    const index = meaningOf(kernel).gpuIndex?.(kernel, value);
    return index && program.reader.uses(value, 0)?.length !== 0 ? [{ value, index }] : [];
  });
  const blocks: BlockTrace[] = [];
  for (const id of sampledBlocks(gridSize)) {
    const twin = blocks.find((block) => [...ids.axesRead].every((axis) => block.id[axis] === id[axis]));
    if (twin) {
      blocks.push({ ...twin, id });
      continue;
    }
    ids.block = id;
    for (const { value, index } of indices) program.cellOf(value).held = ids.read(index);
    const loopSteps = blocks.length === 0 ? FIRST_LOOP_STEPS : LOOP_STEPS;
    const { budget = BUDGET, barrierBefore } = options;
    const machine = new Machine(program, host.memory, ids, {
      budget,
      loopSteps,
      barrierBefore,
      isFirstBlock: blocks.length === 0,
    });
    try {
      yield* machine.region(body, { threads: ids.threads, doubt: undefined, iteration: undefined, calls: [] });
    } catch (thrown) {
      if (thrown !== OVER_BUDGET) throw thrown;
      return outcome([], 'budget');
    }
    blocks.push({ id, events: machine.recorder.events, unknowns: machine.recorder.unknowns });
    yield;
  }
  return outcome(blocks);
}

/** The first block, the second and the last along each axis, and the last of all. */
function sampledBlocks(gridSize: Triple): Triple[] {
  const [x, y, z] = gridSize.map((size) => (size || 1) - 1);
  // biome-ignore format: a line for each family reads better
  const ids: Triple[] = [
    [0, 0, 0],
    [Math.min(x, 1), 0, 0], [0, Math.min(y, 1), 0], [0, 0, Math.min(z, 1)],
    [x, 0, 0], [0, y, 0], [0, 0, z],
    [x, y, z],
  ];
  return ids.filter(
    (id, place) => ids.findIndex((other) => other[0] === id[0] && other[1] === id[1] && other[2] === id[2]) === place,
  );
}
