/** The syntax of quantized types, which have no ODS definition. Once read, they are opaque. */
import { notUnderstood } from '../../ir/problem';
import type { Type } from '../../ir/types';
import { readFloat } from '../../syntax/format/readers';
import type { Parser } from '../../syntax/parser';
import type { RegisterDialect } from '../builder';

const WIDEST_STORAGE = 32;

/** The smallest and the largest positive value of the narrow types that a scale is commonly expressed in. */
const SCALE_RANGES: Readonly<Record<string, readonly [number, number]>> = {
  f16: [2 ** -24, 65504],
  bf16: [2 ** -133, (2 - 2 ** -7) * 2 ** 127],
  f32: [2 ** -149, (2 - 2 ** -23) * 2 ** 127],
};

export const registerQuant: RegisterDialect = (dialect) => {
  for (const [name, parseBody] of Object.entries({ any: parseAny, uniform: parseUniform, calibrated: parseCalibrated }))
    dialect.type(`quant.${name}`, {
      parse(parser) {
        parser.expect('<');
        parseBody(parser);
        parser.expect('>');
        return undefined;
      },
    });
};

/** `i8<-8:7>:f32` */
function parseAny(parser: Parser): void {
  parseStorage(parser);
  if (parser.accept(':')) parseExpressedType(parser);
}

/** `f32<-0.5:1.5>` */
function parseCalibrated(parser: Parser): void {
  parseExpressedType(parser);
  parser.expect('<');
  parseFloatLiteral(parser);
  parser.expect(':');
  parseFloatLiteral(parser);
  parser.expect('>');
}

/** `i8:f32, 0.5:3`; per axis `i8:f32:1, {0.5, 0.25}`; per block `i8:f32:{0:2}, {{0.5}, {0.25}}`. */
function parseUniform(parser: Parser): void {
  parseStorage(parser);
  parser.expect(':');
  const expressed = parseExpressedType(parser);
  const hasManyScales = parser.accept(':');
  if (hasManyScales && parser.accept('{')) parser.listUntil('}', () => parsePair(parser));
  else if (hasManyScales) parser.integer(32);
  parser.expect(',');
  if (hasManyScales) parseScales(parser, expressed);
  else parseScale(parser, expressed);
}

function parseStorage(parser: Parser): void {
  const at = parser.start;
  const { width, isSigned } = parseStorageType(parser);
  if (width === 0 || width > WIDEST_STORAGE) parser.failCustom(`illegal storage type size: ${width}`, { at });
  if (!parser.accept('<')) return;
  const [min, max] = parsePair(parser);
  parser.expect('>');
  const lowest = isSigned ? -(2 ** (width - 1)) : 0;
  if (min < lowest) parser.failCustom(`illegal storage type minimum: ${min}`, { at });
  if (max >= lowest + 2 ** width) parser.failCustom(`illegal storage type maximum: ${max}`, { at });
}

function parseStorageType(parser: Parser): { width: number; isSigned: boolean } {
  const at = parser.start;
  const type = parser.optionalType();
  // LLVM main also stores floats.
  if (type) return type.kind === 'integer' ? { ...type, isSigned: type.signedness !== 'unsigned' } : notUnderstood();
  const word = parser.keyword();
  if (!word.startsWith('u')) parser.failCustom('illegal storage type prefix', { at });
  if (!/^u\d+$/.test(word)) parser.failCustom('expected storage type width', { at });
  return { width: Number(word.slice(1)), isSigned: false };
}

function parseExpressedType(parser: Parser): Type {
  const at = parser.start;
  const type = parser.type();
  if (type.kind === 'integer' || type.kind === 'index') parser.failCustom('invalid kind of type specified', { at });
  return type;
}

function parsePair(parser: Parser): [number, number] {
  const first = parser.integer();
  parser.expect(':');
  return [first, parser.integer()];
}

/** Gives the shape of the nested lists. */
function parseScales(parser: Parser, expressed: Type): string {
  parser.enter();
  parser.expect('{');
  const shapes = parser.commaSeparated(() =>
    parser.is('{') ? parseScales(parser, expressed) : parseScale(parser, expressed),
  );
  if (new Set(shapes).size > 1)
    parser.failCustom('tensor literal is invalid; ranks are not consistent between elements');
  parser.expect('}');
  parser.leave();
  return `${shapes.length}x${shapes[0] ?? ''}`;
}

function parseScale(parser: Parser, expressed: Type): undefined {
  const scale = parseFloatLiteral(parser);
  const range = expressed.kind === 'float' ? SCALE_RANGES[expressed.name] : undefined;
  if (range && (scale < range[0] || scale > range[1]))
    parser.failCustom(`scale ${printFloat(scale)} out of expressed type range [${range.map(printFloat).join(', ')}]`);
  if (parser.accept(':')) parser.integer();
}

function parseFloatLiteral(parser: Parser): number {
  if (!parser.is('float') && !parser.is('integer') && !parser.is('-'))
    parser.failCustom('expected floating point literal');
  return readFloat(parser);
}

const printFloat = (value: number): string =>
  value.toExponential(6).replace(/e([+-])(\d)$/, (_, sign, digit) => `e${sign}0${digit}`);
