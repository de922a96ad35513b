/** `cf.br` and `cf.cond_br`. */
import type { DialectBuilder } from '../builder';
import { verifyConditionalBranch, verifySuccessorOperands } from '../common/successors';

export function registerBranches(dialect: DialectBuilder, prefix: string): void {
  dialect.op(`${prefix}.br`, { verify: (verifier) => verifySuccessorOperands(verifier, 0, verifier.op.operands) });
  dialect.op(`${prefix}.cond_br`, { verify: verifyConditionalBranch });
}
