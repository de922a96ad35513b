/** The values that flow out of a construct's region. Its entry block receives none, whatever arguments it has. */
import { EMPTY } from '../../ir/item';
import type { Verifier } from '../../semantics/verifier';
import { toResults, verifyEdge, verifyExits } from '../common/region-flow';

const HINT = 'Only an unstructured acc.loop has results, and its acc.yield must match them.';

/** For a region that runs once, and then gives the op its results. */
export function verifySingleRunFlow(verifier: Verifier): void {
  if (hasFlow(verifier)) verifyExits(verifier, verifier.op.regions[0], toResults(verifier.op), HINT);
}

/** For a region that may be skipped or repeated, so that nothing can flow out of it. */
export function verifyRepeatedFlow(verifier: Verifier): void {
  if (!hasFlow(verifier)) return;
  verifyEdge(verifier, undefined, EMPTY, toResults(verifier.op), HINT);
  verifyExits(verifier, verifier.op.regions[0], { region: 0, inputs: EMPTY }, HINT);
}

const hasFlow = ({ op }: Verifier): boolean => op.definition?.hasTrait('RegionBranchOpInterface') ?? false;
