/** What verifiers ask of SPIR-V's types. Each query ends the verifier silently at a type that is not known. */

import { printType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { bitWidth, elementCount, isOpaque } from '../../ir/type-queries';
import { dialectType, type Type } from '../../ir/types';

interface ParametersByMnemonic {
  ptr: { elementType: Type; storageClass: string };
  array: { elementType: Type; count: number };
  rtarray: { elementType: Type };
  matrix: { elementType: Type; column: Type; count: number };
  coopmatrix: { elementType: Type; rows: number; columns: number; scope: string; use: string };
  struct: { members: readonly Type[] };
  sampled_image: { elementType: Type };
  image: { elementType: Type; dim: string; arrayed: string; sampling: string; samplerUse: string };
}
type Mnemonic = keyof ParametersByMnemonic;

export const known = (type: Type): Type => (isOpaque(type) ? notUnderstood() : type);

/** The parameters of a type, if it has this mnemonic. */
export function match<M extends Mnemonic>(mnemonic: M, type: Type): ParametersByMnemonic[M] | undefined {
  known(type);
  if (type.kind !== 'dialect-type' || type.name !== `spirv.${mnemonic}`) return undefined;
  return type.parameters as unknown as ParametersByMnemonic[M];
}

/** For a value whose mnemonic the table's constraints have settled. */
export const partsOf = <M extends Mnemonic>(mnemonic: M, { type }: { readonly type: Type }): ParametersByMnemonic[M] =>
  match(mnemonic, type) ?? notUnderstood();

export const pointerType = (elementType: Type, storageClass: string): Type =>
  dialectType('spirv.ptr', { elementType, storageClass }, `!spirv.ptr<${printType(elementType)}, ${storageClass}>`);

export interface Composite {
  /** Undefined where it is known only at run time. */
  readonly count?: number;
  member(index: number): Type;
}

export function compositeOf(type: Type): Composite | undefined {
  if (type.kind === 'vector') return { count: componentCount(type), member: () => type.element };
  const members = match('struct', type)?.members;
  if (members) return { count: members.length, member: (index) => members[index] ?? notUnderstood() };
  const matrix = match('matrix', type);
  if (matrix) return { count: matrix.count, member: () => matrix.column };
  const sized = match('array', type);
  const uniform = sized ?? match('rtarray', type) ?? match('coopmatrix', type);
  return uniform && { count: sized?.count, member: () => uniform.elementType };
}

export const componentCount = (type: Type): number =>
  type.kind === 'vector' ? elementCount(type.shape) : known(type) && 1;

/** The scalar in a vector or a matrix; any other type itself. */
export function componentType(type: Type): Type {
  if (type.kind === 'vector') return type.element;
  const matrix = match('matrix', type) ?? match('coopmatrix', type);
  return matrix?.elementType ?? type;
}

/** MLIR counts 64 bits for every pointer. */
export function totalWidth(type: Type): number {
  if (match('ptr', type)) return 64;
  return componentCount(type) * (bitWidth(type.kind === 'vector' ? type.element : type) ?? notUnderstood());
}
