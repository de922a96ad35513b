/** Corrects a name or a bracket in a RUN line. */

import { runLineSlips } from '../../lit/passes/slips';
import type { FixFamily } from './fix';

export const CORRECT_RUN_LINE: FixFamily = {
  codes: ['misspelt-pass', 'unbalanced-pipeline'],
  changes: ({ analysis, diagnostic }) =>
    runLineSlips(analysis.buffer)
      .filter(({ start, code }) => start === diagnostic.start && code === diagnostic.code)
      // Where a bracket belongs is a guess.
      .map(({ code, fix: { title, ...edit } }) => ({ title, edits: [edit], isGuess: code === 'unbalanced-pipeline' })),
};
