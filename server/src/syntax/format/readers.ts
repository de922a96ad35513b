/** Readers for a type or attribute whose kind the format demands. Ops and parameters share them. */

import { type Attribute, denseArrayAttribute } from '../../ir/attributes';
import { F64, type Type } from '../../ir/types';
import { DENSE_ARRAY_ELEMENTS } from '../../ods/evaluate-attribute';
import type { AttributePredicate, TypePredicate } from '../../ods/schema';
import { own } from '../../text/own';
import type { Parser } from '../parser';
import type { FormatContext } from './steps';
import {
  failAttributeKind,
  failTypeKind,
  parseQualifiedAttribute,
  parseStrippedAttribute,
  parseStrippedType,
} from './stripped';

export type Reader<T> = (parser: Parser) => T;

/** `kind` describes a C++ class of types. */
export function typeReader(kind: TypePredicate, context: FormatContext): Reader<Type> {
  if (kind.kind === 'any' || kind.kind === 'unknown') return (parser) => parser.type();
  const checks = (parser: Parser): boolean => parser.language.conventions.formatsCheckTypeClasses;
  if (kind.kind === 'dialectType')
    return (parser) => (checks(parser) ? parseStrippedType(parser, kind.name) : parser.type());
  const rejects = context.rejectsType(kind);
  return (parser) => {
    const at = parser.start;
    const type = parser.type();
    return rejects(type) && checks(parser) ? failTypeKind(parser, at, className(kind), type) : type;
  };
}

/** `kind` describes a C++ class of attributes. Unless `isQualified`, a short form is read where the class has one. */
export function attributeReader(
  kind: AttributePredicate,
  type: Type | undefined,
  isQualified: boolean,
  context: FormatContext,
): Reader<Attribute> {
  if (kind.kind === 'dialectAttribute') {
    const read = isQualified ? parseQualifiedAttribute : parseStrippedAttribute;
    return (parser) => read(parser, kind.name, type);
  }
  const rejects = context.rejectsAttribute(kind);
  const readInFull: Reader<Attribute> = (parser) => {
    const at = parser.start;
    const attribute = parser.attribute(type);
    return rejects(attribute) ? failAttributeKind(parser, at) : attribute;
  };
  const element = kind.kind === 'builtinAttribute' && !isQualified && DENSE_ARRAY_ELEMENTS[kind.name];
  if (!element) return readInFull;
  const readNumber = element.kind === 'integer' ? (parser: Parser): number => parser.integer(element.width) : readFloat;
  return (parser) => {
    if (parser.is('#name')) return readInFull(parser);
    return denseArrayAttribute(
      element,
      parser.delimited('[', () => readNumber(parser)),
    );
  };
}

export function readFloat(parser: Parser): number {
  const at = parser.start;
  const attribute = parser.attribute(F64);
  return attribute.kind === 'float-attr'
    ? attribute.value
    : parser.failCustom('expected floating point literal', { at });
}

const BUILTIN_CLASS_NAMES: Readonly<Record<string, string>> = {
  unrankedMemref: 'unranked_memref',
  unrankedTensor: 'unranked_tensor',
};

/** Interfaces, and classes that cover several kinds, have no name. */
function className(kind: TypePredicate): string | undefined {
  if (kind.kind === 'integer') return 'builtin.integer';
  if (kind.kind === 'and') return className(kind.of[0]);
  return kind.kind === 'builtinType' ? `builtin.${own(BUILTIN_CLASS_NAMES, kind.name) ?? kind.name}` : undefined;
}
