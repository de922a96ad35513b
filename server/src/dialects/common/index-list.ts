/** Lists that mix constants and SSA values, such as the `[0, %i]` of a subview. */
import { denseArrayAttribute } from '../../ir/attributes';
import { DYNAMIC, I64 } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { OpParser } from '../../syntax/op-parser';
import type { Delimiter } from '../../syntax/parser';
import type { DialectBuilder } from '../builder';

export interface DynamicIndexList {
  readonly operands: Use[];
  /** One for each entry: `DYNAMIC` where the entry is the next operand. */
  readonly statics: number[];
  /** One for each entry: whether it is written `[4]`. */
  readonly scalable: boolean[];
}

export function registerIndexListDirectives(dialect: DialectBuilder): void {
  dialect.directive('DynamicIndexList', (parser, values, integers, ...options) => {
    // A format asks for parentheses with a last argument that names a C++ delimiter.
    const opener = options.some(({ parameter }) => String(parameter).endsWith('Paren')) ? '(' : '[';
    const { operands, statics } = parseDynamicIndexList(parser, opener);
    values.operands = operands;
    integers.attribute = denseArrayAttribute(I64, statics);
  });
}

export function parseDynamicIndexList(parser: OpParser, opener: Delimiter = '['): DynamicIndexList {
  const operands: Use[] = [];
  const scalable: boolean[] = [];
  const entry = (): number => {
    const operand = parser.optionalOperand();
    const isScalable = parser.accept('[');
    const value = operand ? DYNAMIC : parser.integer();
    if (isScalable && !parser.accept(']')) parser.failCustom('expected SSA value or integer', { at: parser.nameStart });
    if (operand) operands.push(operand);
    scalable.push(isScalable);
    return value;
  };
  return { operands, statics: parser.delimited(opener, entry, ' in dynamic index list'), scalable };
}
