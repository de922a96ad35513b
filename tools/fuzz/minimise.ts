/** Shrinks a failing case for as long as it fails in the same way. */
import { applyEdit, type Edit } from '../../test/support/edits';
import type { Case, Step } from './cases';

const MOST_ATTEMPTS = 3000;
/** Runs of lines, lines, then tokens. */
const PIECES = [/(?:.*[\r\n]+){1,8}/g, /.*[\r\n]+|.+/g, / *(?:[%@#!^]?[\w.]+|\S)/g];

export function minimise(original: Case, stillFails: (candidate: Case) => boolean): Case {
  let best = original;
  let attempts = 0;
  function attempt(candidate: Case | undefined): boolean {
    if (!candidate || attempts++ > MOST_ATTEMPTS || !stillFails(candidate)) return false;
    best = candidate;
    return true;
  }
  for (let before: Case | undefined; before !== best; ) {
    before = best;
    for (const setting of ['target', 'sliceLength'] as const) {
      if (best[setting]) attempt({ ...best, [setting]: undefined });
    }
    for (let index = best.steps.length - 1; index >= 0; index--) attempt(withoutStep(best, index));
    while (attempt(withFirstEditApplied(best)));
    for (const pattern of PIECES) {
      for (const { 0: piece, index } of [...best.text.matchAll(pattern)].reverse()) {
        attempt(withoutText(best, index, piece.length));
      }
    }
  }
  return best;
}

/** Later offsets depend on an edit, so it goes only from the end, or with the next one if that restores the length. */
function withoutStep(fuzzCase: Case, index: number): Case | undefined {
  const { steps } = fuzzCase;
  const [step, next] = steps.slice(index);
  if (step?.kind !== 'edit' || !next) return step && { ...fuzzCase, steps: steps.toSpliced(index, 1) };
  const isUndone = next.kind === 'edit' && growthOf(step) + growthOf(next) === 0;
  return isUndone ? { ...fuzzCase, steps: steps.toSpliced(index, 2) } : undefined;
}

const growthOf = ({ start, end, text }: Edit): number => text.length - (end - start);

function withFirstEditApplied(fuzzCase: Case): Case | undefined {
  const [first, ...steps] = fuzzCase.steps;
  return first?.kind === 'edit' ? { ...fuzzCase, text: applyEdit(fuzzCase.text, first), steps } : undefined;
}

/** Moves the steps to match. Undefined where an edit touches the removed text. */
function withoutText(fuzzCase: Case, from: number, length: number): Case | undefined {
  const steps: Step[] = [];
  let gap = from;
  const moved = (offset: number): number => (offset <= gap ? offset : Math.max(gap, offset - length));
  for (const step of fuzzCase.steps) {
    steps.push('start' in step ? { ...step, start: moved(step.start), end: moved(step.end) } : step);
    if (step.kind !== 'edit' || step.start >= gap + length) continue;
    if (step.end > gap) return undefined;
    gap += growthOf(step);
  }
  return { ...fuzzCase, text: applyEdit(fuzzCase.text, { start: from, end: from + length, text: '' }), steps };
}
