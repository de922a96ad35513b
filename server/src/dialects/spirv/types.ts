/** The syntax of SPIR-V's types, which only C++ defines. */
import { printAttribute, printSize, printType, quoteType } from '../../ir/print';
import { isDialectType, isOfDialect, isOpaque } from '../../ir/type-queries';
import { DYNAMIC, dialectType, opaqueType, type Parameters, type Type } from '../../ir/types';
import { parseDimensionList } from '../../syntax/builtin/types';
import type { Parser } from '../../syntax/parser';
import type { DialectBuilder } from '../builder';
import { parseEnumKeyword } from './rules';
import { componentCount, partsOf, pointerType } from './type-queries';

export function registerTypes(dialect: DialectBuilder): void {
  const bodies: Record<string, (parser: Parser) => Type | undefined> = {
    array: parseArray,
    rtarray: (parser) => withStride(parser, 'rtarray', '', parseElement(parser), {}),
    ptr: parsePointer,
    matrix: parseMatrix,
    coopmatrix: parseCooperativeMatrix,
    image: parseImage,
    sampled_image: parseSampledImage,
    struct: parseStruct,
    'arm.tensor': parseTensor,
  };
  for (const [mnemonic, parseBody] of Object.entries(bodies)) {
    dialect.type(`spirv.${mnemonic}`, {
      parse(parser) {
        parser.expect('<');
        const type = parseBody(parser);
        if (type) parser.expect('>');
        return type;
      },
    });
  }
  dialect.lacks('!spirv.ptr', 'a vector inside a SPIR-V type has at most 4 elements');
}

const build = (mnemonic: string, parameters: Parameters, body: string): Type =>
  dialectType(`spirv.${mnemonic}`, parameters, `!spirv.${mnemonic}<${body}>`);

function reject(parser: Parser, message: string, at: number): never {
  return parser.fail(message, { at, code: 'invalid-type' });
}

function parseElement(parser: Parser): Type {
  const at = parser.start;
  const type = parser.type();
  if (type.kind === 'integer') {
    if ([1, 8, 16, 32, 64].includes(type.width)) return type;
    reject(parser, `only 1/8/16/32/64-bit integer type allowed but found ${quoteType(type)}`, at);
  }
  if (type.kind === 'vector') {
    if (type.shape.length === 1) return type;
    reject(parser, `only 1-D vector allowed but found ${quoteType(type)}`, at);
  }
  if (type.kind === 'float' || isOpaque(type) || (isOfDialect(type) && type.name.startsWith('spirv.'))) return type;
  return reject(parser, `cannot use ${quoteType(type)} to compose SPIR-V types`, at);
}

function parseSizes(parser: Parser, count: number, message: string): number[] {
  const at = parser.start;
  const sizes = parseDimensionList(parser, false);
  return sizes.length === count ? sizes : reject(parser, message, at);
}

function parseArray(parser: Parser): Type {
  const at = parser.start;
  const [count] = parseSizes(parser, 1, 'expected single integer for array element count');
  if (count === 0) reject(parser, 'expected array length greater than 0', at);
  return withStride(parser, 'array', `${count} x `, parseElement(parser), { count });
}

function withStride(parser: Parser, mnemonic: string, prefix: string, elementType: Type, rest: Parameters): Type {
  let stride = 0;
  if (parser.accept(',')) {
    parser.expectKeyword('stride');
    parser.expect('=');
    const at = parser.start;
    stride = parser.integer(32);
    if (stride === 0) reject(parser, 'ArrayStride must be greater than zero', at);
  }
  const body = `${prefix}${printType(elementType)}${stride ? `, stride=${stride}` : ''}`;
  return build(mnemonic, { elementType, stride, ...rest }, body);
}

function parsePointer(parser: Parser): Type {
  const pointee = parseElement(parser);
  parser.expect(',');
  const storageClass = parseEnumKeyword(parser, 'StorageClass', (written) => `unknown storage class: ${written}`);
  return pointerType(pointee, storageClass);
}

function parseMatrix(parser: Parser): Type | undefined {
  const at = parser.start;
  const [count] = parseSizes(parser, 1, 'expected single unsigned integer for number of columns');
  if (count < 2 || count > 4) reject(parser, 'matrix is expected to have 2, 3, or 4 columns', at);
  const column = parser.type();
  if (column.kind === 'unknown') return undefined;
  if (column.kind !== 'vector')
    reject(parser, `matrix must be composed using vector type, got ${quoteType(column)}`, at);
  if (column.shape.length !== 1) reject(parser, `only 1-D vector allowed but found ${quoteType(column)}`, at);
  const rows = componentCount(column);
  if (rows < 2 || rows > 4) {
    const limits = 'less than or equal to 4 and greater than or equal 2';
    reject(parser, `matrix columns size has to be ${limits}, but found ${rows}`, at);
  }
  if (column.element.kind !== 'float' && !isOpaque(column.element)) {
    reject(parser, `matrix columns' elements must be of Float type, got ${quoteType(column.element)}`, at);
  }
  return build('matrix', { elementType: column.element, column, count }, `${count} x ${printType(column)}`);
}

