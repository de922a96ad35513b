/** Lists that mix constants and SSA values, such as the `[0, %i]` of a subview. */

import { arrayAttribute, denseArrayAttribute, integerAttribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { DYNAMIC, I64 } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Directive } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { Delimiter } from '../../syntax/parser';
import type { DialectBuilder } from '../builder';
import { integerList } from './shaped';

export interface DynamicIndexList {
  readonly operands: Use[];
  /** One for each entry: `DYNAMIC` where the entry is the next operand. */
  readonly statics: number[];
  /** One for each entry: whether it is written `[4]`. */
  readonly scalable: boolean[];
}

/** What stood for a dynamic size, though not for an offset or a stride, while the lists were arrays of attributes. */
const DYNAMIC_SIZE_IN_ARRAY = -1;

export function registerIndexListDirectives(dialect: DialectBuilder): void {
  dialect.directive('OperandsOrIntegersSizesList', arrayListDirective(DYNAMIC_SIZE_IN_ARRAY));
  dialect.directive('OperandsOrIntegersOffsetsOrStridesList', arrayListDirective(DYNAMIC));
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

/** The constants of a list of sizes, with `DYNAMIC` for each operand. */
export function sizeList(op: Operation, name: string): readonly number[] {
  const sizes = integerList(op, name);
  if (op.attribute(name)?.kind !== 'array') return sizes;
  return sizes.map((size) => (size === DYNAMIC_SIZE_IN_ARRAY ? DYNAMIC : size));
}

function arrayListDirective(dynamic: number): Directive {
  return (parser, values, integers) => {
    const { operands, statics } = parseDynamicIndexList(parser);
    values.operands = operands;
    integers.attribute = arrayAttribute(
      statics.map((value) => integerAttribute(BigInt(value === DYNAMIC ? dynamic : value), I64)),
    );
  };
}
