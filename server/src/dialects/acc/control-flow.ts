/** The values that flow out of a construct's region. Its entry block receives none, whatever arguments it has. */
import { EMPTY } from '../../ir/item';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { differ } from '../../ir/type-queries';
import type { Value } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';

/** For a region that runs once, and then gives the op its results. */
export function verifySingleRunFlow(verifier: Verifier): void {
  for (const exit of exitsOf(verifier)) verifyEdge(verifier, exit, 'parent', verifier.op.results);
}

/** For a region that may be skipped or repeated, so that nothing can flow out of it. */
export function verifyRepeatedFlow(verifier: Verifier): void {
  verifyEdge(verifier, undefined, 'parent', verifier.op.results);
  for (const exit of exitsOf(verifier)) verifyEdge(verifier, exit, 'Region #0', EMPTY);
}

function* exitsOf(verifier: Verifier): Generator<Operation> {
  for (const block of verifier.op.regions[0].blocks) {
    const last = verifier.lastOp(block);
    if (last?.name === 'acc.yield' || last?.name === 'acc.terminator') yield last;
  }
}

/** With no `exit`, the edge starts before the region. */
function verifyEdge(verifier: Verifier, exit: Operation | undefined, target: string, inputs: readonly Value[]): void {
  const operands = exit?.name === 'acc.yield' ? exit.operands : EMPTY;
  const fail = (problem: string): never =>
    verifier.fail(
      `along control flow edge from ${exit ? `Operation ${exit.name}` : 'parent'} to ${target}: ${problem}`,
      {
        code: 'signature-mismatch',
        hint: 'Only an unstructured acc.loop has results, and its acc.yield must match them.',
        notes: exit && [{ at: exit, message: 'region branch point' }],
      },
    );
  if (operands.length !== inputs.length) {
    fail(`region branch point has ${operands.length} operands, but region successor needs ${inputs.length} inputs`);
  }
  for (const [index, { type }] of operands.entries()) {
    const wanted = inputs[index].type;
    if (!differ(type, wanted)) continue;
    fail(
      `successor operand type #${index} ${quoteType(type)} should match successor input type #${index} ${quoteType(wanted)}`,
    );
  }
}
