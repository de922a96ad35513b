/** Dialects that are checked by their tables alone, and need only a directive or a type that many of their ops use. */
import { type Attribute, denseArrayAttribute } from '../ir/attributes';
import { notUnderstood } from '../ir/problem';
import { I64 } from '../ir/types';
import { parseDimensionList } from '../syntax/builtin/types';
import { enumAttribute, enumNamed } from '../syntax/format/stripped';
import type { OpParser } from '../syntax/op-parser';
import type { RegisterDialect } from './builder';
import { parseFunction } from './common/function-syntax';
import { registerIndexListDirectives } from './common/index-list';

/** For a dialect whose functions are written as `func.func` is. */
export const withFunctions =
  (...names: string[]): RegisterDialect =>
  (dialect) =>
    dialect.op(names, { parse: parseFunction });

export const registerEmitC: RegisterDialect = (dialect) => {
  dialect.op('emitc.func', { parse: parseFunction });
  dialect.type('emitc.array', {
    parse(parser) {
      parser.expect('<');
      parseDimensionList(parser, false);
      parser.type();
      parser.expect('>');
      return undefined;
    },
  });
};

export const registerIrdl: RegisterDialect = (dialect) => {
  dialect.directive('SingleBlockRegion', (parser, body) => {
    const region = parser.is('{') ? parser.readRegion() : parser.absentRegion();
    region.alwaysHasBlock = true;
    body.regions = [region];
  });
};

/** It was called `mesh` before LLVM 22. */
export const registerShard: RegisterDialect = (dialect) => {
  registerIndexListDirectives(dialect);
  dialect.directive('DimensionList', (parser, dimensions) => {
    const isEmpty = parser.accept('[');
    if (isEmpty) parser.expect(']');
    const sizes = isEmpty ? [] : parseDimensionList(parser, true, false);
    if (!isEmpty && sizes.length === 0)
      parser.failCustom('Failed parsing dimension list. Did you mean an empty list? It must be denoted by "[]".');
    dimensions.attribute = denseArrayAttribute(I64, sizes);
  });
};

/** For each enum that tosa writes as a bare keyword in a dictionary: its key, its attribute, its name and its ops. */
const TOSA_ENUMS = [
  ['rounding_mode', 'rounding_mode', 'RoundingMode', 'rescale apply_scale'],
  ['mode', 'resize_mode', 'ResizeMode', 'resize'],
  ['nan_mode', 'nan_mode', 'NanPropagationMode', 'argmax max_pool2d clamp maximum minimum reduce_max reduce_min'],
  ['block_size', 'block_size', 'BlockSize', 'matmul_t_block_scaled cast_from_block_scaled cast_to_block_scaled'],
] as const;

export const registerTosa: RegisterDialect = (dialect) => {
  for (const [key, attribute, enumName, ops] of TOSA_ENUMS) {
    const names = ops.split(' ').map((name) => `tosa.${name}`);
    dialect
      .releases(22)
      .op(names, { parse: (parser) => parseWithBareEnum(parser, key, `tosa.${attribute}`, `tosa.${enumName}`) });
  }
};

/** `%a, %b {key = KEYWORD, other = attribute} : (types) -> types` */
function parseWithBareEnum(parser: OpParser, key: string, attribute: string, enumName: string): void {
  const operands = parser.commaSeparated(() => parser.operand());
  const parseCase = (): Attribute => {
    const cases = enumNamed(parser.language, enumName)?.cases ?? notUnderstood();
    const keyword = parser.optionalKeyword(cases.map((each) => each.keyword));
    if (keyword) return enumAttribute(parser.language, attribute, keyword);
    return parser.failCustom(`invalid ${key === 'mode' ? 'resize mode' : key} value: ${parser.spelling}`);
  };
  const parseEntry = (): void => {
    const name = parser.keyword();
    parser.expect('=');
    parser.addAttribute(name, name === key && parser.is('identifier') ? parseCase() : parser.attribute());
  };
  if (parser.accept('{')) parser.listUntil('}', parseEntry);
  parser.expect(':');
  const at = parser.start;
  const type = parser.type();
  if (type.kind === 'unknown') notUnderstood();
  if (type.kind !== 'function') parser.failCustom('invalid kind of type specified', { at });
  parser.addOperands(operands, type.inputs, at);
  parser.addResults(type.results);
}
