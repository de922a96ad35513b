/** Joins diagnostics to the items and the families of fixes that they concern. */

import type { OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import type { Fix, FixFamily, FixSite } from './fix';

/** One for each diagnostic that is shown and touches the range, in text order. */
export function sitesIn(analysis: Analysis, range: OffsetRange): FixSite[] {
  const touches = ({ start, end }: OffsetRange): boolean => start <= range.end && range.start <= end;
  const diagnostics = analysis.diagnostics().filter(touches);
  if (diagnostics.length === 0 || analysis.refusal) return [];
  const problems = analysis.problems().filter((placed) => touches(placed.range));
  const held = new Map(problems.map((each) => [`${each.range.start} ${each.problem.message}`, each]));
  return diagnostics.map((diagnostic) => {
    const { item, problem } = held.get(`${diagnostic.start} ${diagnostic.message}`) ?? {};
    return { analysis, diagnostic, item, problem };
  });
}

export function fixesFrom(family: FixFamily, site: FixSite): Fix[] {
  const { diagnostic } = site;
  return (family.codes?.includes(diagnostic.code) ?? true)
    ? family.changes(site).map((change) => ({ ...change, diagnostic }))
    : [];
}
