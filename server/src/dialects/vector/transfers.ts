/** Transfers between memory and vectors. Their syntax leaves out the mask's type and the usual attributes. */
import type { AffineMap } from '../../ir/affine';
import { constantMap, minorIdentityMap } from '../../ir/affine-maps';
import { arrayAttribute, FALSE } from '../../ir/attributes';
import { notUnderstood } from '../../ir/problem';
import { I1, type ShapedType, type Type, type VectorType, vectorType } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseKnownType } from '../common/kinds';
import { addAccess, parseAccess } from '../common/memory-access';
import { transferMaskType, verifyRead, verifyWrite } from './transfer-rules';

/** What follows the operands that a read or a write has of its own. */
interface Transfer {
  readonly memory: ShapedType;
  readonly vector: VectorType;
  readonly mask: Use | undefined;
  readonly map: AffineMap;
  /** The absolute offset of the `:` before the types. */
  readonly at: number;
}

type MaskType = typeof transferMaskType;

export function registerTransfers(dialect: DialectBuilder): void {
  registerSyntax(dialect.releases(0, 15), maskInVectorOrder);
  registerSyntax(dialect.releases(16), transferMaskType);
  dialect.releases(16).op('vector.transfer_read', { verify: verifyRead });
  dialect.releases(16).op('vector.transfer_write', { verify: verifyWrite });
}

function registerSyntax(dialect: DialectBuilder, maskType: MaskType): void {
  dialect.op('vector.transfer_read', { parse: (parser) => parseRead(parser, maskType) });
  dialect.op('vector.transfer_write', { parse: (parser) => parseWrite(parser, maskType) });
}

/** The vector's own shape, less the dimensions that are broadcast. */
function maskInVectorOrder({ shape }: VectorType, map: AffineMap): VectorType {
  const isMoved = (_: unknown, index: number): boolean => map.results[index].kind === 'dimension';
  const moved = shape.filter(isMoved);
  return moved.length > 0 ? vectorType(moved, I1) : notUnderstood();
}

function parseRead(parser: OpParser, maskType: MaskType): void {
  const access = parseAccess(parser);
  parser.expect(',');
  const padding = parser.operand();
  const transfer = parseTransfer(parser, 'read');
  addAccess(parser, access, transfer.memory);
  parser.addOperand(padding, transfer.memory.element);
  addMask(parser, transfer, maskType);
  parser.setOperandSegments([1, access.indices.length, 1, transfer.mask ? 1 : 0]);
  parser.addResults([transfer.vector]);
}

function parseWrite(parser: OpParser, maskType: MaskType): void {
  const value = parser.operand();
  parser.expect(',');
  const access = parseAccess(parser);
  const transfer = parseTransfer(parser, 'write');
  parser.addOperand(value, transfer.vector);
  addAccess(parser, access, transfer.memory);
  addMask(parser, transfer, maskType);
  parser.setOperandSegments([1, 1, access.indices.length, transfer.mask ? 1 : 0]);
  if (transfer.memory.kind === 'tensor') parser.addResults([transfer.memory]);
}

function parseTransfer(parser: OpParser, direction: 'read' | 'write'): Transfer {
  const mask = parser.accept(',') ? parser.operand() : undefined;
  parser.optionalAttributes();
  const at = parser.start;
  parser.expect(':');
  const types = parser.commaSeparated(() => parseKnownType(parser));
  if (types.length !== 2) parser.failCustom('requires two types', { at });
  const [memory, vector] = direction === 'read' ? types : [types[1], types[0]];
  // MLIR complains about whichever wrong type comes first.
  if (vector.kind !== 'vector' && (direction === 'write' || isRankedMemory(memory))) {
    parser.failCustom('requires vector type', { at });
  }
  if (vector.kind !== 'vector' || !isRankedMemory(memory)) {
    parser.failCustom('requires memref or ranked tensor type', { at });
  }
  const map = parser.addedAttribute('permutation_map') ?? addDefaultMap(parser, memory, vector, at);
  if (map.kind === 'opaque-attr') notUnderstood();
  if (map.kind !== 'affine-map') parser.failCustom('expected permutation_map to be an affine map', { at });
  if (!parser.addedAttribute('in_bounds'))
    parser.addAttribute('in_bounds', arrayAttribute(map.results.map(() => FALSE)));
  return { memory, vector, mask, map, at };
}

const isRankedMemory = (type: Type): type is ShapedType =>
  (type.kind === 'memref' || type.kind === 'tensor') && type.shape !== undefined;

/** With no map written, the vector runs along the innermost dimensions of memory. */
function addDefaultMap(parser: OpParser, memory: ShapedType, vector: VectorType, at: number): AffineMap {
  const memoryRank = memory.shape?.length ?? 0;
  const rank = vector.shape.length - (memory.element.kind === 'vector' ? memory.element.shape.length : 0);
  if (rank < 0 || rank > memoryRank) {
    parser.failCustom('expected a custom permutation_map when rank(source) != rank(destination)', { at });
  }
  const isOneElement = memoryRank === 0 && vector.shape.length === 1 && vector.shape[0] === 1;
  const map = isOneElement ? constantMap(0) : minorIdentityMap(memoryRank, rank);
  parser.addAttribute('permutation_map', map);
  return map;
}

function addMask(parser: OpParser, { memory, vector, mask, map, at }: Transfer, maskType: MaskType): void {
  if (!mask) return;
  if (memory.element.kind === 'vector') {
    parser.failCustom('does not support masks with vector element type', { at: mask.focusStart });
  }
  if (vector.shape.length !== map.results.length) {
    parser.failCustom('expected the same rank for the vector and the results of the permutation map', { at });
  }
  parser.addOperand(mask, maskType(vector, map));
}
