/** The problems of one chunk that are worth showing. */
import type { Chunk } from '../ir/chunk';
import type { DiagnosticCode } from '../ir/diagnostic-codes';
import type { Item } from '../ir/item';
import { Operation } from '../ir/operation';
import { printAttribute } from '../ir/print';
import type { Problem } from '../ir/problem';
import { attributesDiffer } from '../ir/type-queries';
import { isOmission } from './dump-omissions';

export interface HeldProblem {
  readonly item: Item;
  readonly problem: Problem;
}

/** What goes wrong with ops that a lost `{` or an extra `}` has moved out of their region. */
const NESTING_CODES: ReadonlySet<DiagnosticCode> = new Set([
  'undefined-value',
  'use-not-dominated',
  'use-across-isolation',
  'undefined-block',
  'missing-terminator',
  'misplaced-op',
  'undefined-symbol',
]);

export function problemsOf(chunk: Chunk): HeldProblem[] {
  let lastStrayCloser = -1;
  for (const item of chunk.flagged) {
    if (item instanceof Operation && item.isStrayCloser) lastStrayCloser = Math.max(lastStrayCloser, item.start);
  }
  const held = distinctProblems(chunk);
  for (const item of chunk.flagged) {
    if (isInMisreadRegion(item)) continue;
    if (item.syntaxError) held.push({ item, problem: item.syntaxError });
    const mayBeMisplaced = lastStrayCloser >= 0 && item.start < lastStrayCloser;
    for (const problem of item.problems) {
      if (mayBeMisplaced && NESTING_CODES.has(problem.code)) continue;
      if (!isAboutPlace(problem) || !isInMisplacedOp(item)) held.push({ item, problem });
    }
  }
  return chunk.role === 'source' ? held : held.filter(({ item, problem }) => !isOmission(chunk, item, problem));
}

const isAboutPlace = ({ code }: Problem): boolean => code === 'misplaced-op' || code === 'missing-terminator';

/** Braces around their op's own syntax error, as in `gang({num %n})`, are no region, though recovery reads them as one. */
function isInMisreadRegion({ region }: Item): boolean {
  const error = region?.owner.syntaxError?.at.focusStart;
  return region !== undefined && error !== undefined && region.start < error && error < region.end;
}

/** Moving the outer op may well put this one right too. */
function isInMisplacedOp(item: Item): boolean {
  for (let outer = item.region?.owner; outer; outer = outer.parent) {
    if (outer.problems.some(({ code, at }) => code === 'misplaced-op' && at === outer)) return true;
  }
  return false;
}

function distinctProblems(chunk: Chunk): HeldProblem[] {
  return (chunk.distincts?.disputes() ?? []).flatMap(([first, ...others]) =>
    others
      .filter(({ referenced }) => attributesDiffer(referenced, first.referenced))
      .map(
        (mention): HeldProblem => ({
          item: mention.owner,
          problem: {
            code: 'invalid-attribute',
            severity: 'error',
            at: mention,
            message:
              mention.conflict ??
              `referenced attribute does not match previous definition: ${printAttribute(first.referenced)}`,
            notes: [{ at: first, message: 'previously defined here' }],
          },
        }),
      ),
  );
}
