/** A compiler engineer's loop. LLVM_BIN names a folder of real tools to use in place of the stand-ins. */
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { writeLitTools } from './lit-tools';
import { VSCode } from './vscode';

const TEST = `// RUN: mlir-opt %s --split-input-file | FileCheck %s

// CHECK-LABEL: @sum
func.func @sum(%a: i32) -> i32 {
  // CHECK: arith.addi
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}

// -----

// CHECK-LABEL: @nothing
func.func @nothing() {
  return
}
`;
const { LLVM_BIN } = process.env;

describe('lit tests in VS Code', () => {
  let code: VSCode;

  before(async () => {
    code = await VSCode.start({
      files: {
        'test/.mlir-gpu.json': '{ "llvm": 21 }',
        'test/loop.mlir': TEST,
        'test/shown.mlir': TEST,
        'test/plain.mlir': 'module {}\n',
      },
      settings: { 'mlirGpu.tools': [LLVM_BIN ?? 'bin'], 'testing.automaticallyOpenTestResults': 'neverOpen' },
    });
    writeLitTools(join(code.folder, 'bin'));
  });
  after(() => code?.stop());

  const row = (label: RegExp) => code.page.locator('.test-explorer').getByLabel(label).first();
  const until = async (holds: () => boolean) => {
    while (!holds()) await code.page.waitForTimeout(100);
  };

  it('breaks a CHECK line, sees the failure there, updates the lines and sees the test pass', async () => {
    await code.open('test/loop.mlir');
    await code.goTo(5, 23);
    await code.page.keyboard.type('x');
    await code.see('.view-line', /CHECK:\sarith\.addix/);
    await code.page.keyboard.press('Escape');
    await code.command('MLIR GPU: Run Test');
    await code.problems(1);
    await code.goTo(1, 1);
    await code.page.keyboard.press('F8');
    await code.see('.marker-widget', 'expected string not found');
    await code.see('.statusbar-item', /Ln 5,/);
    await code.page.keyboard.press('Escape');
    await code.see('.codicon-testing-failed-icon');

    await code.command('MLIR GPU: Update CHECK Lines of Chunk');
    await code.see('.view-line', /CHECK.*arith\.addi\s.*\[\[/);
    await (await code.see('.codelens-decoration a', 'Run test')).click();
    await code.see('.codicon-testing-passed-icon');
    await code.problems(0);
    assert.equal(code.read('test/loop.mlir'), TEST, 'nothing was saved');
    await code.command('View: Revert and Close Editor');
  });

  it('lists the tests and their chunks, and runs a chunk alone', async () => {
    await code.open('test/shown.mlir');
    await code.goTo(13, 1);
    await code.command('MLIR GPU: Run Chunk at Cursor');
    await code.see('.codicon-testing-passed-icon');
    await code.command('Testing: Focus on Test Explorer View');
    const folded = code.page.locator('.test-explorer .monaco-list-row[aria-expanded="false"] .monaco-tl-twistie');
    await row(/^project/).waitFor();
    await code.retry(
      async () => {
        while ((await folded.count()) > 0) await folded.first().click();
      },
      row(/^@nothing/),
    );
    await row(/^@nothing \(Passed\)/).waitFor();
    await row(/^@sum \(Not yet run\)/).waitFor();
    assert.equal(await row(/plain\.mlir/).count(), 0);
  });

  it('shows the output beside the file, and again on save', async () => {
    const beside = (text: RegExp) => code.see('.monaco-editor[data-uri^="mlir-output:"] .view-line', text);
    await code.open('test/shown.mlir');
    await code.command('MLIR GPU: Show Output of RUN Line');
    await beside(/func\.func\s@sum/);
    await code.goTo(4, 15);
    await code.page.keyboard.type('mary');
    await code.see('.view-line', '@summary');
    await code.page.keyboard.press('Control+S');
    await beside(/func\.func\s@summary/);
    await (await beside(/arith\.addi/)).click();
    await code.see('.editor-group-container.active .tab.active', 'output of RUN');
    await code.see('.statusbar-item', 'LLVM 21');
    await code.quickOpen('@');
    await code.pick('summary');
    await code.command('View: Close Editor');
  });

  it('dumps all passes, and runs a typed pipeline', async function () {
    // The test's RUN line has no pass for a real compiler to dump.
    if (LLVM_BIN) this.skip();
    await code.open('test/shown.mlir');
    await code.command('MLIR GPU: Dump All Passes of RUN Line');
    await code.see('.view-line', /IR\sDump\sAfter\sCSE/);
    await code.command('MLIR GPU: Show Output of Pipeline');
    await code.see('.quick-input-widget', 'The passes to run');
    await code.page.keyboard.type('cse\n');
    await code.see('.view-line', 'builtin.module(cse)');
  });

  it('ends the compiler when a run is cancelled', async function () {
    if (LLVM_BIN) this.skip();
    code.write('test/slow.mlir', '// RUN: mlir-opt %s --hang=%S/pid\n');
    await code.open('test/slow.mlir');
    await code.command('MLIR GPU: Run Test');
    await until(() => existsSync(join(code.folder, 'test/pid')) && code.read('test/pid') !== '');
    await code.command('Test: Cancel Test Run');
    await until(() => hasEnded(Number(code.read('test/pid'))));
    await code.problems(0);
  });
});

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch {
    return true;
  }
}
