import assert from 'node:assert/strict';
import { targetExplanation, targetLabel } from '../../client/src/target-text';
import { statusOf } from '../../server/src/lsp/workspace/status';
import { analyse } from '../support/check';

const PICKED = '// mlir-gpu: target=gfx942\n';
const status = (text) => statusOf({ uri: 'untitled:a', analysis: analyse(text, 22) });
const nvidia = (chip) => `gpu.module @${chip} [#nvvm.target<chip = "${chip}">] {}\n`;

describe("the status item's target", () => {
  for (const [what, text, label] of [
    ['no chip', 'gpu.module @m {}', 'auto target'],
    ['the picked chip', `${PICKED}gpu.module @m {}`, 'gfx942'],
    ['the picked chip outside any module', `${PICKED}func.func private @f()`, 'gfx942'],
    ['an attribute', nvidia('sm_80'), 'sm_80'],
    ['an attribute over the picked chip', `${PICKED}module { module { ${nvidia('sm_80')} } }`, 'sm_80'],
    ['an attribute with no chip', `${PICKED}gpu.module @m [#nvvm.target] {}`, 'nvvm.target'],
    ['both, where a module has no attribute', `${PICKED}${nvidia('sm_80')}gpu.module @m {}`, 'sm_80, gfx942'],
    ["a binary's objects", `${PICKED}gpu.binary @b [#gpu.object<#rocdl.target<chip = "gfx90a">, "">]`, 'gfx90a'],
    [
      'the first few of all chunks',
      ['sm_70', 'sm_70', 'sm_75', 'sm_80', 'sm_86', 'sm_90'].map(nvidia).join('// -----\n'),
      'sm_70, sm_75, sm_80 +2',
    ],
  ]) {
    it(`names ${what}`, () => assert.equal(targetLabel(status(text)), label));
  }

  it('follows edits', () => {
    const text = `module {\n${nvidia('sm_80')}}`;
    const analysis = analyse(text, 22);
    const label = () => {
      analysis.diagnostics();
      return targetLabel(statusOf({ uri: 'untitled:a', analysis }));
    };
    assert.equal(label(), 'sm_80');
    analysis.edit(text.lastIndexOf('80'), text.lastIndexOf('80') + 2, '90');
    assert.equal(label(), 'sm_90');
    analysis.edit(text.length - 1, text.length - 1, nvidia('sm_70'));
    assert.equal(label(), 'sm_90, sm_70');
  });

  it('says where the picked chip still applies', () =>
    assert.match(
      targetExplanation(status(PICKED + nvidia('sm_80'))),
      /^sm_80, set by a target attribute; for other code, gfx942, set by /,
    ));
});
