/** The ops whose operands and result share one type, such as `addf`. */
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';

const NAMES = `absf addf addi and ceildivi_signed ceilf copysign divf divi_signed divi_unsigned floordivi_signed floorf
  fmaf mulf muli negf or remf remi_signed remi_unsigned shift_left shift_right_signed shift_right_unsigned subf subi
  xor`.split(/\s+/);

export function registerArithmetic(dialect: DialectBuilder): void {
  for (const name of NAMES) dialect.op(`std.${name}`, { parse: parseArithmetic });
}

/** `%a, %b : type` */
function parseArithmetic(parser: OpParser): void {
  const operands = parser.operandList();
  parser.optionalAttributes();
  const type = parser.colonType();
  parser.addOperandsOfType(operands, type);
  parser.addResults([type]);
}
