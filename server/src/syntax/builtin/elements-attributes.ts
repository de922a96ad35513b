/** Attributes that hold many numbers: `dense`, `sparse`, `dense_resource` and `array`. */
import { type Attribute, denseArrayAttribute, elementsAttribute } from '../../ir/attributes';
import { printSize, quoteType } from '../../ir/print';
import { bitWidth, elementCount, isInteger, isOpaque, isShaped } from '../../ir/type-queries';
import { DYNAMIC, I64, type Type, tensorType } from '../../ir/types';
import { implementsInterface } from '../../ods/interfaces';
import type { Parser } from '../parser';
import { currentValue, ElementLiteral, isBoolean, sameShape } from './element-literal';
import { parseResourceKey } from './metadata';
import { hexByteCount, integerValue, isNumber, rejectAttribute } from './numbers';

const MOST_VALUES_KEPT = 1024;
const LONGEST_TEXT_KEPT = 200;

/** A shaped type with a static shape, taken apart. */
interface StaticType {
  readonly type: Type;
  readonly shape: readonly number[];
  readonly element: Type;
}

export function parseDense(parser: Parser, givenType: Type | undefined): Attribute {
  const at = parser.start;
  parser.advance();
  parser.expect('<', "expected '<' after 'dense'");
  const literal = new ElementLiteral(parser, true);
  const text = closeLiteral(parser, literal.start);
  const type = givenType ?? parser.colonType();
  if (mayBeShaped(type)) return elementsAttribute('dense', type, text);
  const target = staticType(parser, type, at);
  checkLiteral(parser, literal, target, at);
  return elementsAttribute('dense', type, text, keptValues(literal, target.element));
}

export function parseSparse(parser: Parser, givenType: Type | undefined): Attribute {
  const at = parser.start;
  parser.advance();
  parser.expect('<', "Expected '<' after 'sparse'");
  const indices = new ElementLiteral(parser, true);
  const isEmpty = parser.start === indices.start;
  if (!isEmpty) parser.expect(',');
  const values = new ElementLiteral(parser, isEmpty);
  const text = closeLiteral(parser, indices.start);
  const type = givenType ?? parser.colonType();
  const target = mayBeShaped(type) ? undefined : staticType(parser, type, at);
  if (target && !isEmpty) checkSparse(parser, indices, values, target, at);
  return elementsAttribute('sparse', type, text);
}

export function parseDenseResource(parser: Parser, givenType: Type | undefined): Attribute {
  const { start } = parser;
  parser.advance();
  parser.expect('<', "expected '<' after 'dense_resource'");
  const key = parseResourceKey(parser, 'resource');
  parser.expect('>');
  const at = givenType ? start : parser.start;
  const type = givenType ?? parser.colonType();
  if (!isShaped(type) && !mayBeShaped(type)) rejectAttribute(parser, '`dense_resource` expected a shaped type', at);
  return elementsAttribute('resource', type, key);
}

export function parseDenseArray(parser: Parser): Attribute {
  parser.advance();
  parser.expect('<', "expected '<' after 'array'");
  const at = parser.start;
  const element = parser.type();
  if (!isNumber(element)) rejectAttribute(parser, `expected integer or float type, got: ${quoteType(element)}`, at);
  if (!isInteger(element, 1) && (bitWidth(element) ?? 64) % 8 !== 0) {
    rejectAttribute(parser, 'element type bitwidth must be a multiple of 8', at);
  }
  if (parser.accept('>')) return denseArrayAttribute(element, []);
  parser.expect(':', "expected ':' after dense array type");
  const values = parser.commaSeparated(() => parseArrayElement(parser, element));
  parser.expect('>', "expected '>' to close an array attribute");
  return denseArrayAttribute(element, values);
}

