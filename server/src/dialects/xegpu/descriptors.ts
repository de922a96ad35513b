/** The types that describe a tile: `!xegpu.tensor_desc` in any memory, and `!xegpu.mem_desc` in shared memory. */
import { booleanOf, integerOf, keywordOf } from '../../ir/attribute-queries';
import { type Attribute, dialectAttribute, dictionaryAttribute } from '../../ir/attributes';
import { printAttribute, printType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { bitWidth } from '../../ir/type-queries';
import { type DialectType, DYNAMIC, dialectType, type Type } from '../../ir/types';
import { parseDimensionList } from '../../syntax/builtin/types';
import type { Parser } from '../../syntax/parser';
import type { DialectBuilder } from '../builder';
import type { Shape } from '../common/shaped';
import { isDistributable, layoutOf, layoutRank, parameterOf } from './layouts';

/** The parameters of either type, with defaults filled in, so that two spellings give one type. */
export type Descriptor = {
  readonly shape: Shape;
  readonly elementType: Type;
  readonly layout: Attribute | undefined;
  readonly isScattered?: boolean;
  readonly memorySpace?: number;
  readonly checksBounds?: boolean;
  readonly arrayLength: number;
  readonly chunkSize: number;
};

export const SHARED_SPACE = 3;
/** Narrower elements are packed into words of this many bits. */
export const WORD_BITS = 32;
const TENSOR_DESC = 'xegpu.tensor_desc';
const SCATTER = 'xegpu.scatter_tdesc_attr';
const ENCODINGS = ['xegpu.block_tdesc_attr', SCATTER];

export const descriptorOf = ({ type }: { readonly type: Type }): Descriptor =>
  type.kind === 'dialect-type' ? (type.parameters as Descriptor) : notUnderstood();

export function registerDescriptors(dialect: DialectBuilder): void {
  for (const name of [...ENCODINGS, 'xegpu.memory_space', 'xegpu.cache_hint']) dialect.attribute(name, {});
  dialect.attribute(SCATTER, {
    verify: (encoding) =>
      (integerOf(parameterOf(encoding, 'chunk_size')) ?? 1) > 0 ? undefined : 'invalid chunk size',
  });
  dialect.type(TENSOR_DESC, { parse: parseTensorDescriptor, verify: verifyTensorDescriptor });
  dialect.releases(22).type('xegpu.mem_desc', { parse: parseMemoryDescriptor });
  dialect.releases(22).attribute('xegpu.mem_layout', { parse: parseMemoryLayout });
}

function parseTensorDescriptor(parser: Parser): Type | undefined {
  parser.expect('<');
  const shape = parseDimensionList(parser);
  const elementType = parser.type();
  let encoding: Attribute | undefined;
  let layout: Attribute | undefined;
  while (parser.accept(',')) {
    const at = parser.start;
    const attribute = parser.attribute();
    const name = 'name' in attribute ? attribute.name : '';
    if (name === 'xegpu.layout') layout = attribute;
    else if (ENCODINGS.includes(name)) encoding = attribute;
    else if (attribute.kind === 'dialect-attr' || attribute.exact)
      parser.fail('expected #xegpu.layout, #xegpu.block_tdesc_attr or #xegpu.scatter_tdesc_attr', { at });
    else return undefined;
  }
  parser.expect('>');
  if (encoding && encoding.kind !== 'dialect-attr') return undefined;
  const descriptor: Descriptor = {
    shape,
    elementType,
    layout,
    isScattered: encoding?.name === SCATTER,
    memorySpace: keywordOf(parameterOf(encoding, 'memory_space')) === 'slm' ? SHARED_SPACE : 0,
    checksBounds: booleanOf(parameterOf(encoding, 'boundary_check')) ?? true,
    arrayLength: integerOf(parameterOf(encoding, 'array_length')) ?? 1,
    chunkSize: integerOf(parameterOf(encoding, 'chunk_size')) ?? 1,
  };
  const { isScattered, memorySpace, checksBounds, arrayLength } = descriptor;
  const isPlain = !isScattered && !memorySpace && checksBounds && arrayLength === 1;
  return descriptorType(TENSOR_DESC, descriptor, isPlain ? undefined : encoding);
}

function parseMemoryDescriptor(parser: Parser): Type {
  parser.expect('<');
  const shape = parseDimensionList(parser, false);
  const elementType = parser.type();
  const at = parser.start;
  const layout = parser.accept(',') ? parser.attribute() : undefined;
  if (layout?.exact && !('name' in layout && layout.name === 'xegpu.mem_layout'))
    parser.fail('invalid kind of attribute specified', { at });
  parser.expect('>');
  return descriptorType('xegpu.mem_desc', { shape, elementType, layout, arrayLength: 1, chunkSize: 1 });
}

/** Inside these attributes, a list goes without its type. */
const printOption = (attribute: Attribute): string => printAttribute(attribute).replace(/array<i32: ([^>]*)>/g, '[$1]');

function descriptorType(name: string, descriptor: Descriptor, encoding?: Attribute): Type {
  const sizes = descriptor.shape.map((size) => `${size === DYNAMIC ? '?' : size}x`).join('');
  const options = [encoding, descriptor.layout].map((each) => (each ? `, ${printOption(each)}` : '')).join('');
  return dialectType(name, descriptor, `!${name}<${sizes}${printType(descriptor.elementType)}${options}>`);
}

function parseMemoryLayout(parser: Parser): Attribute {
  const at = parser.start;
  const values = new Map<string, Attribute>();
  parser.expect('<');
  parser.commaSeparated(() => {
    const name = parser.keyword();
    if (values.has(name)) parser.fail(`duplicate key '${name} in mem layout attribute`, { at });
    parser.expect('=');
    values.set(name, parser.attribute());
  });
  parser.expect('>');
  const entries = [...values].sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, value]) => ({ name, value }));
  const text = entries.map(({ name, value }) => `${name} = ${printAttribute(value)}`).join(', ');
  return dialectAttribute('xegpu.mem_layout', { attrs: dictionaryAttribute(entries) }, `#xegpu.mem_layout<${text}>`);
}

function verifyTensorDescriptor(type: DialectType): string | undefined {
  const { shape, elementType, isScattered, memorySpace, chunkSize, layout: written } = descriptorOf({ type });
  if (shape.length === 0) return 'expected non-zero rank tensor';
  if (!isScattered && shape.length > 1 && memorySpace) return 'SLM is only supported for 1D block tensor';
  const perWord = Math.floor(WORD_BITS / (bitWidth(elementType) || WORD_BITS)) || 1;
  if (chunkSize > 1) {
    if (shape.length === 1) return 'expected non-contiguous elements for 1D tensor';
    if (shape.at(-1) !== chunkSize) return 'expected last dim of tensor to match chunk size';
    if (chunkSize % perWord) return `expected last dim of tensor to be a multiple of ${perWord}`;
  }
  const layout = layoutOf(written);
  if (!written || !layout) return undefined;
  if (layoutRank(layout) !== shape.length) return 'expected layout rank to match tensor rank';
  if (chunkSize > 1 && (layout.lane_data?.at(-1) ?? 0) % perWord)
    return `expected last dim of lane_data to be a multiple of: ${perWord}`;
  return isDistributable(shape, layout)
    ? undefined
    : `cannot distribute [${shape.join(', ')}] using ${printOption(written)}`;
}
