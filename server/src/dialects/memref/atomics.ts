/** Atomic read-modify-write ops. */
import type { Operation } from '../../ir/operation';
import { printType, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, isOpaque } from '../../ir/type-queries';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { parseColonMemRefType } from '../common/kinds';
import { addAccess, parseAccess } from '../common/memory-access';
import { entryArguments } from '../common/region-flow';
import { indexCountVerifier } from '../common/shaped';

// MLIR checks the type for no other kind, not even `maxnumf` and `minnumf`.
const FLOAT_KINDS = new Set(['addf', 'mulf', 'maximumf', 'minimumf', 'maxf', 'minf']);
const INTEGER_KINDS = new Set(['addi', 'muli', 'maxs', 'maxu', 'mins', 'minu', 'andi', 'ori', 'xori']);

export function registerAtomics(dialect: DialectBuilder): void {
  dialect.op('memref.atomic_rmw', { verify: verifyAtomicRmw });
  dialect.op('memref.generic_atomic_rmw', { parse: parseGenericAtomicRmw, verify: verifyGenericAtomicRmw });
  dialect.op('memref.atomic_yield', { verify: verifyAtomicYield });
}

const verifySubscripts = indexCountVerifier(
  'memref',
  () => 'expects the number of subscripts to be equal to memref rank',
);

function verifyAtomicRmw(verifier: Verifier): void {
  verifySubscripts(verifier);
  const kind = verifier.op.enumKeyword('kind') ?? notUnderstood();
  const { type } = verifier.op.operand('value');
  if (isOpaque(type)) return;
  const fail = (expected: string): never =>
    verifier.fail(`with kind '${kind}' expects ${expected} type`, { hint: `The value is ${quoteType(type)}.` });
  if (FLOAT_KINDS.has(kind) && type.kind !== 'float') fail('a floating-point');
  if (INTEGER_KINDS.has(kind) && type.kind !== 'integer') fail('an integer');
}

function parseGenericAtomicRmw(parser: OpParser): void {
  const access = parseAccess(parser);
  const type = parseColonMemRefType(parser);
  addAccess(parser, access, type);
  parser.addResults([type.element]);
  parser.region();
  parser.optionalAttributes();
}

function verifyGenericAtomicRmw(verifier: Verifier): void {
  const { regions, results } = verifier.op;
  const values = entryArguments(regions[0]);
  const hint = `The body takes the current value, as in ^bb0(%current: ${printType(results[0].type)}).`;
  if (values.length !== 1) verifier.fail('expected single number of entry block arguments', { hint });
  if (differ(values[0].type, results[0].type)) {
    verifier.fail('expected block argument of the same type result type', { hint });
  }
  for (const op of verifier.walk(regions[0])) {
    if (!hasSideEffects(op)) continue;
    verifier.failPlain("body of 'memref.generic_atomic_rmw' should contain only operations with no side effects", {
      at: op,
    });
  }
}

/** Certain only for an op that does not describe its effects as a whole: the table does not say what they are. */
const hasSideEffects = ({ definition }: Operation): boolean =>
  definition !== undefined &&
  !definition.hasTrait('MemoryEffectOpInterface') &&
  !definition.hasTrait('HasRecursiveMemoryEffects');

function verifyAtomicYield(verifier: Verifier): void {
  const { type } = verifier.op.operands[0];
  const expected = verifier.parent().results[0]?.type ?? notUnderstood();
  if (!differ(type, expected)) return;
  verifier.fail(`types mismatch between yield op: ${quoteType(type)} and its parent: ${quoteType(expected)}`, {
    code: 'signature-mismatch',
  });
}
