import assert from 'node:assert/strict';
import { definitionAt, referencesAt } from '../../server/src/features/navigation';
import { marked } from './marked';

/** Asserts the same answers from the definition and from both ends of every reference, or from the cursor alone. */
export function navigate(snippet) {
  const { analysis, offset, definition, references } = marked(snippet);
  const all = [definition ?? [], references].flat().sort((a, b) => a.start - b.start);
  for (const from of snippet.includes('‸') ? [offset] : all.flatMap(({ start, end }) => [start, end])) {
    assert.deepEqual(definitionAt(analysis, from), definition);
    assert.deepEqual(referencesAt(analysis, from, false), references);
    assert.deepEqual(referencesAt(analysis, from, true), all);
  }
}