function parseCooperativeMatrix(parser: Parser): Type {
  const [rows, columns] = parseSizes(parser, 2, 'expected row and column count');
  const elementType = parseElement(parser);
  const [scope, use] = Object.entries({ Scope: 'scope', CooperativeMatrixUseKHR: 'use' }).map(([name, noun]) => {
    parser.expect(',');
    return parseEnumKeyword(parser, name, (written) => `invalid ${noun} <id> attribute specification: ${written}`);
  });
  const body = `${rows}x${columns}x${printType(elementType)}, ${scope}, ${use}`;
  return build('coopmatrix', { elementType, rows, columns, scope, use }, body);
}

const parseCase = (parser: Parser, name: string): string =>
  parseEnumKeyword(parser, name, (written) => `unknown attribute: '${written}'`);

function parseImage(parser: Parser): Type {
  const elementType = parser.isKeyword('none') ? parser.type() : parseElement(parser);
  const enums = [
    'Dim',
    'ImageDepthInfo',
    'ImageArrayedInfo',
    'ImageSamplingInfo',
    'ImageSamplerUseInfo',
    'ImageFormat',
  ];
  const cases = enums.map((name) => {
    parser.expect(',');
    return parseCase(parser, name);
  });
  const [dim, depth, arrayed, sampling, samplerUse, format] = cases;
  const body = [printType(elementType), ...cases].join(', ');
  return build('image', { elementType, dim, depth, arrayed, sampling, samplerUse, format }, body);
}

function parseSampledImage(parser: Parser): Type | undefined {
  const at = parser.start;
  const type = parser.type();
  if (isOpaque(type)) return undefined;
  if (!isDialectType(type, 'spirv.image')) {
    reject(parser, `sampled image must be composed using image type, got ${quoteType(type)}`, at);
  }
  const { dim } = partsOf('image', { type });
  if (dim === 'SubpassData' || dim === 'Buffer') {
    reject(parser, `sampled image Dim must not be SubpassData or Buffer, got ${dim}`, at);
  }
  return build('sampled_image', { elementType: type }, printType(type));
}

/** It stays opaque, since it is a shaped type only in C++. */
function parseTensor(parser: Parser): Type | undefined {
  if (parser.is('*')) return undefined;
  const at = parser.start;
  const sizes = parseDimensionList(parser);
  if (sizes.length === 0) reject(parser, 'arm.tensors do not support rank zero', at);
  if (sizes.includes(0)) reject(parser, 'arm.tensors do not support zero dimensions', at);
  if (sizes.includes(DYNAMIC) && sizes.some((size) => size !== DYNAMIC)) {
    reject(parser, 'arm.tensor shape dimensions must be either fully dynamic or completed shaped', at);
  }
  const element = parseElement(parser);
  const text = `!spirv.arm.tensor<${[...sizes.map(printSize), printType(element)].join('x')}>`;
  return opaqueType('spirv.arm.tensor', text, element.exact);
}

/** The names of the structs whose members are being read. */
const enclosingStructs: string[] = [];

function parseStruct(parser: Parser): Type {
  const at = parser.start;
  const name = parser.optionalKeyword();
  if (name === undefined) return parseStructBody(parser, '');
  const isEnclosing = enclosingStructs.includes(name);
  if (parser.is('>')) {
    if (!isEnclosing) reject(parser, 'recursive struct reference not nested in struct definition', at);
    return opaqueType('spirv.struct', `!spirv.struct<${name}>`);
  }
  parser.expect(',');
  if (isEnclosing) reject(parser, 'identifier already used for an enclosing struct', at);
  enclosingStructs.push(name);
  try {
    return parseStructBody(parser, `${name}, `);
  } finally {
    enclosingStructs.pop();
  }
}

function parseStructBody(parser: Parser, prefix: string): Type {
  const at = parser.start;
  const members: Type[] = [];
  let offsets = 0;
  const layouts = parser.delimited('(', () => {
    members.push(parser.type());
    if (!parser.accept('[')) return '';
    const offset = parser.optionalInteger(32);
    const parts = offset === undefined ? [] : [String(offset)];
    offsets += parts.length;
    if (!parser.is(']')) {
      if (offset !== undefined) parser.expect(',');
      parts.push(parseDecorations(parser));
    }
    parser.expect(']');
    return parts.length > 0 ? ` [${parts.join(', ')}]` : '';
  });
  if (offsets > 0 && offsets < members.length) reject(parser, 'offset specification must be given for all members', at);
  const suffix = parser.accept(',') ? `, ${parseDecorations(parser)}` : '';
  const body = members.map((member, index) => printType(member) + layouts[index]).join(', ');
  return build('struct', { prefix, members, layouts, suffix }, `${prefix}(${body})${suffix}`);
}

/** Sorted, because their order does not tell two types apart. */
function parseDecorations(parser: Parser): string {
  const decoration = (): string =>
    parseCase(parser, 'Decoration') + (parser.accept('=') ? `=${printAttribute(parser.attribute())}` : '');
  return parser.commaSeparated(decoration).sort().join(', ');
}
