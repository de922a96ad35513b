/** Types as a person does, key by key and under the default settings, so that suggestions open by themselves. */
import assert from 'node:assert/strict';
import { VSCode } from './vscode';

/** In milliseconds: long enough for a list to open. On a slower machine a test sees less, but does not fail. */
const PAUSE = 400;

describe('typing in VS Code', () => {
  let code: VSCode;
  let file: string;
  let opened = 0;

  before(async () => {
    code = await VSCode.start();
  });
  after(() => code?.stop());

  async function open(text: string): Promise<void> {
    file = `typed-${++opened}.mlir`;
    code.write(file, text);
    await code.open(file);
    await code.see('.statusbar-item', /LLVM \d+/);
  }

  /** `⇥` is Tab to a snippet's next placeholder, `↓` the end of the next line, and `‹...›` takes that suggestion. */
  async function type(keys: string): Promise<void> {
    const { keyboard } = code.page;
    for (const [part, suggestion] of keys.matchAll(/‹(.*?)›|[\n⇥↓]|[^\n⇥↓‹]+/g)) {
      if (suggestion) await take(suggestion);
      else if (part === '\n') {
        await code.page.waitForTimeout(PAUSE);
        await keyboard.press('Enter');
      } else if (part === '⇥') {
        await listClosed();
        await keyboard.press('Tab');
      } else if (part === '↓') {
        await listClosed();
        await keyboard.press('ArrowDown');
        await keyboard.press('End');
      } else await keyboard.type(part, { delay: 15 });
    }
  }

  async function take(label: string): Promise<void> {
    const name = code.page.getByText(label, { exact: true });
    await code.page.locator('.suggest-widget.visible .monaco-list-row.focused', { has: name }).waitFor();
    await code.page.waitForTimeout(PAUSE);
    await code.page.keyboard.press('Tab');
  }

  /** The list for the start of the word may still be open, or on its way. */
  async function listClosed(): Promise<void> {
    await code.page.waitForTimeout(PAUSE);
    await code.page.locator('.suggest-widget.visible').waitFor({ state: 'hidden' });
  }

  async function saved(): Promise<string> {
    await code.see('.tab.active.dirty');
    await code.command('File: Save without Formatting');
    await code.see('.tab.active:not(.dirty)');
    return code.read(file);
  }

  it('gives a whole kernel and its host as they were typed, indented by two', async () => {
    await open('');
    await type(`module attributes {gpu.container_module} {
gpu.module @kernels {
gpu.func @scale(%data: memref<64xf32>, %s: f32) kernel {
%i = gpu.thread_id x
%v = memref.load %data[%i] : memref<64xf32>
%r = arith.mulf %v, %s : f32
memref.store %r, %data[%i] : memref<64xf32>
gpu.return↓↓
func.func @main(%data: memref<64xf32>, %s: f32) {
%c64 = arith.constant 64 : index
%c1 = arith.constant 1 : index
gpu.launch_func @kernels::@scale blocks in (%c1, %c1, %c1) threads in (%c64, %c1, %c1)
args(%data : memref<64xf32>, %s : f32)
return`);
    assert.equal(
      await saved(),
      `module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @scale(%data: memref<64xf32>, %s: f32) kernel {
      %i = gpu.thread_id x
      %v = memref.load %data[%i] : memref<64xf32>
      %r = arith.mulf %v, %s : f32
      memref.store %r, %data[%i] : memref<64xf32>
      gpu.return
    }
  }
  func.func @main(%data: memref<64xf32>, %s: f32) {
    %c64 = arith.constant 64 : index
    %c1 = arith.constant 1 : index
    gpu.launch_func @kernels::@scale blocks in (%c1, %c1, %c1) threads in (%c64, %c1, %c1)
    args(%data : memref<64xf32>, %s : f32)
    return
  }
}`,
    );
    await code.problems(0);
  });

  it('keeps a label that is the start of another', async () => {
    const around = (blocks: string) =>
      `func.func @f() {\n${blocks}\n^bb10:\n  cf.br ^loop_end\n^loop_end:\n  return\n}\n`;
    await open(around('  '));
    await code.goTo(2, 3);
    await type('cf.br ^bb1\n^bb1:\ncf.br ^loop');
    await code.see('.suggest-widget.visible', '^loop_end');
    await type('\n^loop:\ncf.br ^bb10');
    assert.equal(await saved(), around('  cf.br ^bb1\n^bb1:\n  cf.br ^loop\n^loop:\n  cf.br ^bb10'));
  });

  it("fills in a kernel's snippet and its launch's", async () => {
    const around = (kernel: string, launch: string) => `module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @add_pairs(%a: index) kernel { gpu.return }
    ${kernel}
  }
  func.func @main(%c1: index, %c16: index, %x: f32) {
    ${launch}
    return
  }
}
`;
    await open(around('', ''));
    await code.goTo(7, 5);
    await type('gpu.launch_fun‹gpu.launch_func›@‹@kernels›⇥@‹@add_pairs›⇥%c1⇥%c1⇥%c1⇥%c16⇥%c1⇥%c1⇥%c16⇥');
    await code.goTo(4, 5);
    await type('gpu.fun‹gpu.func›@add⇥%y: f32⇥⇥%z = arith.negf %y : f32⇥');
    assert.equal(
      await saved(),
      around(
        'gpu.func @add(%y: f32) kernel {\n      %z = arith.negf %y : f32\n      gpu.return\n    }',
        'gpu.launch_func @kernels::@add_pairs blocks in (%c1, %c1, %c1) threads in (%c16, %c1, %c1) args(%c16 : index)',
      ),
    );
  });
});
