/** Makes the llvm dialect's types and looks into them. A query gives undefined for another type or an unknown body. */
import { stringAttribute } from '../../ir/attributes';
import { printAttribute, printType } from '../../ir/print';
import { isDialectType, isOfDialect } from '../../ir/type-queries';
import { type DialectType, dialectType, type Parameters, type Type } from '../../ir/types';
import { isInLlvmClass, llvmMembers } from '../../ods/llvm-types';

export type ArrayBody = { readonly elementType: Type; readonly numElements: number };
export type FunctionBody = { readonly returnType: Type; readonly params: readonly Type[]; readonly varArg: boolean };

export const structBody = (type: Type): readonly Type[] | undefined => llvmMembers(type);

export const arrayBody = (type: Type): ArrayBody | undefined =>
  parametersOf(type, 'llvm.array') as ArrayBody | undefined;

export const functionBody = (type: Type): FunctionBody | undefined =>
  parametersOf(type, 'llvm.func') as FunctionBody | undefined;

export function pointerSpace(type: Type): number | undefined {
  const parameters = parametersOf(type, 'llvm.ptr');
  return parameters && Number(parameters.addressSpace ?? 0);
}

export const pointeeOf = (type: Type): Type | undefined =>
  parametersOf(type, 'llvm.ptr')?.elementType as Type | undefined;

/** The name of a target extension type, such as `spirv.Image`. */
export const targetTypeName = (type: Type): string | undefined =>
  parametersOf(type, 'llvm.target')?.extTypeName as string | undefined;

export const isPointer = (type: Type): boolean => isDialectType(type, 'llvm.ptr');

export const isStruct = (type: Type): boolean => isDialectType(type, 'llvm.struct');

export const isVoid = (type: Type): boolean => isDialectType(type, 'llvm.void');

export const isLlvmFloat = (type: Type): boolean => isInLlvmClass(type, 'float') === true;

/** Whether LLVM IR certainly has no such type. */
export const isIncompatible = (type: Type): boolean => isInLlvmClass(type, 'compatible') === false;

export const voidType = (): Type => dialectType('llvm.void');

export const literalStruct = (elements: readonly Type[]): Type => structType(undefined, elements, false);

/** A literal struct has no `name`, and an opaque one no `body`. */
export function structType(name: string | undefined, body: readonly Type[] | undefined, packed: boolean): DialectType {
  const label = name === undefined ? '' : `${quote(name)}, `;
  const members = body ? `${packed ? 'packed ' : ''}(${body.map(printNested).join(', ')})` : 'opaque';
  return dialectType('llvm.struct', { name, body, packed }, `!llvm.struct<${label}${members}>`);
}

/** For the releases in which a pointer may say what it points to. */
export function pointerType(elementType: Type | undefined, addressSpace: number): DialectType {
  const list = [...(elementType ? [printNested(elementType)] : []), ...(addressSpace ? [addressSpace] : [])];
  const text = list.length > 0 ? `!llvm.ptr<${list.join(', ')}>` : '!llvm.ptr';
  return dialectType('llvm.ptr', { elementType, addressSpace }, text);
}

export const arrayType = (elementType: Type, numElements: number): DialectType =>
  dialectType('llvm.array', { elementType, numElements }, `!llvm.array<${numElements} x ${printNested(elementType)}>`);

export function llvmFunctionType(returnType: Type, params: readonly Type[], varArg: boolean): DialectType {
  const list = [...params.map(printNested), ...(varArg ? ['...'] : [])].join(', ');
  return dialectType('llvm.func', { returnType, params, varArg }, `!llvm.func<${printNested(returnType)} (${list})>`);
}

export function targetType(extTypeName: string, typeParams: readonly Type[], intParams: readonly number[]): Type {
  const list = [quote(extTypeName), ...typeParams.map((type) => printType(type)), ...intParams].join(', ');
  return dialectType('llvm.target', { extTypeName, typeParams, intParams }, `!llvm.target<${list}>`);
}

function parametersOf(type: Type, name: string): Parameters | undefined {
  return type.kind === 'dialect-type' && type.name === name ? type.parameters : undefined;
}

function printNested(type: Type): string {
  const text = printType(type);
  return isOfDialect(type) && !isIncompatible(type) ? text.replace(/^!llvm\./, '') : text;
}

const quote = (name: string): string => printAttribute(stringAttribute(name));
