/** `vector.multi_reduction` and `vector.scan` from when their `<add>` had no definition in the tables. */
import { stringAttribute } from '../../ir/attributes';
import type { Use } from '../../ir/value';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';

export function registerBareKinds(dialect: DialectBuilder): void {
  dialect.op('vector.multi_reduction', { parse: parseMultiReduction });
  dialect.op('vector.scan', { parse: parseScan });
}

/** `<add>, %source, %accumulator {attributes} [1] : type to type`; the accumulator came later. */
function parseMultiReduction(parser: OpParser): void {
  const [source, accumulator] = parseHead(parser, parser.draft.op.definition?.declares('acc') ? 2 : 1);
  parser.addAttribute('reduction_dims', parser.attribute());
  parser.addOperand(source, parser.colonType());
  parser.expectKeyword('to');
  const result = parser.type();
  if (accumulator) parser.addOperand(accumulator, result);
  parser.addResults([result]);
}

/** `<add>, %source, %initial {attributes} : type, type` */
function parseScan(parser: OpParser): void {
  const operands = parseHead(parser, 2);
  parser.expect(':');
  const types = parser.typeList();
  parser.addOperands(operands, types, parser.nameStart);
  parser.addResults(types);
}

function parseHead(parser: OpParser, operandCount: number): Use[] {
  if (parser.accept('<')) {
    parser.addAttribute('kind', stringAttribute(parser.keyword()));
    parser.expect('>');
  } else {
    parser.addAttribute('kind', parser.attribute());
  }
  const operands = Array.from({ length: operandCount }, () => {
    parser.expect(',');
    return parser.operand();
  });
  parser.optionalAttributes();
  return operands;
}
