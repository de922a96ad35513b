/** Strings as arrays of bytes. */
import { isInteger, isOpaque } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import { arrayBody } from './type-queries';

/** Undefined where it is not certain: the lexer gives one character for `\E9`, as for the two bytes of `é`. */
export const byteLength = (text: string): number | undefined =>
  /[\u0080-\u00ff\ufffd]/.test(text) ? undefined : new TextEncoder().encode(text).length;

/** Whether the type may be the array of this string's bytes. */
export function mayHoldString(type: Type, text: string): boolean {
  const array = arrayBody(type);
  if (!array) return isOpaque(type);
  const { elementType, numElements } = array;
  return (isInteger(elementType, 8) || isOpaque(elementType)) && numElements === (byteLength(text) ?? numElements);
}
