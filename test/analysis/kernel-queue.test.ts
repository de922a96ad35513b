import assert from 'node:assert/strict';
import { Analysis } from '../../server/src/document/analysis';
import { walk } from '../../server/src/ir/walk';
import { analyse, diagnose, pinned } from '../support/check';
import { editsAndUndos, seeded } from '../support/edits';
import { kernels, racyKernels, replace } from '../support/kernels';

const TEXT = racyKernels(3);
const racesOf = (analysis) => analysis.diagnostics().filter(({ code }) => code === 'workgroup-race');

function outcomesOf(analysis) {
  const outcomes = [];
  for (const { body } of analysis.chunks) walk(body, (item) => outcomes.push(analysis.kernelOutcome(item)));
  return outcomes.filter(Boolean);
}

describe('the inspection of kernels', () => {
  it('comes after the errors', () => {
    const analysis = new Analysis(`${TEXT}oops`, pinned(22));
    analysis.work(Number.POSITIVE_INFINITY);
    assert.deepEqual([analysis.diagnostics().length, outcomesOf(analysis)], [1, ['pending', 'pending', 'pending']]);
    assert.equal(racesOf(analysis.finish()).length, 3);
  });

  for (const [what, from, to, redone, races] of [
    ['its body', '// gap 1', 'gpu.barrier', 1, 2],
    ['its callee', 'arith.xori %i1, %one', 'arith.maxui %i1, %i1', 1, 2],
    ['its launch', '%n1 = arith.constant 64', '%n1 = arith.constant 1', 1, 2],
    // The op above is parsed again too, and it launches another kernel.
    ['its target', '@m1 {', '@m1 [#nvvm.target<chip = "sm_80">] {', 2, 3],
    ['other host code', '%spare1 = arith.constant 7', '%spare1 = arith.constant 8', 0, 3],
    ['the lines above it', '%spare0', '\n\n%spare0', 0, 3],
  ]) {
    it(`redoes at most ${redone} of three kernels after an edit to ${what}`, () => {
      const analysis = analyse(TEXT);
      const text = replace(analysis, TEXT, from, to);
      assert.ok(analysis.counters.kernels - 3 <= redone, `${analysis.counters.kernels - 3} were redone`);
      assert.equal(racesOf(analysis).length, races);
      assert.deepEqual(analysis.diagnostics(), analyse(text).diagnostics());
    });
  }

  it('keeps the findings of untouched kernels on show, with their lines up to date', () => {
    const analysis = analyse(TEXT);
    const start = TEXT.indexOf('// gap 0');
    analysis.edit(start, start, '\n\n');
    analysis.work(Number.POSITIVE_INFINITY);
    assert.deepEqual(racesOf(analysis), racesOf(analyse(analysis.buffer.slice())).slice(1));
    assert.match(racesOf(analysis)[0].message, /line \d+/);
  });

  for (const [where, from, to] of [
    ['it', '// gap 1', 'gpu.barrier %'],
    ['its callee', 'arith.xori %i1, %one', 'arith.xori %i1, %none'],
  ]) {
    it(`skips a kernel while ${where} has an error`, () => {
      const analysis = analyse(TEXT);
      const text = replace(analysis, TEXT, from, to);
      assert.deepEqual([outcomesOf(analysis), racesOf(analysis).length], [['analysed', 'errors', 'analysed'], 2]);
      replace(analysis, text, to, from);
      assert.equal(racesOf(analysis).length, 3);
    });
  }

  it('skips a kernel of very many ops', () => {
    assert.deepEqual(outcomesOf(analyse(kernels(1, 21_000))), ['budget']);
  });

  it('equals a fresh one after random edits, some in the middle of a kernel', () => {
    for (let seed = 1; seed <= 40; seed++) {
      const below = seeded(seed);
      const analysis = analyse(TEXT);
      for (const [edit, text] of editsAndUndos(TEXT, below, 8)) {
        analysis.edit(edit.start, edit.end, edit.text);
        if (below(3) === 0) {
          for (let steps = below(8); steps > 0; steps--) analysis.inspectKernels(-1);
          continue;
        }
        const [edited, fresh] = [analysis.finish(), analyse(text)].map((each) => [
          each.diagnostics(),
          outcomesOf(each),
        ]);
        assert.deepEqual(edited, fresh, `seed ${seed}`);
      }
    }
  });
});

describe('a race in a lit test', () => {
  for (const [command, severity] of [
    ['mlir-opt %s -canonicalize | FileCheck %s', 'information'],
    ['not iree-opt %s 2>&1 | mlir-translate --mlir-to-llvmir | FileCheck %s', 'information'],
    ['mlir-opt %s -gpu-lower-to-nvvm-pipeline \\\n// RUN: | mlir-runner | FileCheck %s', 'warning'],
    ['mlir-opt %s -o %t && %{run} %t', 'warning'],
  ]) {
    it(`is of severity ${severity} under ${command.replace(/\n/, '')}`, () => {
      const [race] = diagnose(`// RUN: ${command}\n${racyKernels(1)}`);
      assert.deepEqual([race.code, race.severity], ['workgroup-race', severity]);
    });
  }

  it('has the severity that the user sets', () => {
    const environment = { ...pinned(22), severities: { 'workgroup-race': 'error' } };
    const analysis = new Analysis(`// RUN: mlir-opt %s\n${racyKernels(1)}`, environment).finish();
    assert.equal(racesOf(analysis)[0].severity, 'error');
  });
});
