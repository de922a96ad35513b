/** The op that ends a region of one block. */
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import type { Region } from '../../ir/region';
import type { Verifier } from '../../semantics/verifier';

/** Ends the verifier for an empty region, which has its own error. */
export function lastOpOf(verifier: Verifier, region: Region): Operation {
  return verifier.lastOp(region.entryBlock ?? notUnderstood()) ?? notUnderstood();
}

/** Up to LLVM 17 this is how an `scf.parallel` ends. */
export const isYieldOfOldParallel = (op: Operation): boolean =>
  op.name === 'scf.yield' && op.operands.length === 0 && op.parent?.name === 'scf.parallel';

/** Gives the region's last op, or fails with `<demand> '<name>'` where that is another op. */
export function expectTerminator(verifier: Verifier, region: Region, name: string, demand: string): Operation {
  const last = lastOpOf(verifier, region);
  if (last.name === name) return last;
  return verifier.fail(`${demand} '${name}'`, {
    code: 'missing-terminator',
    hint: `It ends with '${last.name}'.`,
    notes: [{ at: last, message: 'terminator here', isUpstream: true }],
    since: isYieldOfOldParallel(last) ? 18 : undefined,
  });
}
