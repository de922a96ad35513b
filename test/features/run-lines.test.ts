import assert from 'node:assert/strict';
import { completionsAt } from '../../server/src/features/completion';
import { fixesIn } from '../../server/src/features/fixes';
import { applyEdits } from '../../server/src/features/fixes/fix';
import { hoverAt } from '../../server/src/features/hover';
import { analyse } from '../support/check';
import { marked } from './marked';

const file = (command) => `// RUN: ${command}\nfunc.func private @f()\n`;
const pipeline = (text) => `mlir-opt %s --pass-pipeline="${text}"`;

describe('slips in RUN lines', () => {
  for (const [wrong, right] of [
    ['my-opt %s -canonicalise', 'my-opt %s -canonicalize'],
    ['mlir-translate %s --split-imput-file', 'mlir-translate %s --split-input-file'],
    ['mlir-opt %s --convert-gpu-to-rodcl', 'mlir-opt %s --convert-gpu-to-rocdl'],
    ['mlir-opt %s --symbol_dce', 'mlir-opt %s --symbol-dce'],
    ['mlir-opt %s -canonicalize="top-dwon=0"', 'mlir-opt %s -canonicalize="top-down=0"'],
    ['mlir-opt %s | FileCheck %s --alow-empty', 'mlir-opt %s | FileCheck %s --allow-empty'],
    [pipeline('any(cse, \\\r\n// RUN: cannonicalize)'), pipeline('any(cse, \\\r\n// RUN: canonicalize)')],
    [
      pipeline('any(canonicalize{region-simplify=agressive})'),
      pipeline('any(canonicalize{region-simplify=aggressive})'),
    ],
    [pipeline('any(func.func(cse'), pipeline('any(func.func(cse))')],
    [pipeline('any(cse))'), pipeline('any(cse)')],
    [pipeline('any(canonicalize{top-down=0,cse)'), pipeline('any(canonicalize{top-down=0},cse)')],
  ]) {
    it(`corrects ${JSON.stringify(wrong)}`, () => {
      const analysis = analyse(file(wrong));
      const found = analysis.diagnostics().filter(({ code }) => /^(misspelt-pass|unbalanced-pipeline)$/.test(code));
      assert.equal(found.length, 1);
      assert.equal(applyEdits(file(wrong), fixesIn(analysis, found[0])[0].edits), file(right));
    });
  }

  for (const command of [
    'my-opt %s --convert-tpu-to-nvvm --my-canonicalize --canonicalizer --my-pass="top-dwon"',
    'not mlir-opt %s --canonicalise',
    'mlir-opt %s --canonicalize=top-down=True',
    pipeline('any(%{rest}'),
    pipeline('any(my-pass{pattern=(})'),
  ]) {
    it(`accepts ${command}`, () => assert.deepEqual(analyse(file(command)).diagnostics(), []));
  }

  it('follows edits', () => {
    const text = file('mlir-opt %s -canonicalise');
    const analysis = analyse(text);
    analysis.diagnostics();
    analysis.edit(0, 0, '\n');
    assert.equal(analysis.finish().diagnostics()[0].start, text.indexOf('canon') + 1);
    analysis.edit(text.indexOf('se\n') + 1, text.indexOf('se\n') + 2, 'z');
    assert.deepEqual(analysis.finish().diagnostics(), []);
  });
});

describe('names in RUN lines', () => {
  for (const [command, label] of [
    ['mlir-opt %s --gpu-kernel-o‸', 'gpu-kernel-outlining'],
    ['mlir-opt %s --split‸', 'split-input-file'],
    ['mlir-opt %s --canonicalize=‸', 'top-down'],
    ['mlir-opt %s --pass-pipeline="builtin.module(cse, canon‸', 'canonicalize'],
    [pipeline('any(convert-gpu-to-nvvm{‸})'), 'index-bitwidth'],
    [pipeline('any(canonicalize{region-simplify=‸})'), 'aggressive'],
    ['mlir-opt %s | FileCheck --check‸', 'check-prefixes'],
  ]) {
    it(`completes ${command}`, () => {
      const { analysis, offset } = marked(file(command));
      const { range, candidates } = completionsAt(analysis, offset);
      assert.equal(range.end, offset);
      assert.ok(candidates.some((each) => each.label === label));
    });
  }

  it('explains a pass and an option, and nothing of an unknown pass', () => {
    const hover = (text) => {
      const { analysis, offset } = marked(file(pipeline(text)));
      return hoverAt(analysis, offset)?.paragraphs;
    };
    assert.ok(hover('any(canon‸icalize)')[2].entries.some(({ term }) => term.startsWith('max-iterations')));
    assert.equal(hover('any(canonicalize{top‸-down=0})')[0].text, 'top-down: bool (default true)');
    assert.equal(hover('any(my-pa‸ss)'), undefined);
  });
});
