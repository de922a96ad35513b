/** Dialect types and attributes where the context names them, so that `#gpu<dim x>` may be written as `x`. */

import type { Attribute } from '../../ir/attributes';
import { dialectOf } from '../../ir/dialect-name';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { isOfDialect } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { EnumSpec } from '../../ods/schema';
import type { Language } from '../language';
import type { Parser } from '../parser';

/** A `DialectSyntax` that can also read what follows a mnemonic. Names are in full. */
export interface StrippedSyntax {
  /** Undefined, having read nothing, for one that has no syntax after its mnemonic. */
  parseTypeBody(parser: Parser, name: string): Type | undefined;
  parseAttributeBody(parser: Parser, name: string, type: Type | undefined): Attribute | undefined;
  enumAttribute(name: string, keyword: string): Attribute | undefined;
  enum(name: string): EnumSpec | undefined;
}

/** Reads the attribute `name`, with or without its `#dialect.mnemonic`. */
export function parseStrippedAttribute(parser: Parser, name: string, type?: Type): Attribute {
  const body = parser.is('#name') ? undefined : syntaxOf(parser.language, name).parseAttributeBody(parser, name, type);
  return body ?? parseQualifiedAttribute(parser, name, type);
}

/** Reads the attribute `name`, written in full or through an alias. */
export function parseQualifiedAttribute(parser: Parser, name: string, type?: Type): Attribute {
  const at = parser.start;
  const attribute = parser.attribute(type);
  if ((attribute.kind === 'dialect-attr' || attribute.kind === 'opaque-attr') && attribute.name === name) {
    return attribute;
  }
  return failAttributeKind(parser, at, `#${name}`);
}

/** Reads the type `name`, with or without its `!dialect.mnemonic`. */
export function parseStrippedType(parser: Parser, name: string): Type {
  const body = parser.is('!name') ? undefined : syntaxOf(parser.language, name).parseTypeBody(parser, name);
  if (body) return body;
  const at = parser.start;
  const type = parser.type();
  return type.kind === 'unknown' || (isOfDialect(type) && type.name === name)
    ? type
    : failTypeKind(parser, at, name, type);
}

/** The attribute that wraps a case of an enum: the same object that parsing gives. */
export function enumAttribute(language: Language, name: string, keyword: string): Attribute {
  return syntaxOf(language, name).enumAttribute(name, keyword) ?? notUnderstood();
}

/** An enum such as `llvm.Linkage`; undefined where the release lacks it. */
export const enumNamed = (language: Language, name: string): EnumSpec | undefined =>
  syntaxOf(language, name).enum(name);

export function failAttributeKind(parser: Parser, at: number, expected?: string): never {
  const hint = expected && `Expected ${expected}.`;
  parser.failCustom('invalid kind of attribute specified', { at, code: 'invalid-attribute', hint });
}

/** `expected` is a name such as `builtin.memref`, where the demanded kind has one. */
export function failTypeKind(parser: Parser, at: number, expected: string | undefined, found: Type): never {
  const detail = expected ? `: expected ${expected}, but found ${quoteType(found)}` : '';
  parser.failCustom(`invalid kind of type specified${detail}`, { at, code: 'type-constraint' });
}

function syntaxOf(language: Language, name: string): StrippedSyntax {
  const dialect = language.dialect(dialectOf(name));
  return dialect && 'parseTypeBody' in dialect ? (dialect as unknown as StrippedSyntax) : notUnderstood();
}
