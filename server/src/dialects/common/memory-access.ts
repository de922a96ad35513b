/** Syntax that the memref, affine and vector ops share for accessing memory. */
import { FALSE, TRUE } from '../../ir/attributes';
import { I32, INDEX, type Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { OpParser } from '../../syntax/op-parser';
import { parseAttributeOfKind } from './kinds';

/** `%base[indices]`. */
export interface Access {
  readonly base: Use;
  readonly indices: readonly Use[];
}

export function parseAccess(parser: OpParser): Access {
  return { base: parser.operand(), indices: parser.operandList('[') };
}

export function addAccess(parser: OpParser, { base, indices }: Access, type: Type): void {
  parser.addOperand(base, type);
  parser.addOperandsOfType(indices, INDEX);
}

/** Reads `, %a, %b...` where a comma follows. */
export const parseTrailingOperands = (parser: OpParser): Use[] => (parser.accept(',') ? parser.operandList() : []);

/** Reads the optional `, %stride, %elementsPerStride` of a DMA. */
export function parseDmaStride(parser: OpParser): Use[] {
  const operands = parseTrailingOperands(parser);
  if (operands.length !== 0 && operands.length !== 2) {
    parser.failCustom('expected two stride related operands', { at: parser.nameStart });
  }
  return operands;
}

/** Reads a prefetch's `, read, locality<3>, data`. */
export function parsePrefetchHints(parser: OpParser): void {
  parser.expect(',');
  const access = parseChoice(parser, 'rw specifier', ['read', 'write']);
  parser.addAttribute('isWrite', access === 'write' ? TRUE : FALSE);
  parser.expect(',');
  parser.expectKeyword('locality');
  parser.expect('<');
  parser.addAttribute('localityHint', parseAttributeOfKind(parser, 'integer-attr', I32));
  parser.expect('>');
  parser.expect(',');
  const cache = parseChoice(parser, 'cache type', ['data', 'instr']);
  parser.addAttribute('isDataCache', cache === 'data' ? TRUE : FALSE);
}

function parseChoice(parser: OpParser, subject: string, choices: readonly [string, string]): string {
  const choice = parser.optionalKeyword(choices);
  if (choice) return choice;
  parser.keyword();
  return parser.failCustom(`${subject} has to be '${choices[0]}' or '${choices[1]}'`, { at: parser.nameStart });
}
