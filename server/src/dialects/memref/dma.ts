/** DMA transfers. The operands of `memref.dma_start` are one flat list, divided by the ranks of its memrefs. */

import { notUnderstood } from '../../ir/problem';
import { isOpaque } from '../../ir/type-queries';
import { INDEX } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { DMA_START } from '../common/buffer-meanings';
import { isRankedMemRef } from '../common/kinds';
import { addAccess, parseAccess, parseDmaStride } from '../common/memory-access';
import { rankOf } from '../common/shaped';

export function registerDma(dialect: DialectBuilder): void {
  dialect.op('memref.dma_start', { parse: parseDmaStart, verify: verifyDmaStart, ...DMA_START });
  dialect.op('memref.dma_wait', { verify: verifyDmaWait });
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

function verifyDmaStart(verifier: Verifier): void {
  const { operands } = verifier.op;
  // Three memrefs and the number of elements; each memref adds its indices.
  let required = 4;
  let next = 0;
  const requireOperands = (): void => {
    if (operands.length < required) verifier.fail(`expected at least ${required} operands`);
  };
  const takeIndices = (count: number, message: string): void => {
    if (operands.slice(next, next + count).some(({ type }) => type !== INDEX)) verifier.fail(message);
    next += count;
  };
  const takeAccess = (role: string): void => {
    const { type } = operands[next++];
    if (isOpaque(type)) notUnderstood();
    if (!isRankedMemRef(type)) verifier.fail(`expected ${role} to be of memref type`);
    required += type.shape.length;
    requireOperands();
    takeIndices(type.shape.length, `expected ${role} indices to be of index type`);
  };
  requireOperands();
  takeAccess('source');
  takeAccess('destination');
  takeIndices(1, 'expected num elements to be of index type');
  takeAccess('tag');
  if (operands.length !== required && operands.length !== required + 2) verifier.fail('incorrect number of operands');
  takeIndices(2, 'expected stride and num elements per stride to be of type index');
}

function verifyDmaWait(verifier: Verifier): void {
  const rank = rankOf(verifier.op.operand('tagMemRef'));
  const count = verifier.op.operandGroup('tagIndices').length;
  if (count === rank) return;
  verifier.fail(
    `expected tagIndices to have the same number of elements as the tagMemRef rank, expected ${rank}, but got ${count}`,
  );
}
