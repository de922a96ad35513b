import assert from 'node:assert/strict';
import { analyse } from '../support/check';
import { kernels, repeat, replace } from '../support/kernels';

const huge = (size) => kernels(1, size);
const many = (size) => kernels(size / 10, 10);
const generic = (size) =>
  `"builtin.module"() ({\n${repeat(size, (i) => `  %v0_${i} = "ub.poison"() : () -> f32 loc(#loc${i})\n`)}}) : () -> ()\n${repeat(size, (i) => `#loc${i} = loc("a.py":${i}:1)\n`)}`;

/** Items parsed and verified, and kernels inspected, for an edit and its undoing. */
function cost(text, from, to) {
  const analysis = analyse(text);
  assert.deepEqual(analysis.diagnostics(), []);
  Object.assign(analysis.counters, { parsed: 0, verified: 0, kernels: 0 });
  replace(analysis, replace(analysis, text, from, to), to, from);
  return analysis.counters;
}

describe('the work for an edit', () => {
  const cases = [
    [huge, '(%p: f32)', '(%p: f32 )'],
    [huge, '1.0', '2.0'],
    [huge, '\n      %c =', ' \n      %c ='],
    [generic, '"a.py":5:', '"b.py":5:'],
    ...[huge, many, generic].flatMap((make) =>
      ['0_5x =', '0_5 = {', '0_5 = "', '0_5 = <'].map((to) => [make, '0_5 =', to]),
    ),
    ...[huge, many].map((make) => [make, 'f32\n      %v0_5', 'f32 {\n      %v0_5']),
  ];
  for (const [make, from, to] of cases) {
    it(`is bounded for ${JSON.stringify(to)} in the ${make.name} file`, () => {
      const small = cost(make(500), from, to);
      assert.deepEqual(cost(make(2000), from, to), small);
      assert.ok(small.parsed > 0 && small.parsed + small.verified < 100, JSON.stringify(small));
    });
  }

  it("covers exactly a kernel's launches when its parameter type changes", () => {
    const verified = (text) => cost(text, '@k0(%p: f32', '@k0(%p: f64').verified;
    const text = many(500);
    const unlaunched = verified(text.replaceAll('@m::@k0 ', '@m::@k1 '));
    assert.ok(unlaunched < 20);
    assert.equal(verified(text) - unlaunched, 2 * 3);
  });
});
