/** Which elements the buffer and LDS instructions read and write. */
import type { Elements, Extent } from '../../interfaces/memory';
import { apply } from '../../interfaces/term';
import { booleanOf, heldType } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { bitWidth, elementTypeOrSelf } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { DialectBuilder } from '../builder';
import { accesses, run, sameElements, views } from '../common/buffer-meanings';
import { unsignedAttribute, valueCount } from '../common/operands';

const ATOMICS = ['cmpswap', 'fadd', 'fmax', 'smax', 'umin'].map((name) => `amdgpu.raw_buffer_atomic_${name}`);

export function registerBufferMeanings(dialect: DialectBuilder): void {
  const raw = { buffer: 'memref', by: 'device-thread', elements: rawElements } as const;
  dialect.op('amdgpu.raw_buffer_load', accesses({ ...raw, effect: 'read' }));
  dialect.op('amdgpu.raw_buffer_store', accesses({ ...raw, effect: 'write', stored: 'value' }));
  dialect.op(ATOMICS, accesses({ ...raw, effect: 'update' }));
  dialect.op(
    'amdgpu.fat_raw_buffer_cast',
    views(sameElements, (op) => ({ checksBounds: checksBounds(op) })),
  );
  const source = { buffer: 'src', by: 'device-thread', effect: 'read', elements: sourceElements } as const;
  dialect.op('amdgpu.transpose_load', accesses(source));
  dialect.op(
    'amdgpu.gather_to_lds',
    accesses(
      { ...source, endsWith: 'counter' },
      // Each lane writes after the one before it, so the extent depends on the chip's wave size.
      { buffer: 'dst', by: 'subgroup', effect: 'write', endsWith: 'counter', elements: () => undefined },
    ),
  );
}

const checksBounds = (op: Operation): boolean => booleanOf(op.attribute('boundsCheck')) !== false;

/** The moved type may have another element type than the buffer. */
function extentsOf(buffer: Use, moved: Type | undefined): Extent[] | undefined {
  const [stored, each] = [buffer.type, moved].map((type) => type && bitWidth(elementTypeOrSelf(type)));
  return moved && stored && each ? [run(Math.ceil((valueCount(moved) * each) / stored))] : undefined;
}

function rawElements(op: Operation, buffer: Use): Elements | undefined {
  const extents = extentsOf(buffer, (op.results[0] ?? op.operands[0]).type);
  const constant = BigInt(unsignedAttribute(op, 'indexOffset', 0));
  const scalar = op.optionalOperand('sgprOffset');
  const offset = scalar ? apply('add', constant, scalar) : constant;
  return extents && { indices: op.operandGroup('indices'), extents, offset, checksBounds: checksBounds(op) };
}

function sourceElements(op: Operation, buffer: Use): Elements | undefined {
  const extents = extentsOf(buffer, heldType(op.attribute('transferType')) ?? op.results[0]?.type);
  return extents && { indices: op.operandGroup('srcIndices'), extents };
}
