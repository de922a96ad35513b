/** How much workgroup memory a kernel declares. */
import { allocationsOf } from '../../dataflow/buffers';
import { byteSizeOf } from '../../dialects/common/sizes';
import { arrayBody } from '../../dialects/llvm/type-queries';
import type { Allocation, MemorySpace } from '../../interfaces/memory';
import type { Operation } from '../../ir/operation';
import { elementCount } from '../../ir/type-queries';
import type { Type } from '../../ir/types';

/** The buffers in a kernel's `workgroup(...)` or `private(...)`; none for another op. */
export const attributionsOf = (kernel: Operation, space: MemorySpace): Allocation[] =>
  allocationsOf(kernel).filter((each) => each.kind === 'attribution' && each.space === space);

/** The least that they take: a buffer of unknown size counts as nothing. */
export const attributedBytesOf = (kernel: Operation): number =>
  attributionsOf(kernel, 'workgroup').reduce((sum, { type }) => sum + (leastBytesOf(type) ?? 0), 0);

/** The size of the workgroup buffer that an alloc or a global makes; undefined for any other memory. */
export function allocatedBytesOf(op: Operation): number | undefined {
  const made = allocationsOf(op).find(({ kind, space }) => kind !== 'attribution' && space === 'workgroup');
  return made && leastBytesOf(made.type);
}

/** Exact, so that a size just past a limit does not look equal to it. */
export const printBytes = (bytes: number): string => (bytes % 1024 === 0 ? `${bytes / 1024} KiB` : `${bytes} bytes`);

function leastBytesOf(type: Type): number | undefined {
  const array = arrayBody(type);
  if (array) return Number(array.numElements) * (leastBytesOf(array.elementType) ?? 0);
  const bytes = byteSizeOf(type);
  if (!bytes || type.kind !== 'memref' || !type.shape || !('width' in type.element)) return bytes;
  // Narrow type emulation packs several such elements into a byte.
  const { width } = type.element;
  return width > 1 && width < 8 ? Math.ceil((elementCount(type.shape) * width) / 8) : bytes;
}
