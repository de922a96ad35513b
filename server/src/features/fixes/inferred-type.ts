/** Writes the result types that follow from an op's operands and attributes, at the op and at its uses. */
import type { Analysis } from '../../document/analysis';
import { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import type { Problem } from '../../ir/problem';
import type { Type } from '../../ir/types';
import { Use, Value } from '../../ir/value';
import type { Change, FixFamily } from './fix';
import { impliedTypes, Retyping } from './retyping';
import { ownErrorsOf } from './trial';

export const INFER_TYPE: FixFamily = {
  changes({ analysis, item, problem }) {
    if (!(item instanceof Operation) || !item.isParsed || problem?.severity !== 'error') return [];
    if (!ownErrorsOf(item).includes(problem)) return [];
    // A use that disagrees with a faulty definition is mended there.
    const source = mismatchedSource(problem);
    return correctResults(analysis, source && ownErrorsOf(source).length > 0 ? source : item);
  },
};

/** Where a valid op allows the type that all its uses write. It comes after the fix that changes the use. */
export const ADOPT_USED_TYPE: FixFamily = {
  codes: ['use-type-mismatch'],
  changes({ analysis, problem }) {
    const source = problem && mismatchedSource(problem);
    if (!source) return [];
    const agree = source.results.every((result) => new Set([...result.uses()].map(({ type }) => type)).size <= 1);
    return agree ? correctResults(analysis, source) : [];
  },
};

/** The op whose result a use writes with another type. */
function mismatchedSource({ code, at }: Problem): Operation | undefined {
  const value = at instanceof Use ? at.value : at;
  if (code !== 'use-type-mismatch' || !(value instanceof Value) || value.argumentOf) return undefined;
  return value.owner instanceof Operation ? value.owner : undefined;
}

/**
 * The result types as the uses write them. Where an op allows several types, these come before the inferred ones, since
 * they show what was meant and leave the rest of the text alone.
 */
export const typesAtUses = ({ results }: Operation): (Type | undefined)[] =>
  results.map((result) => [...result.uses()].find(({ type }) => type.kind !== 'unknown' && type !== result.type)?.type);

/** A faulty op and each of its uses ask for the same change, as does each move of the cursor. */
const remembered = new WeakMap<Operation, { readonly revision: number; readonly changes: Change[] }>();

function correctResults(analysis: Analysis, op: Operation): Change[] {
  const { revision } = analysis;
  const known = remembered.get(op);
  const changes = known?.revision === revision ? known.changes : findCorrection(analysis, op);
  remembered.set(op, { revision, changes });
  return changes;
}

function findCorrection(analysis: Analysis, op: Operation): Change[] {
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
