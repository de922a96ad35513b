/** What the gpu ops do to buffers, and the buffers that a kernel declares. */
import type { Allocation, Elements } from '../../interfaces/memory';
import { heldType, integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import type { DialectBuilder } from '../builder';
import { accesses, allElements, allocates, run } from '../common/buffer-meanings';
import { functionTypeAttributeName } from '../common/function-queries';
import { hasFlag } from '../common/operands';
import { workgroupAttributionCount } from './attributions';
import { clusterSizes, indexArgumentCount } from './launch';

export function registerBufferMeanings(dialect: DialectBuilder): void {
  dialect.op(
    'gpu.alloc',
    allocates('heap', (op) => ({ isDeviceOnly: !hasFlag(op, 'hostShared') })),
  );
  dialect.op('gpu.dealloc', { deallocation: (op) => op.operands.at(-1) });
  dialect.op('gpu.dynamic_shared_memory', allocates('dynamic-shared'));
  dialect.op('gpu.launch', { allocations: (op) => attributions(op, indexArgumentCount(clusterSizes(op).length > 0)) });
  dialect.op('gpu.func', {
    allocations(op) {
      const type = heldType(op.attribute(functionTypeAttributeName(op)));
      return type?.kind === 'function' ? attributions(op, type.inputs.length) : [];
    },
  });
  const whole = { by: 'runtime', elements: allElements } as const;
  dialect.op(
    'gpu.memcpy',
    accesses({ ...whole, buffer: 'dst', effect: 'write' }, { ...whole, buffer: 'src', effect: 'read' }),
  );
  dialect.op('gpu.memset', accesses({ ...whole, buffer: 'dst', effect: 'write', stored: 'value' }));
  const matrix = { by: 'subgroup', elements: matrixElements } as const;
  dialect.op('gpu.subgroup_mma_load_matrix', accesses({ ...matrix, buffer: 'srcMemref', effect: 'read' }));
  dialect.op(
    'gpu.subgroup_mma_store_matrix',
    accesses({ ...matrix, buffer: 'dstMemref', effect: 'write', stored: 'src' }),
  );
}

/** The body's arguments from `first` on. */
function attributions(op: Operation, first: number): Allocation[] {
  const shared = workgroupAttributionCount(op);
  return (op.regions[0]?.arguments.slice(first) ?? []).map((buffer, index) => ({
    buffer,
    type: buffer.type,
    kind: 'attribution',
    space: index < shared ? 'workgroup' : 'private',
  }));
}

function matrixElements(op: Operation): Elements | undefined {
  const { type } = op.optionalOperand('src') ?? op.results[0];
  const memory = (op.optionalOperand('srcMemref') ?? op.operand('dstMemref')).type;
  const shape = type.kind === 'dialect-type' ? type.parameters.shape : undefined;
  const lead = integerOf(op.attribute('leadDimension'));
  if (!Array.isArray(shape) || lead === undefined || memory.kind !== 'memref') return undefined;
  if (memory.element.kind === 'vector') return undefined;
  const [rows, columns] = (hasFlag(op, 'transpose') ? shape.toReversed() : shape).map(Number);
  return { indices: op.operandGroup('indices'), extents: [{ ...run(rows), stride: BigInt(lead) }, run(columns)] };
}
