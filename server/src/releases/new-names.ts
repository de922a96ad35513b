/** Tells a name that a newer compiler may have from a slip for a known one. */
import { isOpOfMain } from '../dialects/llvm-main/new-names';
import { dialectOf } from '../ir/dialect-name';
import type { Problem } from '../ir/problem';
import { builtinDialectNames, loadDialect, RELEASES } from '../ods/load';
import type { DialectSpec } from '../ods/schema';
import type { Rules } from '../semantics/rules';
import { nearest } from '../text/nearest';

/** A `doubtful` name is two slips from a known one: a typo, unless something else shows that the file is newer. */
export type Novelty = 'new' | 'doubtful' | 'none';

/** An edit that changes a problem replaces it. */
const verdicts = new WeakMap<Problem, Novelty>();
/** The names that any release has, by kind and dialect. */
const knownNames = new Map<string, ReadonlySet<string>>();

export function noveltyOf(problem: Problem, rules: Rules): Novelty {
  if (!problem.unknownName) return 'none';
  const { kind, name } = problem.unknownName;
  const dialect = dialectOf(name);
  if (!isBuiltIn(dialect, rules)) return 'none';
  let novelty = verdicts.get(problem);
  if (novelty === undefined) {
    const key = `${kind} ${dialect}`;
    const known =
      knownNames.get(key) ??
      new Set(RELEASES.flatMap((release) => loadDialect(dialect, release)?.[`${kind}Names`] ?? []));
    knownNames.set(key, known);
    novelty = noveltyAmong(known, name, rules.table(dialect));
    verdicts.set(problem, novelty);
  }
  return novelty;
}

/** A table that the user imported is exact, however new. */
export const isBuiltIn = (dialect: string, rules: Rules): boolean =>
  RELEASES.some((release) => builtinDialectNames(release).includes(dialect)) &&
  rules.table(dialect)?.isImported !== true;

function noveltyAmong(known: ReadonlySet<string>, name: string, table: DialectSpec | undefined): Novelty {
  if (known.has(name)) return 'none';
  if (isOpOfMain(name)) return 'new';
  const meant = nearest(name, known);
  // Intrinsics come in families whose names differ by a size.
  const withoutSizes = (each: string): string => each.replace(/\d+/g, '');
  if (meant && table?.allowsUnknownOps && withoutSizes(meant) === withoutSizes(name)) return 'new';
  const isHalfTyped = (each: string): boolean => each.startsWith(name) && !'._'.includes(each[name.length]);
  if (nearest(name, known, 1) || [...known].some(isHalfTyped)) return 'none';
  return meant ? 'doubtful' : 'new';
}
