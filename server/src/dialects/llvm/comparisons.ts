/** `llvm.icmp` and `llvm.fcmp`. */
import { integerAttribute } from '../../ir/attributes';
import { notUnderstood } from '../../ir/problem';
import { isOfDialect, withElement } from '../../ir/type-queries';
import { I1, I64, UNKNOWN } from '../../ir/types';
import { enumAdvice, enumValue } from '../../syntax/format/enum-keywords';
import { enumNamed } from '../../syntax/format/stripped';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseAttributeOfKind } from '../common/kinds';
import { isIncompatible } from './type-queries';

export function registerComparisons(dialect: DialectBuilder): void {
  dialect.op('llvm.icmp', { parse: (parser) => parseComparison(parser, 'llvm.ICmpPredicate') });
  dialect.op('llvm.fcmp', { parse: (parser) => parseComparison(parser, 'llvm.FCmpPredicate') });
}

/** `"predicate" %a, %b {attributes} : type` */
function parseComparison(parser: OpParser, enumName: string): void {
  const predicateStart = parser.start;
  const written = parseAttributeOfKind(parser, 'string').value;
  const left = parser.operand();
  parser.expect(',');
  const right = parser.operand();
  parser.optionalAttributes();
  parser.expect(':');
  const typeStart = parser.start;
  const type = parser.type();
  const predicates = enumNamed(parser.language, enumName) ?? notUnderstood();
  const predicate =
    enumValue(predicates, written) ??
    parser.failCustom(`'${written}' is an incorrect value of the 'predicate' attribute`, {
      at: predicateStart,
      code: 'invalid-attribute',
      ...enumAdvice(predicates, written),
    });
  if (isIncompatible(type)) {
    parser.failCustom('expected LLVM dialect-compatible type', { at: typeStart, code: 'type-constraint' });
  }
  parser.addAttribute('predicate', integerAttribute(predicate, I64));
  parser.addOperandsOfType([left, right], type);
  parser.addResults([
    type.kind === 'unknown' || (isOfDialect(type) && type.name === 'llvm.vec') ? UNKNOWN : withElement(type, I1),
  ]);
}
