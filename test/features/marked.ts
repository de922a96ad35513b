import { analyse } from '../support/check';

/** Analyses a snippet in which `‸` marks the cursor, `⟦⟧` a definition and `«»` references. */
export function marked(snippet) {
  const marks = { offset: 0, definition: undefined, references: [] };
  let removed = 0;
  let start = 0;
  const text = snippet.replace(/[‸⟦⟧«»]/g, (mark, index) => {
    const offset = index - removed++;
    if (mark === '‸') marks.offset = offset;
    else if (mark === '⟧') marks.definition = { start, end: offset };
    else if (mark === '»') marks.references.push({ start, end: offset });
    else start = offset;
    return '';
  });
  return { ...marks, text, analysis: analyse(text) };
}
