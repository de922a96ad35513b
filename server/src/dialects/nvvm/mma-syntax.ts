/** The syntax of `mma.sync` and its sparse and block-scaled kin: `A[...] B[...] C[...] ... : (a, b, c) -> d`. */
import { dialectAttribute, UNIT } from '../../ir/attributes';
import { F16, F32, F64, I16, I32, type Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { structBody } from '../llvm/type-queries';
import { F16X2 } from './queries';

const SPARSITY = ['sparseMetadata', 'selector'];
const SCALES = ['scaleA', 'scaleB'];
const SCALE_TYPES = [I32, I16, I16];
const PTX_TYPE_ATTRIBUTES = ['multiplicandAPtxType', 'multiplicandBPtxType'];

export function registerMmaSyntax(dialect: DialectBuilder): void {
  // The dense op alone infers its multiplicands as though they were accumulators.
  dialect.op('nvvm.mma.sync', { parse: (parser) => parseUnscaled(parser, [], true) });
  dialect.op('nvvm.mma.sp.sync', { parse: (parser) => parseUnscaled(parser, SPARSITY, false) });
  dialect.op('nvvm.mma.block_scale', { parse: (parser) => parseScaled(parser, SCALES) });
  dialect.op('nvvm.mma.sp.block_scale', {
    parse(parser) {
      parseScaled(parser, [...SPARSITY, ...SCALES]);
      if (!parser.addedAttribute('orderedMetadata')) parser.addAttribute('orderedMetadata', UNIT);
    },
  });
}

/** The PTX element type that a register's type implies. An integer multiplicand may pack any of several. */
export function impliedPtxType(type: Type, isAccumulator: boolean): string | undefined {
  if (type === F64) return 'f64';
  if (type === F16 || type === F16X2) return 'f16';
  if (type === F32) return isAccumulator ? 'f32' : 'tf32';
  if (type.kind === 'integer') return isAccumulator ? 's32' : undefined;
  const first = structBody(type)?.[0];
  return first && impliedPtxType(first, isAccumulator);
}

function parseUnscaled(parser: OpParser, extras: readonly string[], asAccumulators: boolean): void {
  const { groups, types } = parseUpToTypes(parser, extras);
  parser.expect(')');
  const at = parser.nameStart;
  if (types.length !== 3) {
    parser.failCustom(`expected one type for each operand segment but got ${types.length} types`, { at });
  }
  parser.expect('->');
  parser.addResults([parser.type()]);
  addOperandGroups(parser, groups, types, extras);
  inferPtxTypes(parser, types, asAccumulators);
  const missing = PTX_TYPE_ATTRIBUTES.find((name, index) => !parser.addedAttribute(name) && types[index].exact);
  if (missing) parser.failCustom(`attribute ${missing} is not provided explicitly and cannot be inferred`, { at });
}

function parseScaled(parser: OpParser, extras: readonly string[]): void {
  const { groups, types } = parseUpToTypes(parser, extras);
  if (types.length !== 3) parser.failCustom('expected exactly 3 types');
  parser.expect(')');
  if (!parser.is('->')) parser.expect('->');
  parser.addResults(parser.optionalArrowTypes());
  addOperandGroups(parser, groups, types, extras);
  inferPtxTypes(parser, types, false);
}

function parseUpToTypes(parser: OpParser, extras: readonly string[]): { groups: Use[][]; types: Type[] } {
  const groups = ['A', 'B', 'C', ...extras].map((label) => {
    parser.expectKeyword(label);
    return parser.is('[') ? parser.operandList('[') : [];
  });
  parser.optionalAttributes();
  parser.expect(':');
  parser.expect('(');
  return { groups, types: parser.typeList() };
}

function addOperandGroups(parser: OpParser, groups: Use[][], types: readonly Type[], extras: readonly string[]): void {
  const sizes = types.map((type, index) => {
    parser.addOperandsOfType(groups[index], type);
    return groups[index].length;
  });
  extras.forEach((label, index) => {
    const uses = groups[types.length + index];
    if (SCALES.includes(label)) {
      parser.addOperands(uses, SCALE_TYPES, parser.nameStart);
      sizes.push(1, 1, 1);
    } else {
      parser.addOperandsOfType(uses, I32);
      sizes.push(1);
    }
  });
  parser.setOperandSegments(sizes);
}

function inferPtxTypes(parser: OpParser, types: readonly Type[], asAccumulators: boolean): void {
  PTX_TYPE_ATTRIBUTES.forEach((name, index) => {
    const value = impliedPtxType(types[index], asAccumulators);
    if (!value || parser.addedAttribute(name)) return;
    parser.addAttribute(name, dialectAttribute('nvvm.mma_type', { value }, `#nvvm.mma_type<${value}>`));
  });
}
