import assert from 'node:assert/strict';
import configuration from '../../client/language-configuration.json';

describe('the language configuration', () => {
  for (const [line, words] of [
    ['%x = func.call @f(%arg0, %c-1)', ['%x', 'func.call', '@f', '%arg0', '%c-1']],
    ['cf.br ^bb0(%0 : !gpu.async.token)', ['cf.br', '^bb0', '%0', '!gpu.async.token']],
    ['@kernels::@add #map 1.5e-3 %y->f32', ['@kernels', '@add', '#map', '1.5e-3', '%y', 'f32']],
  ]) {
    it(`finds the words of ${line}`, () =>
      assert.deepEqual(line.match(new RegExp(configuration.wordPattern, 'g')), words));
  }

  for (const [line, outdentsItself, indentsNext] of [
    ['func.func @f() -> i1 {', false, true],
    ['a.b "x://y" ({ // c', false, true],
    ['  } else {', true, true],
    ['  }) : () -> ()', true, false],
    ['  ^bb1:', true, true],
    ['  ^bb1(%x: i1):  // pred: ^bb0', true, true],
    ['      ^bb1(%x : i1), ^bb2', false, false],
    ['// CHECK: a.b {', false, false],
    ['a.b {c = "{"}', false, false],
  ]) {
    it(`indents around ${line}`, () => {
      const { decreaseIndentPattern, increaseIndentPattern } = configuration.indentationRules;
      assert.equal(new RegExp(decreaseIndentPattern).test(line), outdentsItself);
      assert.equal(new RegExp(increaseIndentPattern).test(line), indentsNext);
    });
  }

  it('does not pair angle brackets, which the > of an arrow would close', () => {
    const openers = [
      ...configuration.brackets.map(([open]) => open),
      ...configuration.autoClosingPairs.map(({ open }) => open),
    ];
    assert.ok(!openers.includes('<'));
  });
});
