/** The `(dimensions)[symbols]` that a map or set is applied to. */
import type { AffineMap, IntegerSet } from '../../ir/affine';
import { INDEX } from '../../ir/types';
import type { OpParser } from '../../syntax/op-parser';

export interface InputCounts {
  readonly dimensions: number;
  readonly symbols: number;
}

export const inputCount = ({ dimensions, symbols }: InputCounts): number => dimensions + symbols;

/** Reads the inputs and adds them as operands. */
export function parseInputs(parser: OpParser): InputCounts {
  const dimensions = parser.operandList('(');
  const symbols = parser.is('[') ? parser.operandList('[') : [];
  parser.addOperandsOfType(dimensions, INDEX);
  parser.addOperandsOfType(symbols, INDEX);
  return { dimensions: dimensions.length, symbols: symbols.length };
}

/** Reads inputs that must be as many as `applied` takes. Ops differ in how they word a mismatch. */
export function parseInputsOf(parser: OpParser, applied: AffineMap | IntegerSet, message?: string): void {
  const { dimensions, symbols } = parseInputs(parser);
  if (dimensions === applied.dimensions && symbols === applied.symbols) return;
  const input = dimensions === applied.dimensions ? 'symbol' : 'dim';
  const subject = applied.kind === 'affine-map' ? 'affine map' : 'integer set';
  parser.failCustom(message ?? `${input} operand count and ${subject} ${input} count must match`, {
    at: parser.nameStart,
    hint: `The ${subject} takes ${applied.dimensions} in (...) and ${applied.symbols} in [...]; the op gives ${dimensions} and ${symbols}.`,
  });
}
