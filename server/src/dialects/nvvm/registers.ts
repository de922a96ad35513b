/** A thread's registers: the special ones, its allowance, byte permutes and performance counters. */
import type { IntegerAttribute } from '../../ir/attributes';
import { bitWidth } from '../../ir/type-queries';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag, unsignedAttribute } from '../common/operands';
import { hasOperand, keyword } from './queries';

export function registerRegisters(dialect: DialectBuilder): void {
  // The special registers that take a range are the ops with this interface.
  dialect.releases(22).trait('InferIntRangeInterface', verifyRange);
  dialect.op('nvvm.setmaxregister', { verify: verifyAllowance });
  dialect.op('nvvm.prmt', { verify: verifyPermute });
  dialect.op('nvvm.pmevent', { verify: verifyEvent });
}

const TWO_SOURCE_MODES = ['default', 'f4e', 'b4e'];

/** Equal bounds mean the empty or the full range, and each of those has one spelling. */
function verifyRange(verifier: Verifier): void {
  const range = verifier.op.attribute('range');
  if (range?.kind !== 'dialect-attr') return;
  const [lower, upper] = [range.parameters.lower, range.parameters.upper] as IntegerAttribute[];
  if (lower !== upper || lower.value === 0n || lower.value === -1n) return;
  const max = BigInt.asUintN(bitWidth(lower.type) ?? 0, -1n);
  verifier.fail(
    `invalid range attribute: Lower == Upper, but they aren't min (0) or max (${max}) value! This is an invalid constant range.`,
    { hint: 'The upper bound is exclusive.' },
  );
}

function verifyAllowance(verifier: Verifier): void {
  const count = unsignedAttribute(verifier.op, 'regCount');
  if (count % 8 !== 0) verifier.fail('new register size must be multiple of 8');
  if (count < 24 || count > 256) verifier.fail('new register size must be in between 24 to 256');
}

function verifyPermute(verifier: Verifier): void {
  const mode = keyword(verifier.op, 'mode');
  const needsHigh = TWO_SOURCE_MODES.includes(mode);
  if (needsHigh === hasOperand(verifier.op, 'hi')) return;
  verifier.failPlain(`mode '${mode}' ${needsHigh ? 'requires' : 'does not accept'} 'hi' operand.`);
}

function verifyEvent(verifier: Verifier): void {
  const { op } = verifier;
  const hasId = hasFlag(op, 'eventId');
  if (hasId === hasFlag(op, 'maskedEventId')) {
    verifier.fail(hasId ? '`id` and `mask` cannot be set at the same time' : 'either `id` or `mask` must be set');
  }
  if (unsignedAttribute(op, 'eventId', 0) > 15) verifier.fail('`id` must be between 0 and 15');
}
