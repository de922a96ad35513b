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
