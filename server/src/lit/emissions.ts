/** What `mlir-opt` gives for a problem: its error, the errors that follow from it, and its notes, which are fewer than ours. */

import type { PlacedProblem } from '../analysis/collect';
import { ownStretches, tokensIn } from '../analysis/written-tokens';
import { Operation } from '../ir/operation';
import type { Anchor } from '../ir/problem';
import type { Region } from '../ir/region';
import { Value } from '../ir/value';
import type { TextBuffer } from '../text/text-buffer';
import type { Emission } from './expectations';

/** The problem's own comes first. */
export function emissionsOf(placed: PlacedProblem, buffer: TextBuffer): Emission[] {
  const { problem, range } = placed;
  const emit = (kind: string, message: string, at: Anchor | undefined, { start, end } = range): Emission => ({
    kind,
    message,
    start,
    end,
    line: hasNoLine(at, buffer) ? undefined : buffer.positionAt(start).line,
  });
  const note = (message: string, at: Anchor): Emission =>
    emit('note', message, at, { start: at.focusStart, end: at.focusEnd });

  const emissions = [
    emit(problem.since || problem.unknownName ? 'error' : problem.severity, problem.message, problem.at),
  ];
  for (const { message, distance } of problem.followUps ?? []) {
    const start = problem.at.focusStart + distance;
    emissions.push(emit('error', message, undefined, { start, end: start }));
  }
  for (const { at, message, isUpstream } of problem.notes ?? []) {
    if (problem.code === 'use-not-dominated' && at instanceof Value)
      emissions.push(note(dominanceNote(at, placed), at.argumentOf?.owner ?? at.owner));
    else if (isUpstream) emissions.push(note(message, at));
  }
  if (problem.impliedNote) emissions.push(note(problem.impliedNote, problem.at));
  return emissions;
}

export const isError = ({ kind }: { readonly kind: string }): boolean => kind === 'error';

function hasNoLine(at: Anchor | undefined, buffer: TextBuffer): boolean {
  if (!(at instanceof Operation) || !at.isInTree) return false;
  const tail = ownStretches(at).at(-1);
  if (!tail || buffer.slice(at.end - 1, at.end) !== ')') return false;
  const [keyword, open, place] = [...tokensIn(buffer, tail)].slice(-4).map(({ text }) => text);
  return keyword === 'loc' && open === '(' && (place === 'unknown' || place.startsWith('"'));
}

function dominanceNote(value: Value, { item }: PlacedProblem): string {
  const [home, here] = [value.region as Region, item.region as Region];
  let relation = 'neither in a parent nor in a child region';
  if (home === here) relation = 'in the same region';
  else if (encloses(home, here)) relation = 'in a parent region';
  else if (encloses(here, home)) relation = 'in a child region';
  if (value.argumentOf) {
    const index = value.owner === home.owner ? 0 : [...home.blocks].indexOf(home.blockOf(value.owner));
    return `operand defined as a block argument (block #${index} ${relation})`;
  }
  if (home === here && home.blockOf(value.owner) === home.blockOf(item)) relation = 'in the same block';
  return `operand defined here (op ${relation.startsWith('neither') ? 'is ' : ''}${relation})`;
}

function encloses(outer: Region, inner: Region | undefined): boolean {
  return inner !== undefined && (inner === outer || encloses(outer, inner.parent));
}
