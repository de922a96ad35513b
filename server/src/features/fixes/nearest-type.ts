/** Replaces a misspelt builtin type with the nearest one with which its op reads. */
import { COMMON_TYPE_NAMES } from '../../syntax/builtin/types';
import type { FixFamily } from './fix';
import { replace } from './item-text';
import { nearestFirst } from './nearest-name';
import { ownErrorsOf, readEdited } from './trial';

const lettersOf = (word: string): string => [...word.toLowerCase()].sort().join('');

export const NEAREST_TYPE: FixFamily = {
  codes: ['syntax-error', 'invalid-type'],
  changes({ analysis, item, problem }) {
    if (!item || !problem || problem !== item.syntaxError) return [];
    const { buffer } = analysis;
    const start = problem.at.focusStart;
    const [written] = /^[a-z]\w*/i.exec(buffer.slice(start, buffer.lineEnd(buffer.lineAt(start)))) ?? [];
    if (!written || COMMON_TYPE_NAMES.includes(written)) return [];
    const fitting = [...nearestFirst(written, COMMON_TYPE_NAMES, (name) => name)].flatMap((meant) => {
      const edits = [replace({ start, end: start + written.length }, meant)];
      const edited = readEdited(analysis, item, edits);
      if (!edited) return [];
      // The same slip is often made twice in an op, so it is enough that the parser gets past this one.
      const reached = edited.syntaxError ? edited.syntaxError.at.focusStart - edited.start : Number.POSITIVE_INFINITY;
      if (reached <= start - item.start + meant.length) return [];
      const doubt = (ownErrorsOf(edited).length > 0 ? 2 : 0) + (lettersOf(meant) === lettersOf(written) ? 0 : 1);
      return [{ title: `Replace '${written}' with '${meant}'`, edits, doubt }];
    });
    const best = fitting.filter(({ doubt }) => fitting.every((other) => doubt <= other.doubt));
    return best.map(({ title, edits }) => ({ title, edits, isGuess: best.length > 1 }));
  },
};
