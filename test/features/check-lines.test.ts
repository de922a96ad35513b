import assert from 'node:assert/strict';
import { completionsAt } from '../../server/src/features/completion';
import { fixesIn } from '../../server/src/features/fixes';
import { applyEdits } from '../../server/src/features/fixes/fix';
import { prepareRename, rename } from '../../server/src/features/rename';
import { analyse } from '../support/check';

const test = (body, options = '') => `// RUN: mlir-opt %s | FileCheck %s ${options}\n${body}\n`;
const codes = (text) =>
  analyse(text)
    .diagnostics()
    .map(({ code }) => code);

/** The text draws one warning, whose first fix gives `fixed`, which draws none. */
function repairs(code, text, fixed) {
  for (const lineBreak of ['\n', '\r\n']) {
    const [before, after] = [text, fixed].map((each) => each.replaceAll('\n', lineBreak));
    const analysis = analyse(before);
    assert.deepEqual(codes(before), [code]);
    assert.equal(applyEdits(before, fixesIn(analysis, analysis.diagnostics()[0])[0].edits), after);
    assert.deepEqual(codes(after), []);
  }
}

describe('Mistakes in CHECK lines', () => {
  const first = '// CHECK: %[[SUM:.*]] = first\n  // ';
  for (const [code, wrong, right] of [
    ['ignored-check', 'CHEKC: a', 'CHECK: a'],
    ['ignored-check', 'CHCEK-DAG: a', 'CHECK-DAG: a'],
    ['ignored-check', 'CHECK-NXET: a', 'CHECK-NEXT: a'],
    ['ignored-check', 'CHECK_NEXT: a', 'CHECK-NEXT: a'],
    ['ignored-check', 'CHECK-COUNT3: a', 'CHECK-COUNT-3: a'],
    ['ignored-check', 'CHECK-SAME a: i32', 'CHECK-SAME: a: i32'],
    ['ignored-check', 'CHECK return', 'CHECK: return'],
    ['ignored-check', 'CHECK : a', 'CHECK: a'],
    ['ignored-check', 'CHECK NEXT: a', 'CHECK-NEXT: a'],
    ['ignored-check', 'CHECK-SAME-DAG: a', 'CHECK-DAG: a'],
    ['ignored-check', 'CHECK{literal}: [[1]]', 'CHECK{LITERAL}: [[1]]'],
    ['ignored-check', 'CHECK{LITERAL}-NEXT: a', 'CHECK-NEXT{LITERAL}: a'],
    ['invalid-check', 'CHECK: %{{.* = a', 'CHECK: %{{.*}} = a'],
    ['invalid-check', 'CHECK: %{{[0-9]+} = a', 'CHECK: %{{[0-9]+}} = a'],
    ['invalid-check', 'CHECK: a %[[SUM] : i32', 'CHECK: a %[[SUM]] : i32'],
    ['invalid-check', 'CHECK: %[[B:.* = a\n// CHECK: [[B]]', 'CHECK: %[[B:.*]] = a\n// CHECK: [[B]]'],
    ['invalid-check', 'CHECK: dense<[[1, 2]]>', 'CHECK: dense<{{\\[\\[}}1, 2]]>'],
    ['invalid-check', 'CHECK-NEXT:', 'CHECK-EMPTY:'],
    ['invalid-check', 'CHECK-LABEL: @f(%[[A:.*]]: i1)', 'CHECK-LABEL: @f(\n  // CHECK-SAME: %[[A:.*]]: i1)'],
    ['undefined-capture', 'CHECK: %[[SMU]]', 'CHECK: %[[SUM]]'],
    ['undefined-capture', 'CHECK: [[#WIDTH]]', 'CHECK: [[#WIDTH:]]'],
    ['ignored-expectation', 'expected-eror {{a}}', 'expected-error {{a}}'],
  ]) {
    const run = code === 'ignored-expectation' ? '// RUN: my-opt %s --verify-diagnostics\n' : '';
    it(`repairs ${wrong}`, () => repairs(code, run + test(first + wrong), run + test(first + right)));
  }

  it('repairs a first CHECK-NEXT', () =>
    repairs('invalid-check', test('// CHECK-DAG: a\n// CHECK-NEXT: b'), test('// CHECK-DAG: a\n// CHECK: b')));

  it('enables a prefix', () => {
    const body = '// CHECK: a\n// WIDE: b\n// WIDE-NEXT: c';
    repairs('unused-check-prefix', test(body, '-v'), test(body, '-v --check-prefixes=CHECK,WIDE'));
    repairs(
      'unused-check-prefix',
      '// RUN: mlir-opt %s\n// CHECK: a',
      '// RUN: mlir-opt %s | FileCheck %s\n// CHECK: a',
    );
  });

  it('has the compiler read expectations', () => {
    const text = '// RUN: my-opt %s\n// expected-remark {{a}}\n// expected-remark {{b}}\n';
    repairs('ignored-expectation', text, text.replace('my-opt', 'my-opt --verify-diagnostics'));
  });

  it('judges captures under each command', () => {
    const body = '// A: [[V:.*]]\n// B: b\n// CHECK: [[V]]';
    assert.deepEqual(codes(test('', '--check-prefixes=CHECK,A') + test(body, '--check-prefixes=CHECK,B')), [
      'undefined-capture',
    ]);
    const scoped = '// CHECK: [[V:.*]] [[$G:.*]]\n// CHECK-LABEL: f\n// CHECK: [[V]] [[$G]]';
    assert.deepEqual(codes(test(scoped, '--enable-var-scope')), ['undefined-capture']);
    assert.deepEqual(codes(test(scoped)), []);
  });

  for (const text of [
    '// CHEKC: no RUN line',
    test('// CHECK that the loop is gone\n// CHECK-DAG is used since order varies\n// Check: this\n// NOTE: a'),
    test('// CHECK-DISABLED: a\n// NOCHECK: a\n// XCHECK-NEXT: a\n// COM: CHECK: {{\n// TODO-CHECK: a'),
    test('// CHECK{LITERAL}: [[1]] {{\n// CHECK: [[[T]]] [[#N+1]] [[@LINE+1]] [[#]]', '-D T=f32 -D#%x,N=1'),
    test('// CHECK-NOT: [[V]]\n// CHECK: [[V:[a-z]+]]\n// CHECK-EMPTY:'),
    test('// MINE: CHECK: {{', '--comment-prefixes=MINE,RUN'),
    test('// CHECK-NEXT: [[V]]\n// OTHER-NEXT: a', '%{options}'),
    test('// CHECK: a\n// R-UN: FileCheck %s --check-prefix=LATER\n// LATER-LABEL: a'),
    '// DEFINE: %{run} = my-opt --verify-diagnostics\n// RUN: %{run} %s\n// CHECK: a\n// expected-remark {{a}}',
    '// RUN: my-opt %s\n// expected-note {{for the test that loads this file}}',
  ]) {
    it(`accepts ${JSON.stringify(text)}`, () => assert.deepEqual(codes(text), []));
  }

  it('follows an edit to a RUN line', () => {
    const text = test('// CHECK: [[T]]');
    const analysis = analyse(text);
    assert.equal(analysis.diagnostics().length, 1);
    analysis.edit(text.indexOf('\n'), text.indexOf('\n'), '-DT=f32');
    assert.deepEqual(analysis.finish().diagnostics(), []);
  });
});

