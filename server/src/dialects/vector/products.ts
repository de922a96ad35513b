/** Contractions and outer products. */

import { stringOf } from '../../ir/attribute-queries';
import { type Attribute, arrayAttribute, dialectAttribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { printAttribute } from '../../ir/print';
import { withElement } from '../../ir/type-queries';
import type { VectorType } from '../../ir/types';
import { I1, vectorType } from '../../ir/types';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseAttributeOfKind, parseKnownType } from '../common/kinds';
import { parseTrailingOperands } from '../common/memory-access';
import { verifyContraction, verifyOuterProduct } from './product-rules';

const ITERATOR_TYPES = ['parallel', 'reduction'];

export function registerProducts(dialect: DialectBuilder): void {
  dialect.op('vector.contract', { parse: parseContraction });
  dialect.op('vector.outerproduct', { parse: parseOuterProduct, inferredTypes: inferOuterProduct });
  dialect.releases(17).op('vector.contract', { verify: verifyContraction });
  dialect.releases(17).op('vector.outerproduct', { verify: verifyOuterProduct });
}

function parseContraction(parser: OpParser): void {
  const at = parser.start;
  const traits = parseAttributeOfKind(parser, 'dictionary');
  const left = parser.operand();
  parser.expect(',');
  const right = parser.operand();
  parser.expect(',');
  const accumulator = parser.operand();
  const masks = parseTrailingOperands(parser);
  parser.optionalAttributes();
  parser.expect(':');
  const types = parser.typeList();
  if (types.length < 2) parser.failExpected("expected ','", { hint: 'Give the types of both factors.' });
  parser.expectKeyword('into');
  const result = parser.type();
  parser.addOperands([left, right, accumulator], [types[0], types[1], result], at);
  parser.addResults([result]);
  for (const { name, value } of traits.entries) parser.addAttribute(name, value);
  convertIteratorTypes(parser, at);
  if (masks.length === 0) return;
  if (masks.length !== 2)
    parser.failCustom('expected zero or exactly 2 vector mask operands', { at: parser.nameStart });
  parser.addOperands(masks, [withElement(types[0], I1), withElement(types[1], I1)], at);
}

/** The custom form spells iterator types as strings, and the op stores them as enum attributes. */
function convertIteratorTypes(parser: OpParser, at: number): void {
  const { attributes } = parser.draft;
  const index = attributes.findIndex(({ name }) => name === 'iterator_types');
  const written = attributes[index]?.value;
  if (written?.kind !== 'array') parser.failCustom('expected "iterator_types" array attribute', { at });
  const converted = written.elements.map((element): Attribute => {
    const value = stringOf(element) ?? printAttribute(element);
    if (!ITERATOR_TYPES.includes(value)) {
      parser.failCustom(`unexpected iterator_type (${value})`, { at, hint: 'Write "parallel" or "reduction".' });
    }
    return dialectAttribute('vector.iterator_type', { value }, `#vector.iterator_type<${value}>`);
  });
  attributes[index] = { name: 'iterator_types', value: arrayAttribute(converted) };
}

const outerProduct = (factors: readonly VectorType[]): VectorType =>
  vectorType(
    factors.map(({ shape }) => shape[0]),
    factors[0].element,
    factors.map(({ scalable }) => scalable[0]),
  );

function inferOuterProduct(op: Operation): VectorType[] | undefined {
  const factors = op.operands.slice(0, 2).flatMap(({ type }) => (type.kind === 'vector' ? [type] : []));
  return factors.length > 0 && factors.every(({ shape }) => shape.length === 1) ? [outerProduct(factors)] : undefined;
}

function parseOuterProduct(parser: OpParser): void {
  const at = parser.nameStart;
  const operands = parser.operandList();
  parser.optionalAttributes();
  parser.expect(':');
  const left = parseKnownType(parser);
  parser.expect(',');
  const right = parseKnownType(parser);
  if (operands.length < 2) parser.failCustom('expected at least 2 operands', { at });
  if (left.kind !== 'vector') parser.failCustom('expected vector type for operand #1', { at });
  // With a scalar on the right, the op scales the vector on the left.
  const factors = right.kind === 'vector' ? [left, right] : [left];
  const scalarAt = factors.findIndex(({ shape }) => shape.length === 0);
  if (scalarAt >= 0) parser.failCustom(`expected 1-d vector for operand #${scalarAt + 1}`, { at });
  const result = outerProduct(factors);
  parser.addOperand(operands[0], left);
  parser.addOperand(operands[1], right);
  if (operands.length > 2) parser.addOperand(operands[2], result);
  parser.addResults([result]);
}
