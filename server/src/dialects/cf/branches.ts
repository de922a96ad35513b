/** `cf.br` and `cf.cond_br`. */
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { verifyBranchWeights, verifySuccessorOperands } from '../common/successors';

export function registerBranches(dialect: DialectBuilder): void {
  dialect.op('cf.br', { verify: (verifier) => verifySuccessorOperands(verifier, 0, verifier.op.operands) });
  dialect.op('cf.cond_br', { verify: verifyConditionalBranch });
}

function verifyConditionalBranch(verifier: Verifier): void {
  const { op } = verifier;
  verifySuccessorOperands(verifier, 0, op.operandGroup('trueDestOperands'));
  verifySuccessorOperands(verifier, 1, op.operandGroup('falseDestOperands'));
  if (op.definition?.hasTrait('WeightedBranchOpInterface')) verifyBranchWeights(verifier);
}
