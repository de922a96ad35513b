import assert from 'node:assert/strict';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { CONFIG_FILE_NAME as CONFIG } from '../../shared/settings';
import { run } from '../support/program';
import { temporaryProject } from '../support/project';
import { TOY_SOURCE, toyDump } from '../support/toy';

const WRONG = 'func.func @f(%x: f32) {\n  toy.negate %x : f32\n  return\n}\n';

describe('import', () => {
  const project = temporaryProject();
  const program = (args, env = {}) => run(args, { cwd: project.path(), input: WRONG, env });
  const read = (name) => readFileSync(project.path(name), 'utf8');
  const tool = (name, body) => {
    project.write(name, `#!${process.execPath}\n${body}`);
    chmodSync(project.path(name), 0o755);
  };
  beforeEach(() => {
    project.write('dump.json', toyDump());
    project.write('Toy.td', TOY_SOURCE);
  });

  it('reports what stays opaque, and writes a table that check applies', () => {
    const { status, stdout } = program(['import', 'dump.json', '-o', 'tables/toy.json']);
    assert.deepEqual(stdout.split('\n').slice(0, -2), [
      'toy: 1 of 4 ops fully parsed, 1 type, 0 attributes',
      '  opaque, because its parser is C++: toy.by_hand',
      '  opaque, because custom<Clauses> is C++: toy.directed',
      '  opaque, because its assemblyFormat has an element that is not supported: toy.odd',
    ]);
    assert.deepEqual([status, readdirSync(project.path('tables'))], [0, ['toy.json']]);
    assert.equal(program(['check', '-']).status, 0);
    project.write(CONFIG, '{"dialects": ["tables/toy.json"]}');
    assert.match(program(['check', '-']).stdout, /2:3: error: 'toy.negate' op operand #0 must be 32-bit/);
  });

  it('runs the newest llvm-tblgen on PATH, with its arguments as they are', function () {
    if (process.platform === 'win32') this.skip();
    tool('bin/llvm-tblgen', 'console.log("LLVM version 14.0.6")');
    tool('bin/llvm-tblgen-9', 'process.exit(1)');
    const record = 'require("fs").writeFileSync("arguments", JSON.stringify(process.argv.slice(2)))';
    tool('bin/llvm-tblgen-21', `${record}; console.log(${JSON.stringify(toyDump())})`);
    const { stdout } = program(['import', 'Toy.td', '-Ia $b', '-o', 'toy.json'], { PATH: project.path('bin') });
    assert.match(stdout, /^toy: 1 of 4/);
    const expected = ['--dump-json', '-I', project.path('a $b'), '-I', project.path(), project.path('Toy.td')];
    assert.deepEqual(JSON.parse(read('arguments')), expected);
  });

  describe('of a folder', () => {
    const importFolder = (...args) =>
      program(['import', 'src', '-o', 'toy.json', ...args], { PATH: project.path('bin') });
    const includesGiven = () => JSON.parse(read('arguments')).filter((_, index, all) => all[index - 1] === '-I');
    beforeEach(function () {
      if (process.platform === 'win32') this.skip();
      tool(
        'bin/llvm-tblgen-21',
        `if (!process.argv.at(-1).endsWith('Toy.td')) { console.error('error: no such class'); process.exit(1); }
        require('fs').writeFileSync('arguments', JSON.stringify(process.argv.slice(2)));
        console.log(${JSON.stringify(toyDump())})`,
      );
      project.write('src/lib/Toy.td', 'include "toy/Base.td"\ndef Box : Toy_Type;\ndef Negate : Toy_Op;\n');
      project.write('src/include/toy/Base.td', 'def Toy : Dialect {\n  let name = "toy";\n}\n');
      project.write('src/lib/Passes.td', 'def Fold : Pass<"fold">;');
      project.write('my llvm/include/mlir/IR/OpBase.td', '');
    });

    it('finds the dialects, and the paths that their files include one another by', () => {
      project.write('src/llvm-project/mlir/include/mlir/IR/OpBase.td', 'def Upstream : Op;');
      const { stdout } = importFolder();
      assert.match(stdout, /^toy: 1 of 4/);
      assert.doesNotMatch(stdout, /Skipped|other:/);
      const expected = ['src/include', 'src/llvm-project/mlir/include', 'src/lib'];
      assert.deepEqual(
        includesGiven(),
        expected.map((path) => project.path(path)),
      );
    });

    it("takes MLIR's files from a build folder or a compiler", () => {
      project.write(
        'a/compile_commands.json',
        JSON.stringify([{ command: 'c++ -isystem "../my llvm/include" a.cpp' }]),
      );
      project.write('my llvm/bin/toy-opt', '');
      const finds = (...args) =>
        importFolder(...args).status === 0 && includesGiven().includes(project.path('my llvm/include'));
      assert.deepEqual([finds(), finds('--build=a'), finds('--mlir-opt=my llvm/bin/toy-opt')], [false, true, true]);
      project.write('src/out/CMakeCache.txt', `MLIR_DIR:PATH=${project.path('my llvm/lib/cmake/mlir')}\r\n`);
      assert.ok(finds());
      assert.match(importFolder('--build=bin').stderr, /bin has neither compile_commands.json nor CMakeCache.txt/);
    });

    it('names a file that TableGen rejects, and accepts the ops that it may have', () => {
      project.write(CONFIG, '{"dialects": ["toy.json"]}');
      project.write('a.mlir', 'toy.further 1');
      importFolder();
      assert.equal(program(['check', 'a.mlir']).status, 1);
      project.write('src/lib/More.td', 'include "toy/Base.td"\ndef Further : Toy_Op;');
      assert.match(importFolder().stdout, /Skipped .*More.td: no such class\n.*accepted in: toy/);
      assert.equal(program(['check', 'a.mlir']).status, 0);
    });
  });

  it('names the cause of a failure, and keeps the old table', () => {
    project.write('toy.json', 'old');
    project.write('empty.json', '{}');
    for (const [args, message] of [
      [['Toy.td'], /no llvm-tblgen is on PATH/],
      [['Toy.td', '--tblgen', './absent'], /cannot run .\/absent: no such file/],
      [['Toy.td', '--tblgen', process.execPath], /failed on Toy.td:\n.*--dump-json/],
      [['Absent.td'], /cannot read Absent.td: no such file/],
      [['empty.json'], /empty.json: not the output of/],
      [['toy.json'], /toy.json is also an input/],
      [[], /needs a .td file/],
    ] as [string[], RegExp][]) {
      const { status, stderr } = program(['import', ...args, '-o', 'toy.json'], { PATH: project.path() });
      assert.match(stderr, message);
      assert.deepEqual([status, read('toy.json')], [2, 'old']);
    }
  });

  it('has check name a missing table once', () => {
    project.write(CONFIG, '{"dialects": ["absent.json"]}');
    project.write('a.mlir', WRONG);
    project.write('b.mlir', WRONG);
    const { status, stderr } = program(['check', '.']);
    const message = `mlir-gpu-lsp: ${project.path('absent.json')}: cannot read the table: no such file or directory\n`;
    assert.deepEqual([status, stderr], [2, message]);
  });
});
