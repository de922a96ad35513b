/** Which elements the vector ops read and write. */

import type { Elements } from '../../interfaces/memory';
import { booleanOf, elementsOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { elementTypeOrSelf } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { DialectBuilder } from '../builder';
import { type AccessForm, accesses, trailingExtents, views, withOperands } from '../common/buffer-meanings';
import { typeOfOperand } from '../common/inferred-types';
import { rankedTypeOf } from '../common/shaped';
import { permutationMap } from './transfer-rules';

export function registerBufferMeanings(dialect: DialectBuilder): void {
  const register = (read: string, write: string, elements: AccessForm['elements']): void => {
    dialect.op(`vector.${read}`, accesses({ buffer: 'base', effect: 'read', elements }));
    dialect.op(`vector.${write}`, accesses({ buffer: 'base', effect: 'write', stored: 'valueToStore', elements }));
  };
  register('load', 'store', block);
  register('maskedload', 'maskedstore', block);
  register('gather', 'scatter', scattered);
  register('transfer_read', 'transfer_write', transferred);
  register('expandload', 'compressstore', (op, buffer) => {
    const elements = block(op, buffer);
    return elements && { ...elements, isCompressed: true };
  });
  dialect.op(['vector.maskedload', 'vector.gather', 'vector.expandload'], typeOfOperand('pass_thru'));
  const older = dialect.releases(0, 20);
  older.op('vector.transfer_read', accesses({ buffer: 'source', effect: 'read', elements: transferred }));
  older.op(
    'vector.transfer_write',
    accesses({ buffer: 'source', effect: 'write', stored: 'vector', elements: transferred }),
  );
  dialect.op(
    'vector.type_cast',
    views((op) => ({ kind: 'contiguous', byteShift: 0n, sizes: withOperands(rankedTypeOf(op.results[0]).shape, []) })),
  );
}

const movedType = (op: Operation): Type | undefined =>
  (op.optionalOperand('valueToStore') ?? op.optionalOperand('vector') ?? op.results[0])?.type;

const maskOf = (op: Operation): Use | undefined =>
  op.optionalOperand('mask') ?? (op.parent?.name === 'vector.mask' ? op.parent.operands[0] : undefined);

function block(op: Operation, buffer: Use): Elements | undefined {
  const extents = trailingExtents(buffer, movedType(op));
  return extents && { indices: op.operandGroup('indices'), extents, mask: maskOf(op) };
}

function scattered(op: Operation): Elements | undefined {
  const moved = movedType(op);
  if (moved?.kind !== 'vector' || moved.scalable.includes(true)) return undefined;
  // LLVM 22 gave the name `indices` to the vector.
  const [indices, offsets] = op.definition?.declares('index_vec') ? ['indices', 'index_vec'] : ['offsets', 'indices'];
  const extents = moved.shape.map((size) => ({ size: BigInt(size), dimension: undefined }));
  return { indices: op.operandGroup(indices), extents, offsets: op.operand(offsets), mask: maskOf(op) };
}

function transferred(op: Operation, buffer: Use): Elements | undefined {
  const moved = movedType(op);
  if (moved?.kind !== 'vector' || moved.scalable.includes(true)) return undefined;
  const { results } = permutationMap(op);
  if (moved.element !== elementTypeOrSelf(buffer.type) || results.length !== moved.shape.length) return undefined;
  const inBounds = elementsOf(op.attribute('in_bounds'));
  const extents = results.map((result, index) => ({
    size: BigInt(moved.shape[index]),
    dimension: result.kind === 'dimension' ? result.position : undefined,
    isClipped: !booleanOf(inBounds?.[index]),
  }));
  return { indices: op.operandGroup('indices'), extents, mask: maskOf(op) };
}
