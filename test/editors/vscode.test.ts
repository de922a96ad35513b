import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/program';
import { VSCode } from './vscode';

const example = (name: string) => readFileSync(join(ROOT, 'examples', name), 'utf8');
const VALID = example('add-pairs.mlir');

describe('VS Code', () => {
  let code: VSCode;

  before(async () => {
    code = await VSCode.start();
  });
  after(() => code?.stop());
  afterEach(async () => {
    await code.page.keyboard.press('Escape');
    await code.command('View: Revert and Close Editor');
    await code.editor.waitFor({ state: 'hidden' });
    await code.problems(0);
  });

  let opened = 0;

  /** Opens a text with its cursor at `|`. The outline in the breadcrumbs shows that the server has read it. */
  async function edit(text: string, marked: string): Promise<void> {
    const name = `kernel-${++opened}.mlir`;
    code.write(name, text);
    await code.open(name);
    await code.goTo(...positionOf(text, marked));
    await code.see('.monaco-breadcrumb-item', /add_pairs|main/);
  }

  const line = (text: RegExp) => code.see('.view-line', text);

  it('underlines each mistake, until it is corrected', async () => {
    await edit(example('mistakes.mlir'), '|4 : i32]');
    await code.problems(2);
    const squiggles = code.editor.locator('.squiggly-error');
    await squiggles.nth(1).waitFor();
    const [squiggle, dpp] = [await squiggles.first().boundingBox(), await (await line(/amdgpu\.dpp/)).boundingBox()];
    assert.ok(Math.abs(squiggle.y - dpp.y) < dpp.height / 2, 'the first squiggle is under amdgpu.dpp');

    await code.page.keyboard.press('Delete');
    await code.page.keyboard.type('2');
    await code.problems(1);
    await squiggles.nth(1).waitFor({ state: 'detached' });
  });

  it('shows a hover', async () => {
    await edit(VALID, 'memref.load %d|ata');
    await code.command('Show or Focus Hover');
    await code.see('.monaco-hover', /memref<64xf32>.*256 bytes/s);
  });

  it('shows an outline', async () => {
    await edit(VALID, '|gpu.return');
    await code.command('Focus on Outline View');
    const row = (level: number, text: RegExp) => code.see(`.outline-tree [aria-level="${level}"]`, text);
    await row(2, /kernels\s*gpu\.module/);
    await row(3, /add_pairs\s*kernel/);
    await row(2, /main\s*func\.func/);
  });

  it('goes from a launch to its kernel', async () => {
    await edit(VALID, '@kernels::@add|_pairs');
    await code.page.keyboard.press('F12');
    await code.cursorAt(...positionOf(VALID, 'gpu.func |@add_pairs'));
  });

  it('completes a value', async () => {
    await edit(VALID.replace('%sum, %scale', '%sum, %sc'), '%sum, %sc|');
    await code.problems(1);
    await code.page.keyboard.press('Control+Space');
    await code.see('.suggest-widget .monaco-list-row.focused', '%scale');
    await code.page.keyboard.press('Tab');
    await line(/%sum,\s%scale\s:/);
    await code.problems(0);
  });

  it('applies a quick fix', async () => {
    await edit(VALID.replace('gpu.thread_id', 'gpu.thraed_id'), 'gpu.thr|aed_id');
    await code.problems(1);
    const fix = code.page.locator('.action-widget .monaco-list-row.focused', { hasText: 'gpu.thread_id' });
    await code.retry(() => code.page.keyboard.press('Control+.'), fix);
    await code.page.keyboard.press('Enter');
    await line(/=\sgpu\.thread_id\sx/);
    await code.problems(0);
  });

  it('renames a kernel and its launch', async () => {
    await edit(VALID, 'gpu.func @add|_pairs');
    await code.page.keyboard.press('F2');
    const input = await code.see('.rename-box input:focus');
    await input.fill('pair_sums');
    await input.press('Enter');
    await line(/gpu\.func\s@pair_sums\(/);
    await line(/@kernels::@pair_sums\sblocks/);
    await code.problems(0);
  });
});

/** The line and column of the `|` in `marked`, a piece of `text`. */
function positionOf(text: string, marked: string): [number, number] {
  const start = text.indexOf(marked.replace('|', ''));
  assert.notEqual(start, -1, marked);
  const lines = text.slice(0, start + marked.indexOf('|')).split('\n');
  return [lines.length, lines.at(-1).length + 1];
}
