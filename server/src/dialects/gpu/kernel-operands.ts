/** The `args(%a : i32, ...)` of a `gpu.launch_func`, which older releases read as a function's arguments. */
import type { Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import { parseTrailingLocation } from '../../syntax/builtin/locations';
import type { Directive } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';

export function registerKernelOperands(dialect: DialectBuilder): void {
  dialect.releases(13, 14).directive(NAME, kernelOperands(parseSignatureEntry, ''));
  dialect.releases(15, 15).directive(NAME, kernelOperands(parseArgument));
  dialect.releases(16).directive(NAME, kernelOperands(parseOperand));
}

const NAME = 'LaunchFuncOperands';

/** Reads one entry into the two lists. */
type EntryParser = (parser: OpParser, operands: Use[], types: Type[]) => void;

function kernelOperands(parseEntry: EntryParser, context = ' in argument list'): Directive {
  return (parser, operandSlot, typeSlot) => {
    if (!parser.acceptKeyword('args')) return;
    const operands: Use[] = [];
    const types: Type[] = [];
    parser.delimited('(', () => parseEntry(parser, operands, types), context);
    operandSlot.operands = operands;
    typeSlot.types = types;
  };
}

function parseOperand(parser: OpParser, operands: Use[], types: Type[]): void {
  operands.push(parser.operand());
  types.push(parser.colonType());
}

function parseArgument(parser: OpParser, operands: Use[], types: Type[]): void {
  const operand = parser.operand();
  if (parser.previousEnd > operand.focusEnd) {
    parser.fail('result number not allowed in argument list', { at: operand.focusEnd });
  }
  operands.push(operand);
  types.push(parser.colonType());
  parseTrailingLocation(parser);
}

/** Either every entry has a name or none has. */
function parseSignatureEntry(parser: OpParser, operands: Use[], types: Type[]): void {
  const at = parser.start;
  const isNamed = parser.is('%name');
  if (isNamed && operands.length < types.length) parser.failCustom('expected type instead of SSA identifier');
  if (isNamed) parseOperand(parser, operands, types);
  else if (operands.length > 0) parser.failCustom('expected SSA identifier');
  else types.push(parser.type());
  if (parser.is('{') && parser.dictionary().length > 0)
    parser.failCustom('expected arguments without attributes', { at });
  parseTrailingLocation(parser);
}
