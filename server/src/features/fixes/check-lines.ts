/** The repairs that come with the warnings about FileCheck lines and expectations. */

import { checkFindingsIn } from '../../lit/checks';
import type { FixFamily } from './fix';
import { indentOf, insertLines, lineBreakOf } from './insert-lines';

export const REPAIR_CHECK: FixFamily = {
  codes: ['ignored-check', 'unused-check-prefix', 'invalid-check', 'undefined-capture', 'ignored-expectation'],
  changes({ analysis: { buffer }, diagnostic: { start, code } }) {
    const found = checkFindingsIn(buffer).find(
      ({ diagnostic }) => diagnostic.start === start && diagnostic.code === code,
    );
    return (found?.repairs ?? []).map((repair) => ({
      ...repair,
      edits: repair.edits.flatMap((edit) => {
        if (!edit.text.includes('\n')) return edit;
        const line = buffer.lineAt(edit.start);
        const text = edit.text.replace('\n', lineBreakOf(buffer) + indentOf(buffer, line));
        const [, ...movedExpectations] = insertLines(buffer, [{ before: line + 1, text }]);
        return [{ ...edit, text }, ...movedExpectations];
      }),
    }));
  },
};