/** The rest of `[:i32 1, 2]`, after the colon. */
export function parseBracketedDenseArray(parser: Parser): Attribute {
  const at = parser.start;
  const element = parser.type();
  const isFloat = element.kind === 'float';
  if (!isFloat && element.kind !== 'integer')
    rejectAttribute(parser, `expected integer or float type, got: ${quoteType(element)}`, at);
  if (!(isFloat ? [32, 64] : [8, 16, 32, 64]).includes(element.width)) {
    rejectAttribute(
      parser,
      `expected ${isFloat ? 'f32 or f64' : 'i8, i16, i32, or i64'} but got: ${quoteType(element)}`,
      at,
    );
  }
  const values = parser.is(']') ? [] : parser.commaSeparated(() => parseArrayElement(parser, element));
  if (!parser.accept(']')) parser.fail("expected ']' to close an array attribute");
  return denseArrayAttribute(element, values);
}

/** `opaque<"dialect", "0xDEADBEEF">`: like a resource, elements whose values are not in the text. */
export function parseOpaqueElements(parser: Parser, givenType: Type | undefined): Attribute {
  const at = parser.start;
  parser.advance();
  parser.expect('<', "expected '<' after 'opaque'");
  const { start } = parser;
  const dialect = parser.optionalString() ?? parser.fail('expected dialect namespace');
  parser.expect(',');
  if (!parser.is('string')) parser.failExpected("elements hex string should start with '0x'");
  const dataStart = parser.start;
  const data = parser.take();
  const text = closeLiteral(parser, start);
  const type = givenType ?? parser.colonType();
  if (!isOpaque(type)) staticType(parser, type, at);
  if (hexByteCount(data) === undefined)
    rejectAttribute(parser, 'expected string containing hex digits starting with `0x`', dataStart);
  if (!/^([a-z_][\w$]*)?$/i.test(dialect)) rejectAttribute(parser, `invalid dialect namespace '"${dialect}"'`, at);
  return elementsAttribute('resource', type, text);
}

function parseArrayElement(parser: Parser, element: Type): number {
  const isNegative = parser.accept('-');
  if (element.kind === 'float' || isBoolean(parser)) {
    const value = currentValue(parser, isNegative, element);
    parser.advance();
    return value;
  }
  if (!parser.is('integer')) parser.fail('expected integer literal');
  const value = integerValue(parser.take(), isNegative, element);
  if (isInteger(element, 1)) rejectAttribute(parser, "expected 'true' or 'false' values for i1 type", parser.start);
  return Number(value ?? rejectAttribute(parser, 'integer constant out of range', parser.start));
}

/** Consumes the `>` after a literal, and gives the literal's text. */
function closeLiteral(parser: Parser, start: number): string {
  const end = Math.max(start, parser.previousEnd);
  parser.expect('>');
  return end - start > LONGEST_TEXT_KEPT
    ? `${parser.source(start, start + LONGEST_TEXT_KEPT)}...`
    : parser.source(start, end);
}

/** A dialect's type may have a shape that only C++ knows. */
const mayBeShaped = (type: Type): boolean => isOpaque(type) || implementsInterface(type, 'ShapedType') === undefined;

function staticType(parser: Parser, type: Type, at: number): StaticType {
  if (!isShaped(type)) rejectAttribute(parser, 'elements literal must be a shaped type', at);
  const { shape, element } = type;
  if (!shape || shape.includes(DYNAMIC)) rejectAttribute(parser, 'elements literal type must have static shape', at);
  return { type, shape, element };
}

function checkLiteral(parser: Parser, literal: ElementLiteral, target: StaticType, at: number): void {
  const { type, shape, element } = target;
  if (literal.onlyString && (isNumber(element) || element.kind === 'complex')) {
    checkHex(parser, literal.onlyString, literal.start, target, at);
    return;
  }
  const isSplat = literal.shape.length === 0;
  if (!isSplat && !sameShape(literal.shape, shape)) {
    const message = `inferred shape of elements literal (${printShape(literal.shape)}) does not match type (${printShape(shape)})`;
    rejectAttribute(parser, message, at);
  }
  const count = elementCount(shape);
  if (literal.count === 0 && count > 0) {
    rejectAttribute(parser, `parsed zero elements, but type (${quoteType(type)}) expected at least 1`, at);
  }
  const expected = isSplat ? 2 : 2 * count;
  const { checksElementForms } = parser.language.conventions;
  if (checksElementForms && element.kind === 'complex' && count > 0 && literal.count !== expected) {
    const subject = quoteType(isSplat ? element : type);
    rejectAttribute(
      parser,
      `parsed ${literal.count} elements, but type (${subject}) expected ${expected} elements`,
      at,
    );
  }
  if (!checksElementForms && !isNumber(element) && element.kind !== 'complex') return;
  literal.check(element.kind === 'complex' ? element.element : element, at);
}

