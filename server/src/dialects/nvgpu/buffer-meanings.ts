/** Which elements the copies and matrix loads read and write, and what waits for them. */
import type { Elements } from '../../interfaces/memory';
import { integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { bitWidth, elementTypeOrSelf } from '../../ir/type-queries';
import type { Use } from '../../ir/value';
import type { DialectBuilder } from '../builder';
import { accesses, run, unknownElements } from '../common/buffer-meanings';

/** Each lane of an `ldmatrix` gives the address of one row of a tile. */
const ROW_BITS = 128;

export function registerBufferMeanings(dialect: DialectBuilder): void {
  const copy = { by: 'device-thread', endsWith: 'token' } as const;
  dialect.op(
    'nvgpu.device_async_copy',
    accesses(
      { ...copy, buffer: 'dst', effect: 'write', elements: (op) => copied(op, 'dstIndices') },
      {
        ...copy,
        buffer: 'src',
        effect: 'read',
        elements: (op) => copied(op, 'srcIndices', op.optionalOperand('srcElements')),
      },
    ),
  );
  dialect.op('nvgpu.device_async_create_group', { copyOrder: () => ({ kind: 'commit' }) });
  dialect.op('nvgpu.device_async_wait', {
    copyOrder: (op) => ({ kind: 'wait', pending: integerOf(op.attribute('numGroups')) ?? 0 }),
  });
  dialect.op('nvgpu.mbarrier.test.wait', { maySynchronize: true });
  // The other side, and the size of the box, are in the tensor map.
  const tma = { by: 'engine', elements: unknownElements } as const;
  dialect.op('nvgpu.tma.async.load', accesses({ ...tma, buffer: 'dst', effect: 'write', endsWith: 'mbarrier' }));
  dialect.op('nvgpu.tma.async.store', accesses({ ...tma, buffer: 'src', effect: 'read', endsWith: 'counter' }));
  dialect.op('nvgpu.ldmatrix', accesses({ buffer: 'srcMemref', by: 'device-thread', effect: 'read', elements: row }));
}

function copied(op: Operation, indices: string, size?: Use): Elements | undefined {
  const count = integerOf(op.attribute('dstElements') ?? op.attribute('numElements'));
  if (count === undefined) return undefined;
  return { indices: op.operandGroup(indices), extents: [{ ...run(count), size: size ?? BigInt(count) }] };
}

/** With fewer than four tiles some lanes' addresses are ignored, which `Elements` cannot say. */
function row(op: Operation, buffer: Use): Elements | undefined {
  const width = bitWidth(elementTypeOrSelf(buffer.type));
  if (!width || integerOf(op.attribute('numTiles')) !== 4) return undefined;
  return { indices: op.operandGroup('indices'), extents: [run(Math.ceil(ROW_BITS / width))] };
}
