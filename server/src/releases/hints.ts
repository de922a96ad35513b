/** What other releases have to say of an error. */

import type { PlacedProblem } from '../analysis/collect';
import { LLVM_MAIN } from '../dialects/llvm-main';
import type { DiagnosticCode } from '../ir/diagnostic-codes';
import { describeReleases } from './choice';
import type { Misfits } from './misfits';

/** Each costs a parse under every release, and one hint in a file makes the point. */
const MOST_HINTS = 200;
export const SPELLING_CODES: readonly DiagnosticCode[] = [
  'syntax-error',
  'unknown-op',
  'invalid-type',
  'invalid-attribute',
];

export function withReleaseHints(problems: readonly PlacedProblem[], misfits: Misfits): PlacedProblem[] {
  let left = MOST_HINTS;
  return problems.map((placed) => {
    const { item, problem } = placed;
    if (!SPELLING_CODES.includes(problem.code) || !misfits.has(item) || left-- <= 0) return placed;
    const releases = misfits.releasesThatRead(item);
    if (releases.length === 0 && misfits.fitOf(item, LLVM_MAIN) !== 'fits') return placed;
    const hint = `This is how ${releases.length > 0 ? describeReleases(releases) : 'LLVM main'} ${releases.length > 1 ? 'spell' : 'spells'} it.`;
    return { ...placed, problem: { ...problem, hint: problem.hint ? `${hint}\n${problem.hint}` : hint } };
  });
}
