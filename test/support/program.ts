/** The built program, as users run it. */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import manifest from '../../package.json';

export const ROOT = join(__dirname, '../..');
export const PROGRAM = join(ROOT, manifest.bin['mlir-gpu-lsp']);

/** What the program logs for a bug of its own, and what Node prints for a crash. */
export const FAULT = /internal error|^\s+at /m;

/** Fails if the program logs a bug of its own. */
export function run(args, { input = '', cwd = ROOT, env = {} } = {}) {
  const { FORCE_COLOR: _, ...inherited } = process.env;
  const result = spawnSync(process.execPath, [PROGRAM, ...args], {
    input,
    cwd,
    env: { ...inherited, ...env },
    encoding: 'utf8',
  });
  assert.doesNotMatch(result.stderr, FAULT);
  return result;
}
