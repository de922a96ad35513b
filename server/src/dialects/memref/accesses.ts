/** Loads, stores, prefetches, and what a program may assume about its buffers. */
import { listsDiffer, typesOf } from '../../ir/type-queries';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseColonMemRefType } from '../common/kinds';
import { addAccess, parseAccess, parsePrefetchHints } from '../common/memory-access';
import { unsignedAttribute } from '../common/operands';
import { indexCountVerifier } from '../common/shaped';

export function registerAccesses(dialect: DialectBuilder): void {
  dialect.op('memref.load', {
    verify: indexCountVerifier(
      'memref',
      (rank, count) => `incorrect number of indices for load, expected ${rank} but got ${count}`,
    ),
  });
  dialect.op('memref.store', {
    verify: indexCountVerifier('memref', () => 'store index operand count not equal to memref rank'),
  });
  dialect.op('memref.prefetch', {
    parse: parsePrefetch,
    verify: indexCountVerifier('memref', () => 'too few indices'),
  });
  dialect.op('memref.assume_alignment', { verify: verifyAssumeAlignment });
  dialect.op('memref.distinct_objects', {
    inferResults: ({ draft }) => typesOf(draft.operands),
    verify: verifyDistinctObjects,
  });
}

function parsePrefetch(parser: OpParser): void {
  const access = parseAccess(parser);
  parsePrefetchHints(parser);
  addAccess(parser, access, parseColonMemRefType(parser));
}

function verifyAssumeAlignment(verifier: Verifier): void {
  const alignment = unsignedAttribute(verifier.op, 'alignment');
  if ((alignment & (alignment - 1)) !== 0) verifier.fail('alignment must be power of 2');
}

function verifyDistinctObjects(verifier: Verifier): void {
  const { operands, results } = verifier.op;
  if (listsDiffer(typesOf(operands), typesOf(results))) verifier.fail('operand types and result types must match');
  if (operands.length === 0) verifier.fail('expected at least one operand');
}
