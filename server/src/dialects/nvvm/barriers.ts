/** A block's numbered barriers, and the `mbarrier` objects in shared memory. */
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';
import { addressSpace, hasOperand, isTrue, keyword, SPACE } from './queries';

export function registerBarriers(dialect: DialectBuilder): void {
  const mbarriers = (...names: string[]): string[] => names.map((name) => `nvvm.mbarrier.${name}`);
  dialect.op('nvvm.barrier', { verify: verifyBarrier });
  const scoped = dialect.releases(22);
  scoped.op(mbarriers('expect_tx', 'complete_tx', 'test.wait', 'try_wait'), { verify: verifyScope });
  scoped.op(mbarriers('arrive', 'arrive_drop', 'arrive_drop.expect_tx'), { verify: verifyArrive });
  scoped.op('nvvm.mbarrier.arrive.expect_tx', { verify: verifyPredicatedArrive });
}

const scopeOf = (verifier: Verifier): string => keyword(verifier.op, 'scope', 'cta');
const isInCluster = (verifier: Verifier): boolean => addressSpace(verifier.op, 'addr') === SPACE.sharedCluster;

function verifyBarrier(verifier: Verifier): void {
  const { op } = verifier;
  const hasId = hasOperand(op, 'barrierId');
  const reduces = hasFlag(op, 'reductionOp');
  const hasPredicate = op.definition?.declares('reductionPredicate') === true && hasOperand(op, 'reductionPredicate');
  if (!hasId && hasOperand(op, 'numberOfThreads'))
    verifier.fail('barrier id is missing, it should be set between 0 to 15');
  if (hasId && (reduces || hasPredicate)) verifier.fail('reduction are only available when id is 0');
  if (reduces !== hasPredicate) verifier.fail('reduction predicate and reduction operation must be specified together');
}

function verifyScope(verifier: Verifier): void {
  if (!['cta', 'cluster'].includes(scopeOf(verifier)))
    verifier.failPlain('mbarrier scope must be either CTA or Cluster');
}

function verifyArrive(verifier: Verifier): void {
  verifyScope(verifier);
  if (verifier.op.results.length > 0 && isInCluster(verifier)) {
    verifier.failPlain('mbarrier in shared_cluster space cannot return any value');
  }
}

function verifyPredicatedArrive(verifier: Verifier): void {
  const { op } = verifier;
  if (hasOperand(op, 'predicate')) {
    const reject = (problem: string): never => verifier.failPlain(`${problem} when using predicate`);
    if (scopeOf(verifier) !== 'cta') reject('mbarrier scope must be CTA');
    if (isInCluster(verifier)) reject('mbarrier in shared_cluster space is not supported');
    if (op.results.length > 0) reject('return-value is not supported');
    if (isTrue(op, 'relaxed')) reject('mbarrier with relaxed semantics is not supported');
  }
  verifyArrive(verifier);
}
