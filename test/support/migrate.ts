/** A snippet of an old release in, the new release's out. */
import assert from 'node:assert/strict';
import { migrate } from '../../server/src/features/migration/engine';
import { check } from './check';

/**
 * Asserts that a valid snippet is carried over whole, that the result has each of `parts`, and that a second run changes
 * nothing. Gives the result.
 */
export function migrates(from, text, parts = [], to = 22) {
  check(text, from);
  const result = migrate(text, from, to);
  assert.deepEqual(result.left, [], `${JSON.stringify(result.left)} in\n${result.text}`);
  for (const part of [parts].flat()) assert.ok(result.text.includes(part), `no '${part}' in\n${result.text}`);
  assert.equal(migrate(result.text, from, to).text, result.text);
  return result.text;
}

/** Asserts that something is left, for a reason that matches. */
export function leaves(from, text, reason, to = 22) {
  check(text, from);
  const { left } = migrate(text, from, to);
  assert.match(left.map((each) => each.reason).join('\n'), reason);
}
