/** A workgroup barrier that only some threads of the block reach. */
import { findDivergence, type Witness } from '../dataflow/divergence';
import { AXES, printSizes } from '../dataflow/launches';
import { interfacesOf, meaningOf } from '../interfaces/meaning';
import { chipsOf } from '../targets/op-targets';
import { waveSizeOf } from '../targets/wave-size';
import { hazard } from './hazard';

const example = (body: string): string => `gpu.module @kernels {
  gpu.func @first_half(%value: f32, %tile: memref<64xf32, 3>) kernel {
    %half = arith.constant 64 : index
    %thread = gpu.thread_id x
    %is_low = arith.cmpi ult, %thread, %half : index
    scf.if %is_low {
      memref.store %value, %tile[%thread] : memref<64xf32, 3>
${body}
    gpu.return
  }
}
`;

export const divergentBarrier = hazard('divergent-barrier', {
  summary: 'A workgroup barrier stands under control flow that depends on a thread or lane id.',
  explanation:
    'Every thread of a block must reach the same barrier the same number of times, or the kernel may hang or race. ' +
    'This reports a barrier in one arm of a branch, in a loop or after an early return that threads decide ' +
    'differently, and names two such threads. It takes sizes and arguments from the launches and calls in the file, ' +
    'and tries a few values for what they leave open. `rocdl.s.barrier` may be taken by whole waves. Give the kernel a ' +
    '`known_block_size` if its size makes the condition uniform. Otherwise keep the work under the condition and move the barrier out.',
  bad: example('      gpu.barrier\n    }'),
  good: example('    }\n    gpu.barrier'),
  ops: (definition) => interfacesOf(definition).barrier !== undefined,
  inspect(reader, site) {
    const barrier = meaningOf(reader.op).barrier?.(reader.op);
    if (barrier?.scope !== 'workgroup') return;
    const witness = findDivergence(
      reader,
      () => waveSizeOf(reader.op, chipsOf(reader, site)),
      barrier.countsSubgroups === true,
    );
    if (!witness) return;
    const { op, isLoop, source, context } = witness;
    site.warn(
      `'${reader.op.name}' is not reached by all threads of the block alike, so the kernel may hang: ${describe(witness)}`,
      {
        hint: isLoop
          ? 'Give the loop the same trip count in every thread, and put the work, but not the barrier, under a condition.'
          : 'Move the barrier to where the paths have joined, and keep only the work under the condition.',
        notes: [
          {
            at: op,
            message: isLoop ? 'threads run this loop a different number of times' : 'threads take different paths here',
          },
          ...(source && source !== op ? [{ at: source, message: 'that depends on this id' }] : []),
          ...context.map((at) => ({ at, message: 'when it is run from here' })),
        ],
      },
    );
  },
});

function describe({ sample, threads, isLoop, isChosen }: Witness): string {
  const [first, second] = threads.map((thread) => `thread (${sample.threadId(thread).join(', ')})`);
  const given = [
    ...(sample.isShapeChosen ? [`the block is ${printSizes(sample.shape)}`] : []),
    ...(isChosen ? [...sample.parameters].map(([name, number]) => `${name} is ${number}`) : []),
    ...(isChosen ? [...sample.blockIds].map(([axis, id]) => `block_id.${AXES[axis]} is ${id}`) : []),
  ];
  const parting = isLoop
    ? `${first} runs more rounds than ${second}`
    : `${first} takes the branch and ${second} does not`;
  return given.length > 0 ? `${parting}, where ${given.join(' and ')}` : parting;
}
