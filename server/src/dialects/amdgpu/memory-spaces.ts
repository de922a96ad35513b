/** The memory spaces of an AMD GPU. Each is spelt as an attribute or as LLVM's address space number. */
import { integerOf, keywordOf } from '../../ir/attribute-queries';
import { printAttribute } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import type { MemRefType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';

export type MemorySpace = 'global' | 'workgroup' | 'fat_raw_buffer';

const SPACE_NUMBERS: Readonly<Record<number, MemorySpace>> = { 1: 'global', 3: 'workgroup', 7: 'fat_raw_buffer' };
const SPELLINGS: Readonly<Record<MemorySpace, string>> = {
  global: 'no memory space, #gpu.address_space<global> or 1',
  workgroup: '#gpu.address_space<workgroup> or 3',
  fat_raw_buffer: '#amdgpu.address_space<fat_raw_buffer> or 7',
};

/** Fails with `message` unless the memref is in `space` or in `alternative`. */
export function requireMemorySpace(
  verifier: Verifier,
  memRef: MemRefType,
  message: string,
  space: MemorySpace,
  alternative = space,
): void {
  const found = spaceOf(memRef);
  if (found === space || found === alternative) return;
  const written = memRef.memorySpace ? `is in ${printAttribute(memRef.memorySpace)}` : 'has no memory space';
  const legal = [...new Set([space, alternative])].map((each) => `${each} memory is ${SPELLINGS[each]}`);
  verifier.fail(message, { hint: `The memref ${written}; ${legal.join('; ')}.` });
}

function spaceOf({ memorySpace }: MemRefType): string | undefined {
  if (!memorySpace) return 'global';
  if (!('name' in memorySpace)) return SPACE_NUMBERS[integerOf(memorySpace) ?? 0];
  if (memorySpace.name !== 'gpu.address_space' && memorySpace.name !== 'amdgpu.address_space') return undefined;
  return keywordOf(memorySpace) ?? notUnderstood();
}
