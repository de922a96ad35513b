/**
 * What becomes of the errors in an unpinned file that is newer than the tables. A name that no release has, and that
 * is no slip for a known one, shows that it is. From then on, syntax that does not fit may simply have changed.
 */

import { LLVM_MAIN } from '../../dialects/llvm-main';
import { isOpOfMain } from '../../dialects/llvm-main/new-names';
import { isRelaxedOnMain } from '../../dialects/llvm-main/relaxed-rules';
import { dialectOf } from '../../ir/dialect-name';
import type { Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import type { Problem } from '../../ir/problem';
import { builtinDialectNames, loadDialect, RELEASES } from '../../ods/load';
import type { DialectSpec } from '../../ods/schema';
import type { Rules } from '../../semantics/rules';
import { nearest } from '../../text/nearest';
import type { PlacedProblem } from '../collect';
import { NEWEST_RELEASE } from './choice';
import type { ParsedText } from './fit';

const SIGILS = { op: '', type: '!', attribute: '#' } as const;
const MOST_LISTED = 4;
/** No new form of an op explains these. */
const TIMELESS_CODES: ReadonlySet<string> = new Set(['undefined-alias', 'limit-exceeded']);

/** A `doubtful` name is two slips from a known one: a typo, unless something else shows that the file is newer. */
type Novelty = 'new' | 'doubtful' | 'none';

/** An edit that changes a problem replaces it. */
const verdicts = new WeakMap<Problem, Novelty>();
/** The names that any release has, by kind and dialect. */
const knownNames = new Map<string, ReadonlySet<string>>();

export function toleratingNewer(problems: PlacedProblem[], text: ParsedText): PlacedProblem[] {
  const { rules } = text;
  if (rules.release < NEWEST_RELEASE) return problems;
  if (rules.release !== LLVM_MAIN && !problems.some(({ problem }) => noveltyOf(problem, rules) === 'new'))
    return problems;
  const evidence = problems.filter(({ problem }) => noveltyOf(problem, rules) !== 'none');
  const opaque = new Set<Item | undefined>(evidence.map(({ item }) => item));
  for (const { item, problem } of problems) {
    if (problem !== item.syntaxError || !(item instanceof Operation)) continue;
    if (isTail(item, text) && mayHaveChanged(item.previous, rules)) opaque.add(item).add(item.previous);
    else if (mayHaveChanged(item, rules) && !problem.unknownName && !TIMELESS_CODES.has(problem.code)) opaque.add(item);
  }
  return problems.flatMap((placed) => {
    if (placed === evidence[0]) return { ...placed, problem: warningFor(evidence) };
    const { item, problem } = placed;
    return opaque.has(item) || (item instanceof Operation && isRelaxedOnMain(item, problem)) ? [] : placed;
  });
}

function noveltyOf(problem: Problem, rules: Rules): Novelty {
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

/** A table that the user imported is exact, however new. */
const isBuiltIn = (dialect: string, rules: Rules): boolean =>
  builtinDialectNames(NEWEST_RELEASE).includes(dialect) && rules.table(dialect)?.isImported !== true;

const mayHaveChanged = (item: Item | undefined, rules: Rules): boolean =>
  item instanceof Operation && item.definition !== undefined && isBuiltIn(item.definition.dialect, rules);

/** Whether it is no op, but a clause that the op before it has gained. */
function isTail(op: Operation, { buffer }: ParsedText): boolean {
  const { previous } = op;
  if (!previous || op.definition || op.isStrayCloser || op.name.includes('.')) return false;
  return op.indent > previous.indent || buffer.positionAt(op.start).line === buffer.positionAt(previous.end).line;
}

function warningFor(evidence: readonly PlacedProblem[]): Problem {
  const names = new Set(
    evidence.flatMap(({ problem: { unknownName } }) =>
      unknownName ? `'${SIGILS[unknownName.kind]}${unknownName.name}'` : [],
    ),
  );
  const listed = [...names].slice(0, MOST_LISTED).join(', ');
  const subject = names.size > MOST_LISTED ? `${listed} and ${names.size - MOST_LISTED} more` : listed;
  return {
    ...evidence[0].problem,
    code: 'newer-than-tables',
    severity: 'warning',
    message: `no release up to LLVM ${NEWEST_RELEASE} has ${subject}, so the file is taken as newer, and syntax that is not known is not checked`,
    hint: `For exact checks run 'mlir-gpu-lsp import' on your LLVM's .td file of the dialect, and list the table under "dialects" in .mlir-gpu.json. To make this an error, pin a release.`,
  };
}
