/** The types of values that are not ready yet. */
import { printType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { isOpaque } from '../../ir/type-queries';
import { dialectType, type Type } from '../../ir/types';
import type { Parser } from '../../syntax/parser';

export const tokenType = (): Type => dialectType('async.token');

export function parseValueType(parser: Parser): Type {
  parser.expect('<');
  const valueType = parser.type();
  parser.expect('>');
  return dialectType('async.value', { valueType }, `!async.value<${printType(valueType)}>`);
}

/** The `T` of `!async.value<T>`; undefined for another type. */
export function payloadOf(type: Type): Type | undefined {
  if (isOpaque(type)) notUnderstood();
  return type.kind === 'dialect-type' && type.name === 'async.value' ? (type.parameters.valueType as Type) : undefined;
}
