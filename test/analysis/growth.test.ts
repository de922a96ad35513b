import assert from 'node:assert/strict';
import { Analysis } from '../../server/src/document/analysis';
import { Item } from '../../server/src/ir/item';
import { Scope } from '../../server/src/semantics/scope';
import { repeat } from '../support/kernels';
import { snapshot } from '../support/snapshot';

/** A scan of items asks each for its place, and a scan of scopes enters each. */
function stepsOf(work) {
  let steps = 0;
  const watched = [
    [Item.prototype, 'start', 'get'],
    [Item.prototype, 'position', 'get'],
    [Scope.prototype, 'forEachNested', 'value'],
  ].map(([owner, name, kind]) => {
    const original = Object.getOwnPropertyDescriptor(owner, name);
    function counted(...rest) {
      steps++;
      return original[kind].apply(this, rest);
    }
    Object.defineProperty(owner, name, { ...original, [kind]: counted });
    return () => Object.defineProperty(owner, name, original);
  });
  try {
    work();
  } finally {
    for (const restore of watched) restore();
  }
  return steps;
}

function assertLinear(stepsAt) {
  const [small, large] = [stepsAt(400), stepsAt(1600)];
  assert.ok(small > 0 && large < 6 * small, `${small} steps, then ${large} for four times the text`);
}

const open = (text) => new Analysis(text, undefined, 4096).finish();
const locations = (size) => repeat(size, (i) => `#loc${i} = loc("k.py":${i}:1)\n`);
const unknownFunctions = (size, name = 'k') =>
  repeat(
    size,
    (i) => `zz.func @${name}${i}(%p: i32) {\n  %a = zz.load %p : i32 loc(#loc${i})\n  zz.return\n} loc(#loc${i})\n`,
  ) + locations(size);

describe('the work to open a text grows with its length', () => {
  const texts = {
    'unknown functions with locations': unknownFunctions,
    'the same with long names': (size) => unknownFunctions(size, 'k'.repeat(300)),
    'one unknown function': (size) =>
      `zz.func @k() {\n${repeat(size, (i) => `  %a${i}, %b${i} = zz.pair loc(#loc${i})\n`)}}\n${locations(size)}`,
    'an op with many regions': (size) => `zz.switch ${repeat(size, () => 'case { zz.yield } ')}\n`,
  };
  for (const [name, make] of Object.entries(texts)) {
    it(`for ${name}`, () =>
      assertLinear((size) => stepsOf(() => assert.deepEqual(open(make(size)).diagnostics(), []))));
  }
});

describe('the work for an edit', () => {
  it('does not grow with the unknown ops around it', () => {
    const steps = (size) => {
      const text = unknownFunctions(size);
      const [analysis, at] = [open(text), text.indexOf('zz.load')];
      return stepsOf(() => analysis.edit(at, at, 'z'));
    };
    assert.ok(steps(1600) < 1.5 * steps(400));
  });

  const uses = {
    'unknown ops': (i) => `  %v${i} = zz.make : !t\n`,
    'ops with regions': (i) => `  %v${i} = scf.execute_region -> !t {\n    scf.yield %p : !t\n  }\n`,
  };
  for (const [name, use] of Object.entries(uses)) {
    it(`to an alias grows with its uses in ${name}`, () =>
      assertLinear((size) => {
        const text = `!t = i32\nfunc.func @f(%p: !t) -> i32 {\n${repeat(size, use)}  return %p : !t\n}\n`;
        const analysis = open(text);
        const steps = stepsOf(() => {
          analysis.edit(5, 6, 'f');
          analysis.finish();
        });
        assert.equal(analysis.diagnostics().length, 1);
        assert.deepEqual(snapshot(analysis), snapshot(open(text.replace('i32', 'f32'))));
        return steps;
      }));
  }
});
