/** Retakes the README's picture: `npm run screenshot`. */
import { join } from 'node:path';
import { ROOT } from '../support/program';
import { VSCode } from './vscode';

const TEXT = `gpu.module @kernels [#rocdl.target<chip = "gfx942">] {
  gpu.func @add_mirrored(%data: memref<64xf32>, %scale: f16) kernel {
    %lane = gpu.thread_id x
    %own = memref.load %data[%lane] : memref<64xf32>
    %scaled = arith.mulf %own, %scale : f32
    %other = amdgpu.dpp %scaled %scaled row_half_mirror : f32
    %sum = arith.addf %scaled, %other : f32
    memref.store %sum, %data[%lane] : memref<64xf32>
    gpu.return
  }
}
`;

async function main(): Promise<void> {
  const code = await VSCode.start({
    files: { 'kernel.mlir': TEXT },
    settings: {
      'editor.codeLens': false,
      'editor.hover.above': false,
      'workbench.activityBar.location': 'hidden',
      'workbench.colorTheme': 'Default Dark Modern',
    },
    scale: 1.5,
  });
  try {
    await code.open('kernel.mlir');
    await code.command('View: Toggle Primary Side Bar Visibility');
    await code.page.setViewportSize({ width: 960, height: 750 });
    await code.command('Focus on Problems View');
    await code.see('.markers-panel .monaco-list-row', '%scale');
    await code.goTo(6, 18);
    await code.see('.squiggly-error');
    await code.see('.monaco-breadcrumb-item', 'add_mirrored');
    await code.see('.view-line', /%lane:\sindex/);
    await code.command('Show or Focus Hover');
    await code.see('.monaco-hover', /48-63/);
    await endHoverAbove(code, 'Syntax:');
    const { x, y, width } = await code.page.locator('.part.editor').boundingBox();
    const note = await (await code.see('.markers-panel .monaco-list-row', 'prior use here')).boundingBox();
    const clip = { x, y, width, height: note.y + note.height * 1.5 - y };
    await code.page.screenshot({ path: join(ROOT, 'docs/images/editor.png'), clip });
  } finally {
    await code.stop();
  }
}

/** Drags the hover's lower edge, which would otherwise cut through a line. */
async function endHoverAbove(code: VSCode, text: string): Promise<void> {
  const { x, y, width, height } = await (await code.see('.monaco-resizable-hover')).boundingBox();
  const paragraph = await (await code.see('.monaco-hover p', text)).boundingBox();
  const { mouse } = code.page;
  await mouse.move(x + width / 2, y + height - 1);
  await mouse.down();
  await mouse.move(x + width / 2, paragraph.y, { steps: 4 });
  await mouse.up();
  await mouse.move(x + width / 2, y + height / 2);
  await code.page.locator('.monaco-sash.hover').waitFor({ state: 'detached' });
}

main();
