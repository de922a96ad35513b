/** What the families of spirv ops share: how they register, and small readers for their parsers and verifiers. */
import { integerOf } from '../../ir/attribute-queries';
import { type Attribute, symbolRefAttribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import { differ } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Verifier, Verify } from '../../semantics/verifier';
import { canonicalKeyword, enumAdvice, keywordsOf } from '../../syntax/format/enum-keywords';
import { TableSyntax } from '../../syntax/format/table-syntax';
import type { OpParser } from '../../syntax/op-parser';
import type { Parser } from '../../syntax/parser';
import type { DialectBuilder, OpHooks } from '../builder';

/** `names` are separated by spaces, and lack the `spirv.` in front. */
export interface Family {
  readonly dialect: DialectBuilder;
  op(names: string, hooks: OpHooks): void;
  /** An op's rules run in the order in which they were added. */
  rule(names: string, verify: Verify): void;
}

function syntaxOf(parser: Parser): TableSyntax {
  const syntax = parser.language.dialect('spirv');
  return syntax instanceof TableSyntax ? syntax : notUnderstood();
}

const snakeCase = (name: string): string => name.replace(/\B[A-Z]/g, '_$&').toLowerCase();

/** Reads a bare case of the enum with this C++ name. */
export function parseEnumKeyword(parser: Parser, name: string, message?: (written: string) => string): string {
  const spec = syntaxOf(parser).enum(`spirv.${name}`) ?? notUnderstood();
  const known = parser.optionalKeyword(keywordsOf(spec));
  if (known) return known;
  const at = parser.start;
  const written = parser.keyword();
  return parser.failCustom(message?.(written) ?? `invalid ${snakeCase(name)} attribute specification: ${written}`, {
    at,
    code: 'invalid-attribute',
    ...enumAdvice(spec, written),
  });
}

export function parseEnumString(parser: Parser, name: string): string {
  const spec = syntaxOf(parser).enum(`spirv.${name}`) ?? notUnderstood();
  const at = parser.start;
  const value = parser.attribute();
  if (value.kind !== 'string') parser.failCustom(`expected ${snakeCase(name)} attribute specified as string`, { at });
  return (
    canonicalKeyword(spec, value.value) ??
    parser.failCustom(`invalid ${snakeCase(name)} attribute specification: "${value.value}"`, {
      at,
      code: 'invalid-attribute',
      hint: enumAdvice(spec, value.value).hint,
    })
  );
}

export const enumAttribute = (parser: Parser, name: string, keyword: string): Attribute =>
  syntaxOf(parser).enumAttribute(`spirv.${snakeCase(name)}`, keyword) ?? notUnderstood();

/** Adds the attribute that is named after its enum. */
export function addEnum(parser: OpParser, name: string, keyword: string): void {
  parser.addAttribute(snakeCase(name), enumAttribute(parser, name, keyword));
}

export function parseSymbolReference(parser: Parser): Attribute {
  if (parser.is('@name')) return symbolRefAttribute([parser.takeSymbol(false)]);
  const at = parser.start;
  parser.attribute();
  return parser.failCustom('invalid kind of attribute specified', { at });
}

export function parenthesised<T>(parser: Parser, read: () => T): T {
  parser.expect('(');
  const value = read();
  parser.expect(')');
  return value;
}

/** The cases that are set in a bit enum; none where the attribute is absent. */
export const flagsOf = (op: Operation, name: string): string[] =>
  op.attribute(name) ? (op.enumKeyword(name) ?? notUnderstood()).split('|') : [];

/** The number in an operand that a `spirv.Constant` defines. */
export function constantOf(verifier: Verifier, use: Use): number | undefined {
  const source = verifier.definingOp(use);
  return source?.name === 'spirv.Constant' ? integerOf(source.attribute('value')) : undefined;
}

export function requireResultType(verifier: Verifier, expected: Type, message: string): void {
  const written = verifier.op.results[0].type;
  if (differ(written, expected)) verifier.fail(message, { types: { written, expected } });
}
