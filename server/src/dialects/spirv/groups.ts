/** The ops that the invocations of a workgroup or subgroup run together. */
import { notUnderstood } from '../../ir/problem';
import type { Verifier } from '../../semantics/verifier';
import { constantOf, type Family } from './rules';
import { componentCount } from './type-queries';

const nonUniform = (names: string): string => names.replace(/\w+/g, 'GroupNonUniform$&');
const scopeOf = ({ op }: Verifier): string => op.enumKeyword('execution_scope') ?? notUnderstood();

export function registerGroups({ rule }: Family): void {
  const clustered = nonUniform(`FAdd FMax FMin FMul IAdd IMul SMax SMin UMax UMin RotateKHR
    BitwiseAnd BitwiseOr BitwiseXor LogicalAnd LogicalOr LogicalXor`);
  const shuffles = nonUniform('Shuffle ShuffleDown ShuffleUp ShuffleXor');
  rule(
    `${clustered} ${shuffles} ${nonUniform('Ballot BallotFindLSB BallotFindMSB Broadcast Elect')} GroupBroadcast
     GroupFAdd GroupFMax GroupFMin GroupIAdd GroupSMax GroupSMin GroupUMax GroupUMin KHR.GroupFMul KHR.GroupIMul`,
    (verifier) => {
      if (['Workgroup', 'Subgroup'].includes(scopeOf(verifier))) return;
      verifier.fail("execution scope must be 'Workgroup' or 'Subgroup'");
    },
  );
  rule(nonUniform('All Any AllEqual BallotBitCount QuadSwap'), (verifier) => {
    if (scopeOf(verifier) === 'Subgroup') return;
    verifier.fail('failed to verify that execution_scope must be Scope of value Subgroup');
  });
  rule(clustered, verifyClusterSize);
  rule(shuffles, (verifier) => {
    const { type } = verifier.op.operands[1];
    if (type.kind !== 'integer' || type.signedness !== 'signed') return;
    verifier.fail('second operand must be a singless/unsigned integer');
  });
  rule('GroupBroadcast', (verifier) => {
    const count = componentCount(verifier.op.operand('localid').type);
    if (count > 3)
      verifier.fail(`localid is a vector and can be with only  2 or 3 components, actual number is ${count}`);
  });
}

function verifyClusterSize(verifier: Verifier): void {
  const use = verifier.op.optionalOperand('cluster_size');
  if (!use) {
    if (verifier.op.enumKeyword('group_operation') !== 'ClusteredReduce') return;
    verifier.fail("cluster size operand must be provided for 'ClusteredReduce' group operation");
  }
  const size = constantOf(verifier, use) ?? verifier.fail('cluster size operand must come from a constant op');
  if (size === 0 || (size & (size - 1)) !== 0) verifier.fail('cluster size operand must be a power of two');
}
