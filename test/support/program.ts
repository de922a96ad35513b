/** The built program, as users run it. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import manifest from '../../package.json';

export const ROOT = join(__dirname, '../..');
export const PROGRAM = join(ROOT, manifest.bin['mlir-gpu-lsp']);

export function run(args, { input = '', cwd = ROOT, env = {} } = {}) {
  const { FORCE_COLOR: _, ...inherited } = process.env;
  return spawnSync(process.execPath, [PROGRAM, ...args], {
    input,
    cwd,
    env: { ...inherited, ...env },
    encoding: 'utf8',
  });
}
