/** Loads, stores, prefetches and DMA transfers, whose subscripts are affine expressions of SSA values. */
import type { Elements } from '../../interfaces/memory';
import { mapTerms } from '../../interfaces/term';
import type { Operation } from '../../ir/operation';
import { INDEX, type Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import { parseAffineMapOfOperands } from '../../syntax/builtin/affine';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { accesses, allKnown, DMA_START, trailingExtents } from '../common/buffer-meanings';
import { isRankedMemRef, parseColonMemRefType, parseKnownType, parseVectorType } from '../common/kinds';
import { type Access, addAccess, parseDmaStride, parsePrefetchHints } from '../common/memory-access';
import { affineMapAttribute, memRefOperand } from '../common/operands';

export function registerAccesses(dialect: DialectBuilder): void {
  dialect.op('affine.load', { parse: (parser) => parser.addResults([parseTypedAccess(parser, 'element')]) });
  dialect.op('affine.vector_load', { parse: (parser) => parser.addResults([parseTypedAccess(parser, 'vector')]) });
  dialect.op('affine.store', { parse: (parser) => void parseTypedAccess(parser, 'element', parseStored(parser)) });
  dialect.op('affine.vector_store', {
    parse: (parser) => void parseTypedAccess(parser, 'vector', parseStored(parser)),
  });
  dialect.op('affine.prefetch', { parse: parsePrefetch });
  dialect.op('affine.dma_start', { parse: parseDmaStart, ...DMA_START });
  dialect.op('affine.dma_wait', { parse: parseDmaWait });
  dialect.op(['affine.load', 'affine.vector_load'], accesses({ buffer: 'memref', effect: 'read', elements }));
  dialect.op(
    ['affine.store', 'affine.vector_store'],
    accesses({ buffer: 'memref', effect: 'write', stored: 'value', elements }),
  );
  dialect.op('affine.load', { inferredTypes: (op) => [memRefOperand(op, 'memref').element] });
}

function elements(op: Operation, buffer: Use): Elements | undefined {
  const indices = mapTerms(affineMapAttribute(op, 'map'), op.operandGroup('indices'));
  const extents = trailingExtents(buffer, (op.results[0] ?? op.operands[0]).type);
  return extents && allKnown(indices) ? { indices, extents } : undefined;
}

function parseStored(parser: OpParser): Use {
  const value = parser.operand();
  parser.expect(',');
  return value;
}

/** Reads the rest of a load, or of a store of `stored`, and gives the type of the value that it moves. */
function parseTypedAccess(parser: OpParser, moves: 'element' | 'vector', stored?: Use): Type {
  const access = parseAffineAccess(parser);
  parser.optionalAttributes();
  const memRef = parseColonMemRefType(parser);
  if (moves === 'vector') parser.expect(',');
  const moved = moves === 'vector' ? parseVectorType(parser) : memRef.element;
  if (stored) parser.addOperand(stored, moved);
  addAccess(parser, access, memRef);
  return moved;
}

function parsePrefetch(parser: OpParser): void {
  const access = parseAffineAccess(parser);
  parsePrefetchHints(parser);
  parser.optionalAttributes();
  addAccess(parser, access, parseColonMemRefType(parser));
}

function parseDmaStart(parser: OpParser): void {
  const parts = ['src_map', 'dst_map', 'tag_map'].map((mapName) => {
    const access = parseAffineAccess(parser, mapName);
    parser.expect(',');
    return access;
  });
  const counts = [parser.operand(), ...parseDmaStride(parser)];
  parser.expect(':');
  const types = parser.typeList();
  if (types.length !== parts.length) parser.failCustom('expected three types', { at: parser.nameStart });
  for (const [index, access] of parts.entries()) addAccess(parser, access, types[index]);
  parser.addOperandsOfType(counts, INDEX);
}

function parseDmaWait(parser: OpParser): void {
  const tag = parseAffineAccess(parser, 'tag_map');
  parser.expect(',');
  const count = parser.operand();
  parser.expect(':');
  const type = parseKnownType(parser);
  if (!isRankedMemRef(type)) parser.failCustom('expected tag to be of memref type', { at: parser.nameStart });
  addAccess(parser, tag, type);
  parser.addOperand(count, INDEX);
}

function parseAffineAccess(parser: OpParser, mapName = 'map'): Access {
  const base = parser.operand();
  const { map, operands } = parseAffineMapOfOperands(parser, '[');
  parser.addAttribute(mapName, map);
  return { base, indices: operands };
}
