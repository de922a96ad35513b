/** `!hlfir.expr`, and what Fortran makes of a type: a variable or a value, with elements and a shape. */
import { printType } from '../../ir/print';
import { isDialectType, isInteger } from '../../ir/type-queries';
import { DYNAMIC, dialectType, type Type } from '../../ir/types';
import { parseDimensionList } from '../../syntax/builtin/types';
import type { Parser } from '../../syntax/parser';
import type { DialectBuilder } from '../builder';
import * as fir from '../fir/type-queries';

/** A scalar or array, whether it is in memory, behind a descriptor, or an expression. */
export interface Entity {
  readonly element: Type;
  /** Undefined for a scalar, and empty for an assumed rank. */
  readonly shape: readonly number[] | undefined;
  readonly rank: number;
}

export const isExpression = (type: Type): boolean => isDialectType(type, 'hlfir.expr');

export function entityOf(type: Type): Entity {
  const value = fir.valueTypeOf(fir.understood(type));
  const isHeld = value.kind === 'dialect-type' && isExpression(value);
  const element = isHeld ? fir.understood(value.parameters.elementType as Type) : fir.unwrapSequence(value);
  const shape = isHeld ? (value.parameters.shape as number[]) : fir.sequenceShape(value);
  return { element, shape: isHeld && shape?.length === 0 ? undefined : shape, rank: shape?.length ?? 0 };
}

export const isPolymorphic = (type: Type): boolean =>
  type.kind === 'dialect-type' && isExpression(type) ? type.parameters.polymorphic === true : fir.isPolymorphic(type);

export const isNumeric = (type: Type): boolean =>
  fir.isFirInteger(type) || type.kind === 'float' || fir.isFirComplex(type);

/** A bare address is one only where its type says how large the variable is. */
export function isVariable(type: Type): boolean {
  const target = fir.isFir(type, 'fir.llvm_ptr') ? undefined : fir.pointee(type);
  if (target) return !fir.hasDynamicSize(target);
  return fir.isBox(type) || fir.isFir(type, 'fir.boxchar') || fir.isFir(type, 'fir.vector');
}

function isProcedure(type: Type): boolean {
  if (type.kind !== 'tuple') return fir.isFir(type, 'fir.boxproc');
  const parts = type.elements.map(fir.understood);
  return parts.length === 2 && fir.isFir(parts[0], 'fir.boxproc') && fir.isFirInteger(parts[1]);
}

const isValue = (type: Type): boolean => isExpression(type) || fir.isTrivial(type) || isProcedure(type);

export const isEntity = (type: Type): boolean => isValue(type) || isVariable(type);

const isArrayOf = (type: Type, accepts: (element: Type) => boolean = () => true): boolean =>
  !fir.isBoxAddress(type) && entityOf(type).shape !== undefined && accepts(entityOf(type).element);

export const isLogicalArray = (type: Type): boolean => isArrayOf(type, fir.isLogical);

const holdsCharacters = (type: Type): boolean => fir.isCharacter(entityOf(type).element);
const isString = (type: Type): boolean => holdsCharacters(type) && !entityOf(type).shape;

const isMask = (type: Type): boolean =>
  !fir.isBoxAddress(type) && (fir.isLogical(entityOf(type).element) || isInteger(fir.valueTypeOf(type), 1));

export function registerTypes(dialect: DialectBuilder): void {
  dialect.type('hlfir.expr', { parse: parseExpressionType });
  const constraints: Record<string, (type: Type) => boolean> = {
    'any HLFIR variable type': isVariable,
    'any Fortran value type': isValue,
    'any Fortran value or variable type': isEntity,
    'any polymorphic object': isPolymorphic,
    'any character scalar type': isString,
    'any character scalar expression type': (type) => isExpression(type) && isString(type),
    'any character scalar or array expression type': (type) => isExpression(type) && holdsCharacters(type),
    'any array-like object': (type) => isArrayOf(type),
    'any array-like entity': (type) => isArrayOf(type) && isEntity(type),
    'any array-like object containing logicals': isLogicalArray,
    'any array-like object containing a numerical type': (type) => isArrayOf(type, isNumeric),
    'any array-like entity containing a numerical type': (type) => isArrayOf(type, isNumeric) && isEntity(type),
    'any array-like object containing a numerical or logical type': (type) =>
      isArrayOf(type, isNumeric) || isLogicalArray(type),
    'A scalar i1 or logical or an array-like object containing logicals': isMask,
    'A scalar or array object containing integers': (type) =>
      !fir.isBoxAddress(type) && isInteger(entityOf(type).element),
  };
  for (const [summary, accepts] of Object.entries(constraints))
    dialect.typeConstraint(summary, (type) => accepts(fir.understood(type)));
}

/** `<2x?xf32>`, with a `?` after the element where that is polymorphic. */
function parseExpressionType(parser: Parser): Type {
  parser.expect('<');
  const isStarred = parser.accept('*');
  if (isStarred) parser.expect(':');
  const shape = isStarred ? [] : parseDimensionList(parser);
  const elementType = parser.type();
  const polymorphic = parser.accept('?');
  parser.expect('>');
  const extents = shape.map((extent) => `${extent === DYNAMIC ? '?' : extent}x`).join('');
  const text = `!hlfir.expr<${extents}${printType(elementType)}${polymorphic ? '?' : ''}>`;
  return dialectType('hlfir.expr', { shape, elementType, polymorphic }, text);
}
