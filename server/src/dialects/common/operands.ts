/** Readers of operands and attributes whose kind the table has already checked. */
import type { AffineMap } from '../../ir/affine';
import { integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import { bitWidth, elementCount, isOpaque } from '../../ir/type-queries';
import type { MemRefType, Type } from '../../ir/types';

export function memRefOperand(op: Operation, name: string): MemRefType {
  const { type } = op.operand(name);
  return type.kind === 'memref' ? type : notUnderstood();
}

/** An `i32` attribute, which MLIR reads as unsigned. */
export function unsignedAttribute(op: Operation, name: string, fallback?: number): number {
  return (integerOf(op.attribute(name)) ?? fallback ?? notUnderstood()) >>> 0;
}

export function affineMapAttribute(op: Operation, name: string): AffineMap {
  const map = op.attribute(name);
  return map?.kind === 'affine-map' ? map : notUnderstood();
}

export const hasFlag = (op: Operation, name: string): boolean => op.attribute(name) !== undefined;

/** How many values of a vector or scalar one lane holds. */
export const valueCount = (type: Type): number => (type.kind === 'vector' ? elementCount(type.shape) : 1);

/** 0 for a type that is no float. */
export const floatWidth = (type: Type): number => (type.kind === 'float' ? type.width : 0);

/** Undefined for a type that is certainly no integer or float. `mlir-opt` crashes where it asks for such a width. */
export const scalarWidth = (type: Type): number | undefined => (isOpaque(type) ? notUnderstood() : bitWidth(type));
