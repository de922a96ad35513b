import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PROGRAM } from '../support/program';

/** Sets the number of cores, and holds the main thread back until a worker has a file, on which it runs `ON_READ`. */
const PRELOAD = `
  const fs = require('node:fs');
  const { isMainThread } = require('node:worker_threads');
  const { CORES, ON_READ, WAITS } = process.env;
  require('node:os').availableParallelism = () => Number(CORES);
  const read = fs.readFileSync;
  fs.readFileSync = (path, ...rest) => {
    if (String(path).endsWith('.mlir') && !isMainThread) {
      fs.writeFileSync('claimed', path);
      eval(ON_READ);
    } else if (String(path).endsWith('.mlir') && WAITS)
      while (!fs.existsSync('claimed')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    return read(path, ...rest);
  };`;
const FILES = 40;
const INVALID = '"a.b"(%missing) : (i1) -> ()\n';
const TEXTS = [
  'func.func private @f()\n',
  INVALID,
  'func.func private @f(!llvm.ptr<i8>)\n',
  `\ufeff// é\r\n${INVALID}`,
];

describe('check on several cores', () => {
  let cwd: string;
  before(() => {
    cwd = mkdtempSync(join(tmpdir(), 'threads-'));
    writeFileSync(join(cwd, 'preload.cjs'), PRELOAD);
    for (const folder of ['a', 'b']) mkdirSync(join(cwd, folder));
    writeFileSync(join(cwd, 'b/.mlir-gpu.json'), '{"llvm": }');
    // More text in all than the threads may run ahead of the output.
    const padding = `// ${'x'.repeat(900_000)}\n`;
    for (let index = 0; index < FILES; index++)
      writeFileSync(join(cwd, index < FILES / 2 ? 'a' : 'b', `${index}.mlir`), TEXTS[index % TEXTS.length] + padding);
  });
  after(() => rmSync(cwd, { recursive: true }));

  function check(args, env, flags = []) {
    rmSync(join(cwd, 'claimed'), { force: true });
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [...flags, '--require', './preload.cjs', PROGRAM, 'check', ...args],
      { cwd, env: { ...process.env, ...env }, input: INVALID, encoding: 'utf8', timeout: 60_000 },
    );
    return { status, stdout, stderr };
  }

  for (const format of ['text', 'json', 'sarif', 'github']) {
    it(`prints the same ${format} as on one`, () => {
      const args = ['--format', format, 'a', '-', 'gone.mlir', 'b'];
      const alone = check(args, { CORES: '1' });
      assert.equal(alone.stderr.match(/invalid JSON/g)?.length, 1);
      assert.match(alone.stdout, /undefined-value/);
      assert.deepEqual(check(args, { CORES: '3', WAITS: '1' }), alone);
    });
  }

  it('starts no thread for little work', () => {
    assert.equal(check(['a/0.mlir', 'a/4.mlir'], { CORES: '8' }).status, 0);
    assert.ok(!existsSync(join(cwd, 'claimed')));
  });

  for (const [fate, ON_READ, cause] of [
    ['stops', 'process.exit(1)', /its thread stopped/],
    ['fills its heap', 'for (const all = []; ; ) all.push(new Array(1000).fill(0))', /more memory/],
  ] as const) {
    it(`fails only the file of a thread that ${fate}`, () => {
      const env = { CORES: '2', WAITS: '1', ON_READ };
      const { status, stdout } = check(['--format', 'json', 'a'], env, ['--max-old-space-size=128']);
      const { failures, summary } = JSON.parse(stdout);
      assert.equal(status, 2);
      assert.equal(failures.length, 1);
      assert.match(failures[0].message, cause);
      assert.equal(summary.files, FILES / 2 - 1);
    });
  }
});
