/** Questions that the nvgpu verifiers ask about types. */
import { integerOf, keywordOf } from '../../ir/attribute-queries';
import { printAttribute, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { isOpaque, isShaped } from '../../ir/type-queries';
import type { MemRefType, Parameter, Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { scalarWidth } from '../common/operands';

const SHARED_SPACE_NUMBER = 3;

export type Ranked = Type & { readonly shape: readonly number[]; readonly element: Type };

/** A memref or vector whose shape and element type we know. */
export function ranked(type: Type): Ranked {
  return isShaped(type) && type.shape && !isOpaque(type.element) ? (type as Ranked) : notUnderstood();
}

export const parameterOf = (type: Type, name: string): Parameter =>
  (type.kind === 'dialect-type' ? type.parameters[name] : undefined) ?? notUnderstood();

/** The memref that a descriptor describes. */
export const describedMemRef = (descriptor: Type): Ranked => ranked(parameterOf(descriptor, 'tensor') as Type);

export function elementWidth(verifier: Verifier, { element }: Ranked): number {
  return (
    scalarWidth(element) ||
    verifier.fail(`element type must be an integer or a float with a bit width, but got ${quoteType(element)}`, {
      hint: 'mlir-opt crashes here.',
    })
  );
}

export function requireSharedMemory(verifier: Verifier, memRef: Type, message: string): void {
  if (memRef.kind !== 'memref' || isShared(memRef)) return;
  const written = memRef.memorySpace ? `is in ${printAttribute(memRef.memorySpace)}` : 'has no memory space';
  verifier.failPlain(message, {
    hint: `The memref ${written}; shared memory is #gpu.address_space<workgroup> or ${SHARED_SPACE_NUMBER}.`,
  });
}

function isShared({ memorySpace }: MemRefType): boolean {
  if (!memorySpace || !('name' in memorySpace)) return integerOf(memorySpace) === SHARED_SPACE_NUMBER;
  if (memorySpace.name.includes('.') && !memorySpace.name.startsWith('gpu.')) return false;
  if (memorySpace.kind === 'opaque-attr') notUnderstood();
  return memorySpace.name === 'gpu.address_space' && keywordOf(memorySpace) === 'workgroup';
}
