import assert from 'node:assert/strict';
import { completionsAt } from '../../server/src/features/completion';
import { fixesIn } from '../../server/src/features/fixes';
import { analyse } from '../support/check';
import { snapshot } from '../support/snapshot';

/** Replaces the first `old`, and asserts that the analysis equals a fresh one. */
function edited(text, old, replacement, release = 22) {
  const analysis = analyse(text, release);
  const start = text.indexOf(old);
  analysis.edit(start, start + old.length, replacement);
  assert.deepEqual(snapshot(analysis.finish()), snapshot(analyse(analysis.buffer.slice(), release)));
  return analysis;
}

const labelsAtEnd = (analysis) => completionsAt(analysis, analysis.buffer.length).candidates.map(({ label }) => label);

describe('the history of edits', () => {
  it('leaves no evidence of a release behind in a deleted chunk', () => {
    const old = '// -----\nfunc @old() {\n  return\n}\n';
    const text = `${'// A long text.\n'.repeat(1000)}module {}\n${old}`;
    assert.equal(analyse(text, 'auto').release.release, 14);
    assert.equal(edited(text, old, '', 'auto').release.release, 22);
  });

  it('does not decide between releases that read a short text equally badly', () => {
    const text = 'func @f(%m: memref<8xi32>, %n: i32)\n  %0 = atomic_rmw addi %n, %m[] : (i32, memref<8xi32>) -> i32\n';
    const analysis = edited(text, 'addi', 'add)i', 'auto');
    assert.deepEqual(analysis.release, analyse(analysis.buffer.slice(), 'auto').release);
  });

  it('does not decide between names that are equally near to a misspelt one', () => {
    const firstFix = (analysis) => fixesIn(analysis, { start: 0, end: analysis.buffer.length })[0].title;
    const results = '%first, %b = "a.b"() : () -> (i1, i1)\n"a.c"(%c) : (i1) -> ()';
    assert.equal(firstFix(edited(results, '%first', '%a')), "Replace '%c' with '%a'");
    assert.equal(firstFix(edited('!first = i8\n!b = i8\n!user = !c', '!first', '!a')), "Replace '!c' with '!a'");
    const functions = 'func.func private @first()\nfunc.func private @b()\nfunc.call @c() : () -> ()';
    assert.equal(firstFix(edited(functions, '@first', '@a')), "Replace '@c' with '@a'");
  });

  it('does not change the order of completions', () => {
    const functions = 'func.func private @z()\nfunc.func private @b()\nfunc.call @';
    assert.deepEqual(labelsAtEnd(edited(functions, '@z', '@a')), ['@a', '@b']);
    const aliases = '!tz = i8\n!tb = i8\n!c = !t';
    assert.deepEqual(labelsAtEnd(edited(aliases, '!tz', '!ta')).slice(0, 2), ['!ta', '!tb']);
  });
});
