/** MLIR snippets in, diagnostics out. */
import assert from 'node:assert/strict';
import { rulesFor } from '../../server/src/dialects/registry';
import { Analysis } from '../../server/src/document/analysis';

/** `'auto'` pins nothing. */
export const pinned = (value) => ({
  rules: rulesFor,
  release: value === 'auto' ? undefined : { value, origin: 'a test' },
});

export function analyse(text, release = 22) {
  const analysis = new Analysis(text, pinned(release));
  analysis.finish();
  return analysis;
}

/** Each diagnostic with its line, counted from 1, and with its hint after its message. */
export function diagnose(text, release = 22) {
  const analysis = analyse(text, release);
  return analysis.diagnostics().map((diagnostic) => ({
    ...diagnostic,
    line: analysis.buffer.positionAt(diagnostic.start).line + 1,
    text: [diagnostic.message, diagnostic.hint].filter(Boolean).join('\n'),
  }));
}

/**
 * Asserts that a snippet draws exactly the errors that it marks. A line that ends in `// error: TEXT` must draw one
 * error that contains TEXT; no other line may draw any.
 */
export function check(text, release = 22) {
  const marks = text.split('\n').map((line) => /\/\/ error: (.*)$/.exec(line)?.[1]);
  const expected = marks.flatMap((mark, index) => (mark ? [`${index + 1}: ${mark}`] : []));
  const found = diagnose(text, release)
    .filter(({ severity }) => severity === 'error')
    .map(({ line, text }) => `${line}: ${marks[line - 1] && text.includes(marks[line - 1]) ? marks[line - 1] : text}`);
  assert.deepEqual(found, expected);
}
