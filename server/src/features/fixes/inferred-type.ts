/** Writes the result types that follow from an op's operands and attributes, at the op and at its uses. */
import type { Analysis } from '../../document/analysis';
import { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import type { Type } from '../../ir/types';
import { Use, Value } from '../../ir/value';
import type { Change, FixFamily } from './fix';
import { impliedTypes, Retyping } from './retyping';
import { ownErrorsOf } from './trial';

export const INFER_TYPE: FixFamily = {
  changes({ analysis, item, problem }) {
    if (!(item instanceof Operation) || !item.isParsed || problem?.severity !== 'error') return [];
    if (!ownErrorsOf(item).includes(problem)) return [];
    const value = problem.at instanceof Use ? problem.at.value : problem.at;
    // A use that disagrees with a faulty definition is mended there.
    const source = problem.code === 'use-type-mismatch' && value instanceof Value && !value.argumentOf && value.owner;
    return correctResults(analysis, source instanceof Operation && ownErrorsOf(source).length > 0 ? source : item);
  },
};

/**
 * The result types as the uses write them. Where an op allows several types, these come before the inferred ones, since
 * they show what was meant and leave the rest of the text alone.
 */
export const typesAtUses = ({ results }: Operation): (Type | undefined)[] =>
  results.map((result) => [...result.uses()].find(({ type }) => type.kind !== 'unknown' && type !== result.type)?.type);

function correctResults(analysis: Analysis, op: Operation): Change[] {
  if (!op.isParsed || !impliedTypes(op)) return [];
  const atUses = typesAtUses(op);
  const attempts = [
    (retyping: Retyping) => (atUses.some(Boolean) ? retyping.write(op, atUses) : undefined),
    (retyping: Retyping) => retyping.update(op),
  ];
  for (const attempt of attempts) {
    const retyping = new Retyping(analysis);
    const edited = attempt(retyping);
    if (!edited || ownErrorsOf(edited).length > 0) continue;
    const changed = edited.results.filter(({ type }, index) => type !== op.results[index].type);
    if (changed.length === 0) continue;
    const [{ name, type }] = changed;
    const title =
      changed.length === 1 && name ? `Define '${name}' as '${printType(type)}'` : 'Correct the result types';
    return [{ title, edits: retyping.spread(op, edited).edits }];
  }
  return [];
}
