import assert from 'node:assert/strict';
import { analyse } from '../support/check';
import { kernels, replace } from '../support/kernels';
import { snapshot } from '../support/snapshot';

describe('far effects', () => {
  for (const [name, from, to, message] of [
    ['a parameter type', '%p: f32', '%p: f64', /type of function argument 0 does not match/],
    ['a renamed symbol', 'func @k0', 'func @other', /@k0' is undefined/],
    ['an edited alias', '!real = f32', '!real = f64', /expects different type/],
    ['a deleted definition', '%c = arith.constant 1.0 : f32', '// gone', /undeclared SSA value/],
    ['a separator', '\nmodule', '\n// -----\nmodule', /undefined symbol alias/],
    ['an open brace', 'kernel {', 'kernel { scf.execute_region {', /expected/],
    ['an open string', '1.0', '"1.0', /string literal/],
    ['an open <', '%p: f32', '%p: vector<4xf32', /expected '>'/],
  ]) {
    it(`of ${name} equal a fresh open, and go when it is undone`, () => {
      const text = kernels(20, 5);
      const analysis = analyse(text);
      const edited = replace(analysis, text, from, to);
      assert.deepEqual(snapshot(analysis), snapshot(analyse(edited)));
      assert.match(JSON.stringify(analysis.diagnostics()), message);
      replace(analysis, edited, to, from);
      assert.deepEqual(snapshot(analysis), { ...snapshot(analyse(text)), diagnostics: [] });
    });
  }
});
