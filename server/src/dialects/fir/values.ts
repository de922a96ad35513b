/** The ops that make or compare plain values: strings, arrays, type descriptors and complex numbers. */
import { elementsOf, integerOf, integersOf } from '../../ir/attribute-queries';
import { elementsAttribute, integerAttribute, typeAttribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import { isOpaque } from '../../ir/type-queries';
import { I1, I64, INDEX, tensorType, UNKNOWN } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import { enumNamed } from '../../syntax/format/stripped';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { expectType, parseAttributeOfKind, typed, typeNamed } from './rules';
import { elementOf, hasDynamicSize, isCharacter, isFir, kindOf } from './type-queries';
import { characterType, wrapperType } from './types';

export function registerValues(dialect: DialectBuilder): void {
  dialect.op('fir.string_lit', { parse: parseString, verify: verifyString });
  dialect.op('fir.cmpc', { parse: parseComparison });
  dialect.op('fir.insert_on_range', { verify: typed(verifyRange) });
  dialect.directive('CustomRangeSubscript', parseRange);
  dialect.op('fir.type_desc', {
    parse(parser) {
      const type = parser.type();
      parser.addAttribute('in_type', typeAttribute(type));
      parser.addResults([wrapperType('fir.tdesc', type)]);
    },
    verify: typed((verifier, op) => {
      const { type } = op.results[0];
      if (!isFir(type, 'fir.tdesc')) verifier.fail('must be !fir.tdesc type');
      expectType(verifier, typeNamed(op, 'in_type'), elementOf(type), 'wrapped type mismatched');
    }),
  });
}

/** `"text"(size) : !fir.char<kind>`. Wide characters come as a list of numbers. */
function parseString(parser: OpParser): void {
  const value = parser.attribute();
  if (value.kind === 'opaque-attr') notUnderstood();
  if (!['string', 'elements', 'array'].includes(value.kind)) parser.failCustom('found an invalid constant');
  parser.addAttribute(value.kind === 'string' ? 'value' : 'xlist', value);
  parser.expect('(');
  const size = parseAttributeOfKind(parser, 'integer-attr');
  parser.addAttribute('size', size);
  parser.expect(')');
  const at = parser.start;
  const type = parser.colonType();
  if (!isCharacter(type) && !isOpaque(type)) parser.failCustom('must have character type', { at });
  parser.addResults([isOpaque(type) ? UNKNOWN : characterType(kindOf(type) ?? 1, Number(size.value))]);
}

function verifyString(verifier: Verifier): void {
  const { op } = verifier;
  if ((integerOf(op.attribute('size')) ?? 0) < 0) verifier.fail('size must be non-negative');
  const list = op.attribute('xlist');
  if (!list || list.kind === 'elements' || list.kind === 'opaque-attr') return;
  const values = elementsOf(list) ?? verifier.fail('has unexpected attribute');
  if (values.some(({ kind }) => kind !== 'integer-attr')) verifier.fail('values in initializer must be integers');
}

/** `"oeq", %a, %b : type` */
function parseComparison(parser: OpParser): void {
  const at = parser.start;
  const name = parser.attribute();
  parser.expect(',');
  const uses = parser.operandList(undefined, 2);
  parser.optionalAttributes();
  parser.addOperandsOfType(uses, parser.colonType());
  if (name.kind !== 'string')
    parser.failCustom('expected string comparison predicate attribute', { at: parser.nameStart });
  const { cases } = enumNamed(parser.language, 'arith.CmpFPredicate') ?? notUnderstood();
  const predicate = cases.find(({ keyword }) => keyword === name.value);
  if (!predicate) parser.failCustom(`unknown comparison predicate "${name.value}"`, { at, code: 'invalid-attribute' });
  parser.addAttribute('predicate', integerAttribute(predicate.value, I64));
  parser.addResults([I1]);
}

/** `from (0, 0) to (3, 4)`, kept as a pair of bounds for each dimension. */
function parseRange(parser: OpParser, range: Slot): void {
  const [lower, upper] = ['from', 'to'].map((keyword) => {
    parser.expectKeyword(keyword);
    return parser.delimited('(', () => parser.integer());
  });
  const bounds = lower.slice(0, upper.length).flatMap((bound, index) => [bound, upper[index]]);
  range.attribute = elementsAttribute('dense', tensorType([bounds.length], INDEX), `[${bounds.join(', ')}]`, bounds);
}

function verifyRange(verifier: Verifier, op: Operation): void {
  if (hasDynamicSize(op.operands[0].type)) verifier.fail('must have constant shape and size');
  const bounds = integersOf(op.attribute('coor')) ?? notUnderstood();
  if (bounds.length === 0 || bounds.length % 2 !== 0) verifier.fail('has uneven number of values in ranges');
  // The last dimension is the most significant, so the last pair that differs decides.
  let isDecided = false;
  for (let end = bounds.length; end > 0; end -= 2) {
    const [lower, upper] = bounds.slice(end - 2, end);
    if (lower < 0 || upper < 0) verifier.fail('negative range bound');
    if (!isDecided && lower > upper) verifier.fail('empty range');
    isDecided ||= lower < upper;
  }
}
