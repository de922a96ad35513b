import assert from 'node:assert/strict';
import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { run } from '../support/program';
import { temporaryProject } from '../support/project';

const UNTIDY = '\ufeffmodule {\r\nmodule {} // é\n}';
const TIDY = '\ufeffmodule {\r\n  module {} // é\n}';

describe('format', () => {
  const project = temporaryProject();
  const format = (...args) => run(['format', ...args], { cwd: project.path() });
  const read = (name) => readFileSync(project.path(name), 'utf8');

  it('rewrites the files of a folder that need it, and keeps their mode', () => {
    project.write('a.mlir', UNTIDY);
    project.write('b.mlir', TIDY);
    chmodSync(project.path('a.mlir'), 0o664);
    const stats = (name) => statSync(project.path(name));
    const [{ mode }, { ino, mtimeMs }] = [stats('a.mlir'), stats('b.mlir')];
    assert.equal(format('.').status, 0);
    assert.deepEqual([read('a.mlir'), stats('a.mlir').mode], [TIDY, mode]);
    assert.deepEqual([stats('b.mlir').ino, stats('b.mlir').mtimeMs], [ino, mtimeMs]);
    assert.deepEqual(readdirSync(project.path()), ['a.mlir', 'b.mlir']);
  });

  it('writes through a link', () => {
    project.write('real/a.mlir', UNTIDY);
    symlinkSync(project.path('real/a.mlir'), project.path('link.mlir'));
    format('link.mlir');
    assert.equal(read('real/a.mlir'), TIDY);
    assert.ok(lstatSync(project.path('link.mlir')).isSymbolicLink());
  });

  it('keeps hard links together', () => {
    for (const [before, after] of [
      [UNTIDY, TIDY],
      ['      module {}\n', 'module {}\n'],
    ]) {
      const [one, other] = [`a${before.length}.mlir`, `b${before.length}.mlir`];
      project.write(one, before);
      linkSync(project.path(one), project.path(other));
      assert.equal(format(one).status, 0);
      assert.deepEqual([read(one), read(other), statSync(project.path(one)).nlink], [after, after, 2]);
    }
  });

  /** Formats a folder, and runs `code` in the program just after its first call of `fs[method]` on `a.mlir`. */
  function formatWith(method, code) {
    project.write(
      '.hook.cjs',
      `const fs = require('node:fs'), real = fs.${method};
      fs.${method} = (path, ...rest) => {
        const result = real(path, ...rest);
        if (String(path).includes('a.mlir')) { fs.${method} = real; ${code}; }
        return result;
      };`,
    );
    return run(['format', '.'], { cwd: project.path(), env: { NODE_OPTIONS: '--require ./.hook.cjs' } });
  }

  for (const isLinked of [false, true]) {
    const files = () => readdirSync(project.path()).filter((name) => !name.startsWith('.'));
    const prepare = () => {
      for (const name of ['a.mlir', 'b.mlir']) project.write(name, UNTIDY);
      if (isLinked) linkSync(project.path('a.mlir'), project.path('.link'));
    };
    const kind = isLinked ? 'a file with a hard link' : 'a file';

    it(`keeps a save of ${kind} that is made meanwhile, and goes on`, () => {
      prepare();
      const { status, stderr } = formatWith('readFileSync', `fs.writeFileSync('a.mlir', '// saved')`);
      assert.deepEqual([status, read('a.mlir'), read('b.mlir')], [2, '// saved', TIDY]);
      assert.match(stderr, /cannot format a\.mlir: it was changed meanwhile/);
      assert.deepEqual(files(), ['a.mlir', 'b.mlir']);
    });

    it(`stops at Ctrl-C with ${kind} whole, and nothing beside it`, () => {
      prepare();
      const { signal } = formatWith('writeFileSync', `process.kill(process.pid, 'SIGINT')`);
      assert.deepEqual([signal, files(), read('b.mlir')], ['SIGINT', ['a.mlir', 'b.mlir'], UNTIDY]);
      assert.ok([TIDY, UNTIDY].includes(read('a.mlir')));
    });

    it(`leaves ${kind} as it was when the disk fills up`, () => {
      prepare();
      const { status } = formatWith('writeFileSync', `throw new Error('no space left')`);
      assert.deepEqual([status, files(), read('a.mlir')], [2, ['a.mlir', 'b.mlir'], UNTIDY]);
    });
  }

  it('speaks of no syntax error in a file that check passes', () => {
    const inFunction = (line) => `func.func @f(%a: i32) {\n${line}\nreturn\n}\n`;
    project.write('expected.mlir', inFunction("%b = arith.addi %a %a : i32 // expected-error {{expected ','}}"));
    project.write('newer.mlir', inFunction('gpu.rest_all_lanes'));
    assert.equal(run(['check', '.'], { cwd: project.path() }).status, 0);
    assert.equal(format('.').stderr, '');
    assert.match(read('newer.mlir'), /^ {2}gpu.rest_all_lanes\n {2}return$/m);
  });

  it('only lists files with --check', () => {
    project.write('a.mlir', UNTIDY);
    project.write('b.mlir', TIDY);
    const { status, stdout } = format('--check', '.');
    assert.deepEqual([status, stdout, read('a.mlir')], [1, 'a.mlir\n', UNTIDY]);
    assert.equal(format('--check', 'b.mlir').status, 0);
  });

  it('filters standard input', () => {
    assert.equal(run(['format', '-'], { input: UNTIDY }).stdout, TIDY);
    assert.equal(run(['format', '--check', '-'], { input: UNTIDY }).stdout, '<stdin>\n');
    const { status, stdout } = run(['format', '-'], { input: ' module {}\0' });
    assert.deepEqual([status, stdout], [2, ' module {}\0']);
  });

  it('never rewrites what is not UTF-8 text, and goes on', () => {
    const contents = [
      [Buffer.from(' module {} // é', 'latin1'), 'not UTF-8 text'],
      [Buffer.from(' module {}', 'utf16le'), 'UTF-16, not UTF-8 text. Save it as UTF-8.'],
    ];
    for (const [bytes, kind] of contents) {
      project.write('a.mlir', bytes);
      project.write('b.mlir', UNTIDY);
      const { status, stderr } = format('.');
      assert.deepEqual([status, stderr], [2, `mlir-gpu-lsp: cannot format a.mlir: it is ${kind}\n`]);
      assert.deepEqual([readFileSync(project.path('a.mlir')), read('b.mlir')], [bytes, TIDY]);
    }
  });

  it('says when a syntax error keeps it out of a region', () => {
    project.write('a.mlir', ' module {\n');
    assert.match(format('a.mlir').stderr, /a\.mlir: regions with syntax errors stay as they are/);
  });

  it('names the cause of a wrong call', () => {
    assert.match(format().stderr, /'format' needs a file/);
    assert.match(format('gone.mlir').stderr, /cannot format gone\.mlir: no such file/);
    assert.match(format('--format=json', '.').stderr, /--format is not an option of the 'format' command/);
    assert.match(run(['check', '--check', '.']).stderr, /--check is an option of the 'format' command/);
  });
});
