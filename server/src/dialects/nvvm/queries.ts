/** Readers of what nvvm ops hold. Each ends the verifier silently where it cannot tell. */
import { booleanOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import { differ, isDialectType, isOpaque } from '../../ir/type-queries';
import { F16, type Type, vectorType } from '../../ir/types';
import { literalStruct, pointerSpace, structBody } from '../llvm/type-queries';

export const SPACE = { generic: 0, global: 1, shared: 3, constant: 4, local: 5, sharedCluster: 7 } as const;
export const WMMA_SPACES: readonly number[] = [SPACE.generic, SPACE.global, SPACE.shared];
export const F16X2 = vectorType([2], F16);

export type Shape = { readonly m: number; readonly n: number; readonly k: number };

/** An enum attribute's keyword, or `fallback` where the op leaves it out. */
export const keyword = (op: Operation, name: string, fallback?: string): string =>
  (op.attribute(name) ? op.enumKeyword(name) : fallback) ?? notUnderstood();

export const optionalKeyword = (op: Operation, name: string): string | undefined =>
  op.attribute(name) && keyword(op, name);

/** A boolean attribute that defaults to false. */
export const isTrue = (op: Operation, name: string): boolean => booleanOf(op.attribute(name)) === true;

export const hasOperand = (op: Operation, name: string): boolean => op.optionalOperand(name) !== undefined;

export const addressSpace = (op: Operation, name: string): number =>
  pointerSpace(op.operand(name).type) ?? notUnderstood();

export function shapeAttribute(op: Operation): Shape {
  const shape = op.attribute('shape');
  if (shape?.kind !== 'dialect-attr') return notUnderstood();
  const { m, n, k } = shape.parameters;
  return { m: Number(m), n: Number(n), k: Number(k) };
}

/** The shape as PTX spells it: `m16n8k8`. */
export const geometry = ({ m, n, k }: Shape): string => `m${m}n${n}k${k}`;

export const understood = (type: Type): Type => (isOpaque(type) ? notUnderstood() : type);

export const resultType = (op: Operation): Type => understood(op.results[0].type);

/** Undefined for a type that is no struct. */
export const members = (type: Type): readonly Type[] | undefined =>
  isDialectType(type, 'llvm.struct') ? (structBody(type) ?? notUnderstood()) : undefined;

/** One thread's share of a matrix: `count` registers of one type. */
export type Fragment = readonly [count: number, register: Type];

export const registersOf = ([count, register]: Fragment): Type[] => new Array(count).fill(register);

export const structOf = (fragment: Fragment): Type => literalStruct(registersOf(fragment));

export const holdsFragment = (type: Type, fragment: Fragment): boolean => !differ(type, structOf(fragment));