function checkHex(
  parser: Parser,
  token: string,
  tokenStart: number,
  { type, shape, element }: StaticType,
  at: number,
): void {
  const bytes = hexByteCount(token);
  if (bytes === undefined)
    rejectAttribute(parser, 'expected string containing hex digits starting with `0x`', tokenStart);
  const count = elementCount(shape);
  const isPacked = isInteger(element, 1);
  const size = storageBytes(element);
  const expected = isPacked ? Math.ceil(count / 8) : size * count;
  const isSplat = isPacked ? /^"0x(00|ff)"$/i.test(token) : bytes === size;
  if (bytes !== expected && !isSplat && element.exact) {
    const message = `elements hex data size is invalid for provided type: ${quoteType(type)}`;
    rejectAttribute(parser, message, at, `The type takes ${expected} bytes, and the data has ${bytes}.`);
  }
}

const storageBytes = (type: Type): number =>
  type.kind === 'complex' ? 2 * storageBytes(type.element) : Math.ceil((bitWidth(type) ?? 64) / 8);

/** The numbers of a short literal; only one where all are equal, since that is the same attribute as a splat. */
function keptValues(literal: ElementLiteral, element: Type): number[] | undefined {
  if (!isNumber(element) || literal.onlyString || literal.count > MOST_VALUES_KEPT) return undefined;
  const values: number[] = [];
  literal.forEachValue(element, (value) => values.push(value));
  return values.every((value) => Object.is(value, values[0])) ? values.slice(0, 1) : values;
}

function checkSparse(
  parser: Parser,
  indices: ElementLiteral,
  values: ElementLiteral,
  target: StaticType,
  at: number,
): void {
  const { shape, element } = target;
  const rank = shape.length;
  const checkPart = (literal: ElementLiteral, splatShape: number[], partElement: Type): readonly number[] => {
    const partShape = literal.shape.length > 0 ? literal.shape : splatShape;
    const part = { type: tensorType(partShape, partElement), shape: partShape, element: partElement };
    checkLiteral(parser, literal, part, literal.start);
    return partShape;
  };
  const indicesShape = checkPart(indices, [1, rank], I64);
  const valuesShape = checkPart(values, [indicesShape[0]], element);
  if (valuesShape.length !== 1) rejectAttribute(parser, 'expected 1-d tensor for sparse element values', at);
  const ranksAgree = indicesShape.length === 2 ? indicesShape[1] === rank : indicesShape.length === 1 && rank === 1;
  if (!ranksAgree || indicesShape[0] !== valuesShape[0]) {
    const inferred = `inferred shape of indices literal (${printShape(indicesShape)}); inferred shape of values literal (${printShape(valuesShape)})`;
    rejectAttribute(parser, `expected shape (${printShape(shape)}); ${inferred}`, at);
  }
  if (parser.language.conventions.checksSparseIndices && rank > 0 && !indices.onlyString)
    checkSparseIndices(parser, indices, target, at);
}

function checkSparseIndices(parser: Parser, indices: ElementLiteral, { type, shape }: StaticType, at: number): void {
  const index: number[] = [];
  let number = 0;
  indices.forEachValue(I64, (value) => {
    do index.push(value);
    while (indices.shape.length === 0 && index.length < shape.length);
    if (index.length < shape.length) return;
    if (index.some((position, dimension) => position < 0 || position >= shape[dimension])) {
      const printed = index.map((position) => BigInt.asUintN(64, BigInt(position))).join(', ');
      const message = `sparse index #${number} is not contained within the value shape, with index=[${printed}], and type=${quoteType(type)}`;
      rejectAttribute(parser, message, at);
    }
    index.length = 0;
    number++;
  });
}

const printShape = (shape: readonly number[]): string => `[${shape.map(printSize).join(', ')}]`;
