/** What a type of the transform dialect holds, and which ops use a handle up. */
import type { Operation } from '../../ir/operation';
import type { Type } from '../../ir/types';
import { implementsInterface } from '../../ods/interfaces';

export const OP_HANDLE = 'TransformHandleTypeInterface';
export const VALUE_HANDLE = 'TransformValueHandleTypeInterface';
export const PARAMETER = 'TransformParamTypeInterface';

/** False for a type that a project adds, which may implement any of them. */
export const isNoneOf = (type: Type, ...interfaces: string[]): boolean =>
  interfaces.every((name) => implementsInterface(type, name) === false);

export const kindsDiffer = (a: Type, b: Type): boolean =>
  [OP_HANDLE, VALUE_HANDLE, PARAMETER].every((name) => isNoneOf(a, name) || isNoneOf(b, name));

/** They have the trait of ops that consume every operand, but state other effects in C++. */
const OWN_EFFECTS = ['transform.split_handle', 'transform.structured.pad', 'transform.structured.pad_tiling_interface'];

/** Other ops say in C++ which operands they consume. */
export const consumesOperands = (op: Operation): boolean =>
  op.definition?.hasTrait('FunctionalStyleTransformOpTrait') === true && !OWN_EFFECTS.includes(op.name);

/** False for an op that no table has. */
export const lacksTrait = (op: Operation, trait: string): boolean => op.definition?.hasTrait(trait) === false;
