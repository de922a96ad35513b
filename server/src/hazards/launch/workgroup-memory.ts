/** How much workgroup memory a kernel declares. */
import { functionTypeAttributeName } from '../../dialects/common/function-queries';
import { byteSizeOf } from '../../dialects/common/sizes';
import { addressSpaceOf, spaceNumberOf, workgroupAttributionCount } from '../../dialects/gpu/attributions';
import { clusterSizes, indexArgumentCount } from '../../dialects/gpu/launch';
import { arrayBody } from '../../dialects/llvm/type-queries';
import { heldType, integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { elementCount } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Value } from '../../ir/value';

/** LLVM's number for it, on AMD and NVIDIA alike. */
const WORKGROUP_SPACE = 3;

/** The buffers in the `workgroup(...)` of a `gpu.func` or `gpu.launch`; none for another op. */
export function workgroupAttributionsOf(kernel: Operation): readonly Value[] {
  const first = firstAttribution(kernel);
  if (first === undefined) return [];
  return kernel.regions[0]?.arguments.slice(first, first + workgroupAttributionCount(kernel)) ?? [];
}

/** The least that they take: a buffer of unknown size counts as nothing. */
export const attributedBytesOf = (kernel: Operation): number =>
  workgroupAttributionsOf(kernel).reduce((sum, { type }) => sum + (leastBytesOf(type) ?? 0), 0);

/** The size of the workgroup buffer that an alloc or a global makes; undefined for any other memory. */
export function allocatedBytesOf(op: Operation): number | undefined {
  if (op.name === 'llvm.mlir.global') {
    const type = heldType(op.attribute('global_type') ?? op.attribute('type'));
    return type && integerOf(op.attribute('addr_space')) === WORKGROUP_SPACE ? leastBytesOf(type) : undefined;
  }
  const type = op.results[0]?.type ?? heldType(op.attribute('type'));
  if (type?.kind !== 'memref') return undefined;
  return addressSpaceOf(type) === 'workgroup' || spaceNumberOf(type) === WORKGROUP_SPACE
    ? leastBytesOf(type)
    : undefined;
}

/** Exact, so that a size just past a limit does not look equal to it. */
export const printBytes = (bytes: number): string => (bytes % 1024 === 0 ? `${bytes / 1024} KiB` : `${bytes} bytes`);

function firstAttribution(kernel: Operation): number | undefined {
  if (kernel.name === 'gpu.launch') return indexArgumentCount(clusterSizes(kernel).length > 0);
  const type = kernel.name === 'gpu.func' ? heldType(kernel.attribute(functionTypeAttributeName(kernel))) : undefined;
  return type?.kind === 'function' ? type.inputs.length : undefined;
}

function leastBytesOf(type: Type): number | undefined {
  const array = arrayBody(type);
  if (array) return Number(array.numElements) * (leastBytesOf(array.elementType) ?? 0);
  const bytes = byteSizeOf(type);
  if (!bytes || type.kind !== 'memref' || !type.shape || !('width' in type.element)) return bytes;
  // Narrow type emulation packs several such elements into a byte.
  const { width } = type.element;
  return width > 1 && width < 8 ? Math.ceil((elementCount(type.shape) * width) / 8) : bytes;
}
