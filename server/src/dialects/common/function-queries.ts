/** What calls, launches and returns need to know of a function-like op. */
import { heldType } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { type Note, notUnderstood } from '../../ir/problem';
import { differ } from '../../ir/type-queries';
import type { FunctionType, Type } from '../../ir/types';

/** Older releases keep a function's type in `type`. */
export const functionTypeAttributeName = (op: Operation): string =>
  op.definition?.declares('function_type') ? 'function_type' : 'type';

/** Ends the verifier where the function has no builtin function type: that is the function's own error. */
export function functionTypeOf(op: Operation): FunctionType {
  const type = heldType(op.attribute(functionTypeAttributeName(op)));
  return type?.kind === 'function' ? type : notUnderstood();
}

/** The index of the first value that does not have its type in `expected`, a list of the same length; or -1. */
export function firstMismatch(values: readonly { readonly type: Type }[], expected: readonly Type[]): number {
  for (let index = 0; index < values.length; index++) if (differ(values[index].type, expected[index])) return index;
  return -1;
}

export const declarationNote = (op: Operation): Note => ({ at: op, message: `@${op.symbolName} is declared here` });

/** Points at a function's parameter, or at the function where it has no body to name one. */
export function parameterNote(op: Operation, index: number): Note {
  return {
    at: op.regions[0]?.arguments[index] ?? op,
    message: `parameter ${index} of @${op.symbolName} is declared here`,
  };
}
