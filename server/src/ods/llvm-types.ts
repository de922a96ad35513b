/** The classes of types that the llvm dialect's constraints name. */
import { isDialectType, isOfDialect, isSignless } from '../ir/type-queries';
import type { DialectType, FunctionType, Type } from '../ir/types';
import type { TypePredicate } from './schema';
import { allHold, type Verdict } from './three-valued';

type LlvmClass = Extract<TypePredicate, { kind: 'llvm' }>['class'];

const FLOATS: readonly string[] = ['bf16', 'f16', 'f32', 'f64', 'f80', 'f128'];

export function isInLlvmClass(type: Type, name: LlvmClass): Verdict {
  if (type.kind === 'unknown') return undefined;
  if (isOfDialect(type)) return isDialectTypeInClass(type, name);
  const isFloat = type.kind === 'float' && FLOATS.includes(type.name);
  if (name === 'float') return isFloat;
  if (type.kind !== 'vector') return name !== 'vector' && (isFloat || isSignless(type));
  if (type.shape.length !== 1) return false;
  return name === 'compatibleOuter' || name === 'loadable' || isInLlvmClass(type.element, 'compatible');
}

/** The members of an `!llvm.struct` whose body is known. */
export function llvmMembers(type: Type): readonly Type[] | undefined {
  const body = type.kind === 'dialect-type' && type.name === 'llvm.struct' ? type.parameters.body : undefined;
  return Array.isArray(body) ? body : undefined;
}

/** An `!llvm.func` as a function's signature, in which `void` is no result. */
export function llvmSignature(type: Type): Pick<FunctionType, 'inputs' | 'results'> | undefined {
  if (type.kind !== 'dialect-type' || type.name !== 'llvm.func') return undefined;
  const result = type.parameters.returnType as Type;
  return {
    inputs: type.parameters.params as readonly Type[],
    results: isDialectType(result, 'llvm.void') ? [] : [result],
  };
}

function isDialectTypeInClass(type: Extract<Type, { text: string }>, name: LlvmClass): Verdict {
  // Another dialect's pointer may be compatible.
  if (!type.name.startsWith('llvm.')) return type.kind === 'opaque-type' ? undefined : false;
  switch (name) {
    case 'float':
      return type.name === 'llvm.ppc_fp128';
    case 'vector':
      return type.name === 'llvm.vec';
    case 'loadable':
      if (type.name === 'llvm.target') return type.kind === 'dialect-type' ? isLoadableTarget(type) : undefined;
      return type.name !== 'llvm.void' && type.name !== 'llvm.func';
    case 'compatibleOuter':
      return true;
    case 'compatible':
      return type.kind === 'dialect-type' ? holdsCompatibleTypes(type) : true;
  }
}

function isLoadableTarget(type: DialectType): boolean {
  const name = String(type.parameters.extTypeName);
  return name.startsWith('spirv.') || name === 'aarch64.svcount';
}

/** Aliases can double a struct at each step, so each is judged once. */
const compatibility = new WeakMap<Type, Verdict>();

function holdsCompatibleTypes(type: DialectType): Verdict {
  if (compatibility.has(type)) return compatibility.get(type);
  const held = Object.values<unknown>(type.parameters)
    .flat()
    .filter((parameter) => typeof parameter === 'object') as Type[];
  const verdict = allHold(held, (member) => isInLlvmClass(member, 'compatible'));
  compatibility.set(type, verdict);
  return verdict;
}
