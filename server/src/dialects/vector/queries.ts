/** What the vector dialect's verifiers ask of types and attributes. */
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import { isOpaque } from '../../ir/type-queries';
import type { Type, VectorType } from '../../ir/types';

type Typed = { readonly type: Type } | undefined;

export const vectorOf = (value: Typed): VectorType => (value?.type.kind === 'vector' ? value.type : notUnderstood());

export const shapesDiffer = (a: readonly number[], b: readonly number[]): boolean =>
  a.length !== b.length || a.some((size, index) => size !== b[index]);

export const combiningKind = (op: Operation): string =>
  op.attribute('kind') ? (op.enumKeyword('kind') ?? notUnderstood()) : 'add';

/** Whether a kind of reduction, such as `maxsi`, is defined on an element type. */
export function combines(kind: string, element: Type): boolean {
  if (isOpaque(element)) return true;
  const isIntegral = element.kind === 'integer' || element.kind === 'index';
  if (kind === 'add' || kind === 'mul') return isIntegral || element.kind === 'float';
  return kind.endsWith('f') ? element.kind === 'float' : isIntegral;
}
