/** The rules that block and scattered accesses share. */
import { integerOf, keywordOf } from '../../ir/attribute-queries';
import { printAttribute } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, elementTypeOrSelf, isOpaque } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { Shape } from '../common/shaped';
import { type Descriptor, SHARED_SPACE } from './descriptors';

export type Direction = 'read' | 'write';

export const LAYOUT_IN_LANE_CODE = "TensorDesc doesn't need LayoutAttr for SIMT code";

const POLICIES: Readonly<Record<Direction, readonly string[]>> = {
  read: ['cached', 'uncached', 'streaming', 'read_invalidate'],
  write: ['cached', 'uncached', 'write_back', 'write_through'],
};

export const shapesDiffer = (a: Shape, b: Shape): boolean => a.join() !== b.join();

/** Undefined for a scalar. */
export function vectorShape({ type }: { readonly type: Type }): Shape | undefined {
  if (isOpaque(type)) notUnderstood();
  return type.kind === 'vector' ? type.shape : undefined;
}

/** The table says this too, but cannot see into a descriptor. */
export function verifySameElements(
  verifier: Verifier,
  descriptor: Descriptor,
  value: { readonly type: Type },
  names: string,
): void {
  if (differ(descriptor.elementType, elementTypeOrSelf(value.type)))
    verifier.fail(`failed to verify that all of {${names}} have same element type`);
}

export function verifyCacheHints(verifier: Verifier, direction: Direction): void {
  for (const name of ['l1_hint', 'l2_hint', 'l3_hint']) {
    const hint = verifier.op.attribute(name);
    if (hint && !POLICIES[direction].includes(keywordOf(hint) ?? notUnderstood()))
      verifier.fail(`invalid ${name}: ${printAttribute(hint)}`, {
        hint: `A ${direction} takes ${POLICIES[direction].join(', ')}.`,
      });
  }
}

export function verifySourceSpace(verifier: Verifier, { memorySpace }: Descriptor): void {
  const { type } = verifier.op.operands[0];
  if (isOpaque(type)) notUnderstood();
  const written = type.kind === 'memref' ? type.memorySpace : undefined;
  const space = integerOf(written) ?? (keywordOf(written) === 'slm' ? SHARED_SPACE : 0);
  if (space !== memorySpace) verifier.fail(`Memory space mismatch. Source: ${space}, TensorDesc: ${memorySpace}`);
}
