/** Readers for a type or attribute that must be of one builtin kind. */
import type { Attribute } from '../../ir/attributes';
import { notUnderstood } from '../../ir/problem';
import type { MemRefType, Type, VectorType } from '../../ir/types';
import { failAttributeKind, failTypeKind } from '../../syntax/format/stripped';
import type { Parser } from '../../syntax/parser';

const KIND_NAMES = {
  'affine-map': 'an affine_map<...>',
  'integer-set': 'an affine_set<...>',
  'integer-attr': 'an integer',
  array: 'a [...] array',
  dictionary: 'a {...} dictionary',
  string: 'a string',
  'symbol-ref': 'a @symbol',
  'type-attr': 'a type',
} as const;

type RankedMemRefType = MemRefType & { readonly shape: readonly number[] };

export const isRankedMemRef = (type: Type): type is RankedMemRefType => type.kind === 'memref' && !!type.shape;

/** Reads a type that a parser goes on to look into, and gives up where it is an alias that could not be read. */
export function parseKnownType(parser: Parser): Type {
  const type = parser.type();
  return type.kind === 'unknown' ? notUnderstood() : type;
}

/** Reads `: memref<...>`. */
export function parseColonMemRefType(parser: Parser): RankedMemRefType {
  const at = parser.start;
  parser.expect(':');
  const type = parseKnownType(parser);
  return isRankedMemRef(type) ? type : failTypeKind(parser, at, 'builtin.memref', type);
}

export function parseVectorType(parser: Parser): VectorType {
  const at = parser.start;
  const type = parseKnownType(parser);
  return type.kind === 'vector' ? type : failTypeKind(parser, at, 'builtin.vector', type);
}

export function parseAttributeOfKind<Kind extends keyof typeof KIND_NAMES>(
  parser: Parser,
  kind: Kind,
  type?: Type,
): Extract<Attribute, { kind: Kind }> {
  const at = parser.start;
  const attribute = parser.attribute(type);
  if (attribute.kind === kind) return attribute as Extract<Attribute, { kind: Kind }>;
  if (attribute.kind === 'opaque-attr') notUnderstood();
  return failAttributeKind(parser, at, KIND_NAMES[kind]);
}
