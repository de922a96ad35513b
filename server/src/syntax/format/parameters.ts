/** Reads one parameter of a dialect's type or attribute. */
import { notUnderstood } from '../../ir/problem';
import type { Parameter } from '../../ir/types';
import type { ParameterKind, ParameterSpec } from '../../ods/schema';
import { parseAffineMap } from '../builtin/affine';
import type { Parser } from '../parser';
import { enumReader } from './enum-keywords';
import { attributeReader, type Reader, readFloat, typeReader } from './readers';
import type { FormatContext } from './steps';

export function parameterReader(spec: ParameterSpec, context: FormatContext): Reader<Parameter> {
  const read = valueReader(spec.value, context);
  // Where the format names a parameter, the text may leave it out only if its C++ type is an optional.
  if (!/^(?:::)?(?:std::optional|(?:llvm::|mlir::)?Optional)</.test(spec.typeName)) return read;
  if (spec.value.kind === 'attribute') return (parser) => parser.optionalAttribute();
  return (parser) => (startsValue(parser, spec.value) ? read(parser) : undefined);
}

export function valueReader(kind: ParameterKind, context: FormatContext): Reader<Parameter> {
  switch (kind.kind) {
    case 'integer':
      return (parser) => (kind.width ? parser.integer(kind.width) : (parser.optionalBigInteger() ?? parser.integer()));
    case 'bool':
      return (parser) => parser.integer(8) !== 0;
    case 'float':
      return readFloat;
    case 'string':
      return (parser) => parser.string();
    case 'affineMap':
      return (parser) => parseAffineMap(parser);
    case 'type':
      return typeReader(kind.predicate, context);
    case 'attribute':
      return attributeReader(kind.predicate, undefined, false, context);
    case 'enum':
      return enumReader(kind.enum, kind.listsCases === true);
    case 'array': {
      const element = valueReader(kind.element, context);
      return (parser) => parser.commaSeparated(() => element(parser));
    }
    case 'custom':
      return notUnderstood;
  }
}

/** Whether a value that may be left out is there. */
export function startsValue(parser: Parser, kind: ParameterKind): boolean {
  switch (kind.kind) {
    case 'integer':
    case 'bool':
      return parser.is('integer') || parser.is('-') || parser.isKeyword('true') || parser.isKeyword('false');
    case 'string':
      return parser.is('string');
    case 'enum':
      return parser.is('identifier') || parser.is('string');
    default:
      return notUnderstood();
  }
}

/** What a parameter is where the text leaves it out. */
export const defaultOf = (spec: ParameterSpec): Parameter =>
  spec.defaultValue ?? (spec.value.kind === 'array' ? [] : undefined);

export function isDefault(spec: ParameterSpec, value: Parameter): boolean {
  return value === undefined || value === spec.defaultValue || (Array.isArray(value) && value.length === 0);
}
