import assert from 'node:assert/strict';
import { analyse } from '../support/check';
import { repeat, replace } from '../support/kernels';
import { snapshot } from '../support/snapshot';

const COUNT = 10;
const OPS = 30;
const file = `!real = f32
module {
${repeat(
  COUNT,
  (k) => `  func.func @f${k}(%p: !real) -> f32 {
    %c${k} = arith.constant 1.0 : f32
    cf.br ^next(%p : f32)
  ^next(%q: f32):
${repeat(OPS, (i) => `    %v${i} = arith.addf %q, %c${k} : !real loc(#here)\n`)}    return %q : f32
  }
`,
)}}
#here = loc("a.py":1:1)
`;

describe('a slip that changes the nesting, and its undoing', () => {
  const slips = [
    ['%c1 = arith.constant 1.0 : f32', '%c1 = arith.constant 1.0 : f32 }'],
    ['@f1(%p: !real) -> f32 {', '@f1(%p: !real) -> f32 '],
    ['func.func @f1', 'func.fxunc @f1'],
    ['module', 'moxdule'],
    ['module', '/module'],
  ];
  for (const [from, to] of slips) {
    it(`leaves the other functions' bodies unparsed for ${JSON.stringify(to)}`, () => {
      const analysis = analyse(file);
      let text = file;
      for (const [old, typed] of [
        [from, to],
        [to, from],
      ]) {
        analysis.counters.parsed = 0;
        text = replace(analysis, text, old, typed);
        assert.ok(analysis.counters.parsed < 3 * (OPS + COUNT), `${analysis.counters.parsed} parsed`);
        assert.deepEqual(snapshot(analysis), snapshot(analyse(text)));
      }
    });
  }

  it('reads moved ops again if the same edit changes their alias', () => {
    const analysis = analyse(file);
    const text = replace(analysis, file, 'f32\nmodule', 'f64\nmoxdule');
    assert.deepEqual(snapshot(analysis), snapshot(analyse(text)));
  });
});
