/** Atomic updates, prefetches and DMA transfers. */
import { INDEX } from '../../ir/types';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseColonMemRefType } from '../common/kinds';
import { addAccess, parseAccess, parseDmaStride, parsePrefetchHints } from '../common/memory-access';

export function registerAccesses(dialect: DialectBuilder): void {
  dialect.op('memref.generic_atomic_rmw', { parse: parseGenericAtomicRmw });
  dialect.op('memref.prefetch', { parse: parsePrefetch });
  dialect.op('memref.dma_start', { parse: parseDmaStart });
}

function parseGenericAtomicRmw(parser: OpParser): void {
  const access = parseAccess(parser);
  const type = parseColonMemRefType(parser);
  addAccess(parser, access, type);
  parser.addResults([type.element]);
  parser.region();
  parser.optionalAttributes();
}

function parsePrefetch(parser: OpParser): void {
  const access = parseAccess(parser);
  parsePrefetchHints(parser);
  addAccess(parser, access, parseColonMemRefType(parser));
}

function parseDmaStart(parser: OpParser): void {
  const source = parseAccess(parser);
  parser.expect(',');
  const destination = parseAccess(parser);
  parser.expect(',');
  const count = parser.operand();
  parser.expect(',');
  const tag = parseAccess(parser);
  const stride = parseDmaStride(parser);
  parser.expect(':');
  const types = parser.typeList();
  if (types.length !== 3) {
    parser.failCustom('fewer/more types expected', {
      at: parser.nameStart,
      hint: 'Give the types of the source, the destination and the tag.',
    });
  }
  addAccess(parser, source, types[0]);
  addAccess(parser, destination, types[1]);
  parser.addOperand(count, INDEX);
  addAccess(parser, tag, types[2]);
  parser.addOperandsOfType(stride, INDEX);
}
