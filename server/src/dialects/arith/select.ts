/** `arith.select`. */
import { I1 } from '../../ir/types';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';

export function registerSelect(dialect: DialectBuilder): void {
  dialect.op('arith.select', { parse: parseSelect });
}

/** `%condition, %a, %b : type`, with the condition's type first where it is not `i1`. */
function parseSelect(parser: OpParser): void {
  const [condition, ...choices] = parser.operandList(undefined, 3);
  parser.optionalAttributes();
  const first = parser.colonType();
  const second = parser.accept(',') ? parser.type() : undefined;
  parser.addOperand(condition, second ? first : I1);
  parser.addOperandsOfType(choices, second ?? first);
  parser.addResults([second ?? first]);
}
