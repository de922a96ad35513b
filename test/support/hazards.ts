import assert from 'node:assert/strict';
import { diagnose } from './check';

/**
 * Asserts that a snippet draws exactly what it marks. A line that ends in `// CODE` or `// CODE: TEXT` must draw that
 * code, with TEXT in its message or hint; no other line may draw anything.
 */
export function checkHazards(text, release = 22) {
  const marks = text.split('\n').map((line) => /\S\s*\/\/ ([a-z]+(?:-[a-z]+)+)(?:: (.*))?$/.exec(line));
  const expected = marks.flatMap((mark, index) => (mark ? [`${index + 1} ${mark[1]}: ${mark[2] ?? ''}`] : []));
  const found = diagnose(text, release).map(({ line, code, text: message }) => {
    const mark = marks[line - 1];
    return `${line} ${code}: ${mark && message.includes(mark[2] ?? '') ? (mark[2] ?? '') : message}`;
  });
  assert.deepEqual(found, expected);
}
