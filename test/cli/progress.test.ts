import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PROGRAM, run } from '../support/program';

const ERASE = '\r\x1b[K';
const hasScript = /util-linux/.test(spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout ?? '');

(hasScript ? describe : describe.skip)('progress', () => {
  let cwd: string;
  before(() => {
    cwd = mkdtempSync(join(tmpdir(), 'progress-'));
    for (let index = 10; index < 22; index++) writeFileSync(join(cwd, `${index}.mlir`), 'module {\n}\n');
    writeFileSync(join(cwd, '15.mlir'), '   "a.b"(%missing) : (i32) -> ()\n');
  });
  after(() => rmSync(cwd, { recursive: true }));

  /** What a terminal is sent. */
  function onTerminal(args) {
    const env = { PATH: process.env.PATH, NODE: process.execPath, PROGRAM, TERM: 'xterm', NO_COLOR: '1' };
    const command = ['-qc', `"$NODE" "$PROGRAM" ${args}`, '/dev/null'];
    return spawnSync('script', command, { cwd, env, encoding: 'utf8' }).stdout.replaceAll('\r\n', '\n');
  }

  for (const command of ['check', 'format --check']) {
    it(`of '${command}' counts files and leaves only the findings on the screen`, () => {
      const args = `${command} . 15.mlir gone.mlir`;
      const sent = onTerminal(args);
      for (const count of [1, 7, 13]) assert.ok(sent.includes(`${ERASE}File ${count} of 13${ERASE}`));
      const screen = sent.split('\n').map((line) => line.split(ERASE).at(-1));
      const { stdout, stderr } = run(args.split(' '), { cwd });
      assert.match(stderr, /^mlir-gpu-lsp: cannot \w+ gone.mlir: .*\n$/);
      assert.deepEqual(screen.sort(), (stdout + stderr).split('\n').sort());
    });
  }

  it('is not shown for a few files, or beside a pipe', () => {
    assert.equal(onTerminal('check 10.mlir 11.mlir'), 'Checked 2 files: no errors.\n');
    assert.equal(onTerminal('check . | tail -n 1'), 'Checked 12 files: 1 error.\n');
  });
});
