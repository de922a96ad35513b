/** The fast reciprocal, of which only one mode is implemented. */
import { printAttribute } from '../../ir/print';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';

export function registerReciprocal(dialect: DialectBuilder): void {
  dialect.op('nvgpu.rcp', { verify: verifyReciprocal });
}

function verifyReciprocal(verifier: Verifier): void {
  const { op } = verifier;
  if ((op.enumKeyword('rounding') ?? 'approx') === 'approx' && hasFlag(op, 'ftz')) return;
  const rounding = op.attribute('rounding');
  const mode = rounding ? printAttribute(rounding) : '#nvgpu<rcp_rounding_mode approx>';
  verifier.fail(`has a limitation. ${mode} or non-ftz is not supported yet.`, {
    hint: 'Write {rounding = approx, ftz}.',
  });
}