describe('A capture', () => {
  const at = (marked) => [analyse(marked.replace('‸', '')), marked.indexOf('‸')] as const;
  const renamed = (marked, name) => applyEdits(marked.replace('‸', ''), rename(...at(marked), name));
  const offered = (marked) => completionsAt(...at(marked))?.candidates.map(({ label, text }) => text ?? label);

  it('is renamed up to its next definition', () => {
    const text = (name) => `// CHECK: [[${name}:.*]]\n// CHECK: [[${name}]]\n// CHECK: [[A:.*]] [[A]]`;
    assert.equal(renamed(text('A').replace('A]]', '‸A]]'), 'SUM'), text('SUM'));
    assert.equal(renamed('// CHECK: [[$‸M:.*]] [[$M]]', 'MAP'), '// CHECK: [[$MAP:.*]] [[$MAP]]');
  });

  it('is renamed under every prefix that shares a use', () => {
    const text =
      test('', '--check-prefixes=CHECK,A') +
      test('// A: [[V:.*]]\n// B: [[V:.*]]\n// CHECK: [[V]]', '--check-prefixes=CHECK,B');
    assert.equal(renamed(text.replace('V:', '‸V:'), 'W'), text.replaceAll('[[V', '[[W'));
  });

  it('keeps its name where a use would change its meaning', () => {
    assert.throws(() => renamed('// CHECK: [[‸A:.*]] [[B:.*]]\n// CHECK: [[A]]', 'B'), /line 2 would change/);
    assert.throws(() => renamed('// CHECK: [[B:.*]] [[‸A:.*]]\n// CHECK: [[B]]', 'B'), /line 2 would change/);
    assert.throws(() => renamed('// CHECK: [[‸A:.*]]', '1x'), /not a valid/);
    assert.throws(() => prepareRename(...at(test('// CHECK: [[‸T]]', '-DT=f32'))), /no FileCheck line defines/);
  });

  it('completes, the latest first', () => {
    const before = '// CHECK: [[ONE:.*]] [[TWO:.*]] [[#N:]]\n// CHECK: ';
    assert.deepEqual(offered(test(`${before}%[[‸\n// CHECK: [[LATE:.*]]`, '-DT=f32')), ['TWO]]', 'ONE]]', 'T]]']);
    assert.deepEqual(offered(`${before}%[[ON‸]]`), ['ONE']);
    assert.deepEqual(offered(`${before}[[#1+‸]]`), ['N']);
    assert.equal(offered('// CHECK: [[A:.*]]\n// a remark on [[‸'), undefined);
  });
});
