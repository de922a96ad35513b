import assert from 'node:assert/strict';
import { applyEdits } from '../../server/src/features/fixes/fix';
import { definitionAt } from '../../server/src/features/navigation';
import { rename } from '../../server/src/features/rename';
import { Refusal } from '../../server/src/features/rename/renaming';
import { analyse } from '../support/check';

const NAMES = /[%^@#!][\w$.]+/g;

/**
 * Renames random names, mostly to others of the same text, and asserts that each rename that is not refused keeps the
 * diagnostics and what every name refers to. Gives each outcome.
 */
export function checkRenames(text: string, below, count: number, release = 22): string[] {
  const before = analyse(text, release);
  const names = [...text.matchAll(NAMES)];
  const expected = meaningOf(before, text);
  return Array.from({ length: names.length > 0 ? count : 0 }, () => {
    const { 0: old, index } = names[below(names.length)];
    const others = names.filter(([name]) => name[0] === old[0]);
    const name = below(3) === 0 ? 'fresh' : others[below(others.length)][0];
    try {
      const renamed = applyEdits(text, rename(before, index + 1, name));
      assert.deepEqual(meaningOf(analyse(renamed, release), renamed), expected, `${old} to ${name} gave\n${renamed}`);
      return 'renamed';
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  });
}

function meaningOf(analysis, text: string) {
  const names = [...text.matchAll(NAMES)];
  const lineAt = (offset) => analysis.buffer.positionAt(offset).line;
  const numbers = new Map(names.map(({ index }, number) => [index, number]));
  return {
    diagnostics: analysis
      .diagnostics()
      .map(
        ({ code, start, message }) => `${lineAt(start)} ${code} ${message.replace(/'[^']*'|[%^@#!][\w$.]+/g, 'NAME')}`,
      ),
    definitions: names.map(({ index }) => {
      const definition = definitionAt(analysis, index + 1);
      return definition && `${lineAt(definition.start)} ${numbers.get(definition.start)}`;
    }),
  };
}
