/** A workgroup barrier that only some threads of the block reach. */
import type { Operation } from '../ir/operation';
import type { Region } from '../ir/region';
import type { Reader } from '../semantics/inspector';
import { chipsOf } from '../targets/op-targets';
import { blockGraphOf } from './divergence/block-graph';
import { isIf } from './divergence/control-flow';
import { Evaluator } from './divergence/evaluator';
import { numberOf, spreadOf } from './divergence/quantity';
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
    'differently. A condition that is the same for the whole block is not reported: give the kernel a ' +
    '`known_block_size` if its size makes it so. Otherwise keep the work under the condition and move the barrier out.',
  bad: example('      gpu.barrier\n    }'),
  good: example('    }\n    gpu.barrier'),
  ops: ['gpu.barrier', 'amdgpu.lds_barrier', 'nvvm.barrier0', 'nvvm.barrier', 'rocdl.barrier', 'rocdl.s.barrier'],
  inspect(reader, site) {
    if (!isForWholeBlock(reader.op)) return;
    const { kernel, guards } = surroundings(reader);
    if (!kernel || guards.length === 0) return;
    const values = new Evaluator(reader, kernel, () => chipsOf(reader, site));
    const decided = guards.map((guard) => ({ ...guard, decision: values.flow.decision(guard.op, guard.into) }));
    const isDead = decided.some(
      ({ op, into, decision }) => into && isIf(op) && numberOf(decision) === op.regions.indexOf(into),
    );
    const divergent = decided.find(({ op, decision }) => spreadOf(decision) === 'varying' && !isAssertion(reader, op));
    if (isDead || !divergent) return;
    const { op, decision } = divergent;
    const isLoop = /\.(?:for|while|parallel)$/.test(op.name);
    site.warn(`'${reader.op.name}' is not reached by all threads of the block alike, so the kernel may hang`, {
      hint: isLoop
        ? 'Give the loop the same trip count in every thread, and put the work, but not the barrier, under a condition.'
        : 'Move the barrier to where the paths have joined, and keep only the work under the condition.',
      notes: [
        {
          at: op,
          message: isLoop ? 'threads run this loop a different number of times' : 'threads take different paths here',
        },
        ...(decision.source && decision.source !== op
          ? [{ at: decision.source, message: 'that depends on this id' }]
          : []),
      ],
    });
  },
});

/** A branch, or an op and its region, on the way to the barrier. */
interface Guard {
  readonly op: Operation;
  readonly into?: Region;
}

function isForWholeBlock(op: Operation): boolean {
  if (op.name === 'nvvm.barrier') return !op.optionalOperand('numberOfThreads');
  return op.operands.length === 0 && (!op.attribute('scope') || op.enumKeyword('scope') === 'workgroup');
}

/** The innermost guard first. */
function surroundings(reader: Reader): { kernel?: Operation; guards: Guard[] } {
  const guards: Guard[] = [];
  for (let inner = reader.op; inner.region; inner = inner.region.owner) {
    const { region } = inner;
    const op = reader.read(region.owner);
    if (!op.definition) break;
    if (region.blockCount > 1)
      for (const branch of blockGraphOf(region).branchesDeciding(region.blockOf(inner)))
        guards.push({ op: reader.read(branch) });
    if (op.name === 'gpu.launch' || op.definition.isIsolatedFromAbove) return { kernel: op, guards };
    guards.push({ op, into: region });
  }
  return { guards };
}

/** A thread that fails an assertion ends the whole kernel. */
function isAssertion(reader: Reader, { successors }: Operation): boolean {
  return (
    successors.length === 2 &&
    successors.some((each) => reader.lastOp(reader.successorBlock(each))?.name.endsWith('.unreachable'))
  );
}
