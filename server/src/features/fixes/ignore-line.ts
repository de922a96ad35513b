/** Silences a warning on its line with a comment. */
import { pragmasIn } from '../../document/pragmas';
import type { FixFamily } from './fix';
import { indentOf, insertLines } from './insert-lines';
import { insert } from './item-text';

export const IGNORE_LINE: FixFamily = {
  isWorkaround: true,
  changes({ analysis: { buffer }, diagnostic, problem }) {
    const { code, start } = diagnostic;
    // Also a warning that the settings show as something else.
    if ((problem ?? diagnostic).severity !== 'warning' || code === 'invalid-pragma') return [];
    const line = buffer.lineAt(start);
    const existing = pragmasIn(buffer).find(({ key, subject, value }) => key === 'ignore' && subject === line && value);
    const edits = existing
      ? [insert(existing.end, `,${code}`)]
      : insertLines(buffer, [{ before: line, text: `${indentOf(buffer, line)}// mlir-gpu: ignore=${code}` }]);
    return [{ title: `Ignore '${code}' on this line`, edits }];
  },
};
