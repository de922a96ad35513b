/** Puts what a thread did into words, and holds the frame of the kernel hazards' examples. */
import type { Touch } from '../../dataflow/threads/cells';
import { type AccessEvent, type Iteration, inThread, type KernelRun, threadId } from '../../dataflow/threads/trace';
import type { Note } from '../../ir/problem';

export const VERBS = { read: 'reads', write: 'writes', update: 'atomically updates' } as const;

/** What every explanation of a kernel hazard says about its method. */
export const UNSEEN =
  'The threads are run with the sizes and constant arguments of each launch in the file, or else with ' +
  '`known_block_size` and `known_grid_size`. The analysis cannot see an access whose address or condition depends on ' +
  'loaded data or an unknown argument, the middle blocks of a grid, the middle rounds of a long loop, or a kernel ' +
  'that is past its budget.';

export const exampleKernel = (body: string): string => `gpu.module @kernels {
  gpu.func @kernel(%data: memref<64xf32>) workgroup(%tile: memref<64xf32, 3>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 1, 1, 1>} {
    %last = arith.constant 63 : index
    %thread = gpu.thread_id x
    %mirror = arith.subi %last, %thread : index
    %value = memref.load %data[%thread] : memref<64xf32>
${body.replace(/^/gm, '    ')}
    gpu.return
  }
}
`;

export function nameThread(run: KernelRun, { thread, block, event }: Touch, withBlock = block > 0): string {
  const name = `thread (${threadId(run.blockSize, thread).join(', ')})`;
  const who = event.access.by === 'subgroup' ? `the subgroup of ${name}` : name;
  return withBlock ? `${who} of block (${run.blocks[block].id.join(', ')})` : who;
}

export const nameBuffer = ({ access: { buffer } }: AccessEvent): string =>
  buffer.number > 0 ? `${buffer.name}#${buffer.number}` : buffer.name;

/** The element at a byte of the buffer, in the indices of the memref that the op names. */
export function nameElement({ event, thread }: Touch, byte: number): string {
  const { layout, elementBytes } = event;
  const strides = layout.strides.map((stride) => inThread(stride, thread));
  const written = strides.map((_, dimension) => inThread(event.indices[dimension] ?? 0, thread));
  const distanceFrom = (indices: readonly number[]): number =>
    indices.reduce(
      (rest, index, dimension) => rest - index * strides[dimension],
      byte - inThread(layout.offset, thread),
    );
  const indices = [...written];
  for (const dimension of [...strides.keys()].sort((a, b) => strides[b] - strides[a])) {
    if (strides[dimension] > 0 && inThread(layout.sizes[dimension], thread) !== 1)
      indices[dimension] += Math.floor(distanceFrom(indices) / strides[dimension]);
  }
  const rest = distanceFrom(indices);
  return `${nameBuffer(event)}[${(rest >= 0 && rest < elementBytes ? indices : written).join(', ')}]`;
}

/** As ` when %k is 8`; empty outside loops. */
export function nameRounds({ event, thread }: Touch): string {
  const rounds: string[] = [];
  for (let at: Iteration | undefined = event.iteration; at; at = at.outer) {
    const value = inThread(at.value, thread);
    const isNamed = at.variable?.name && !Number.isNaN(value);
    rounds.unshift(isNamed ? `${at.variable?.name} is ${value}` : `the loop is in round ${at.round + 1}`);
  }
  return rounds.length > 0 ? ` when ${rounds.join(' and ')}` : '';
}

export const contextNotes = ({ launch, kernel }: KernelRun, { calls }: AccessEvent): Note[] => [
  ...calls.map((at) => ({ at, message: 'when it is called from here' })),
  ...(launch && launch !== kernel ? [{ at: launch, message: 'when it is launched from here' }] : []),
];
