/** The constructs that start threads, teams and tasks, or share work among them. */
import { integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { differ } from '../../ir/type-queries';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { childrenOf, rules } from '../common/requirements';
import { reductions, verifyCopyPrivate, verifyPrivateVariables } from './data-sharing';
import { verifyDependencies } from './offloading';
import { verifyAllocators, verifyComposite } from './wrappers';

const NOT_IN_WORKDISTRIBUTE = new Map([
  ['omp.barrier', 'explicit barriers are not allowed in workdistribute region'],
  ['omp.parallel', 'nested parallel constructs not allowed in workdistribute'],
  ['omp.teams', 'nested teams constructs not allowed in workdistribute'],
]);

export const isOpenMp = ({ name }: Operation): boolean => name.startsWith('omp.');

export function registerConstructs(dialect: DialectBuilder): void {
  dialect.op('omp.parallel', rules(verifyAllocators, verifyPrivateVariables, reductions(), verifyParallelBody));
  dialect.op('omp.teams', rules(verifyTeams, verifyAllocators, reductions()));
  dialect.op(
    'omp.sections',
    rules(verifyAllocators, reductions(), (verifier) => {
      const body = verifier.op.regions[0].entryBlock;
      for (const { name } of body ? verifier.opsOf(body) : []) {
        if (name !== 'omp.section' && name !== 'omp.terminator')
          verifier.fail('expected omp.section op or terminator op inside region');
      }
    }),
  );
  dialect.op('omp.single', rules(verifyAllocators, verifyCopyPrivate));
  dialect.op('omp.task', rules(verifyDependencies, reductions('in_reduction')));
  dialect.op('omp.taskgroup', rules(reductions('task_reduction')));
  dialect.op('omp.workdistribute', { verify: verifyWorkdistribute });
  dialect.op(
    'omp.allocate_dir',
    rules((verifier) => {
      const align = integerOf(verifier.op.attribute('align')) ?? 0;
      if (align > 0 && !Number.isInteger(Math.log2(align)))
        verifier.failPlain(`ALIGN value : ${align} must be power of 2`);
    }),
  );
}

function verifyParallelBody(verifier: Verifier): void {
  const ops = childrenOf(verifier).filter(isOpenMp);
  const count = ops.filter(({ name }) => name === 'omp.distribute').length;
  if (count > 1) verifier.failPlain("multiple 'omp.distribute' nested inside of 'omp.parallel'");
  verifyComposite(verifier, count === 1, 'operation');
  const other = count === 1 && ops.find((op) => op.name !== 'omp.distribute' && op.definition?.isTerminator === false);
  if (other) verifier.failPlain(`unexpected OpenMP operation inside of composite 'omp.parallel': ${other.name}`);
}

function verifyTeams(verifier: Verifier): void {
  const { op } = verifier;
  if (op.parent?.name !== 'omp.target' && verifier.enclosing(isOpenMp)) {
    verifier.failPlain('expected to be nested inside of omp.target or not nested in any OpenMP dialect operations');
  }
  const lower = op.optionalOperand('num_teams_lower');
  if (!lower) return;
  const upper =
    op.optionalOperand('num_teams_upper') ??
    verifier.failPlain('expected num_teams upper bound to be defined if the lower bound is defined');
  if (differ(lower.type, upper.type))
    verifier.failPlain('expected num_teams upper bound and lower bound to be the same type');
}

function verifyWorkdistribute(verifier: Verifier): void {
  const [body] = verifier.op.regions;
  if (!verifier.lastOp(body.entryBlock ?? verifier.fail('region cannot be empty')))
    verifier.fail('region must contain a structured block');
  const ends = body.blocks.filter((block) => verifier.lastOp(block)?.name === 'omp.terminator').length;
  if (ends > 1) verifier.fail('region must have exactly one terminator');
  if (ends === 0) verifier.fail('region must be terminated with omp.terminator');
  for (const { name } of verifier.walk(body)) {
    const message = NOT_IN_WORKDISTRIBUTE.get(name);
    if (message) verifier.fail(message);
  }
  if (verifier.parent().name !== 'omp.teams') verifier.fail('workdistribute must be nested under teams');
}
