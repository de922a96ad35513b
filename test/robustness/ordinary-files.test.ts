import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Client, range } from '../lsp/client';
import { analyse, check, diagnose } from '../support/check';
import { ROOT, run } from '../support/program';
import { temporaryProject } from '../support/project';
import { answersFor } from './answers';

const EXAMPLES = readdirSync(join(ROOT, 'examples')).map((name) => [
  name,
  readFileSync(join(ROOT, 'examples', name), 'utf8'),
]);
const SAMPLES = {
  ...Object.fromEntries(EXAMPLES),
  'a lit test': `// RUN: mlir-opt %s -split-input-file -verify-diagnostics
// mlir-gpu: llvm=21
func.func @f() {
    // expected-error @below {{use of undeclared SSA value name}}
  "a.use"(%nothing) : (i32) -> ()
  "a.use"(%other) : (i32) -> () // mlir-gpu: ignore=undefined-value
  return
}
// -----
// expected-error @+1 {{never comes}}
func.func @f(%value: !a.pair<i32,
    i64>, %count: i32) {
  %0 = arith.addi %count,   %cuont : i32
}
`,
  'pass dumps': `a.mlir:1:1: error: the pass failed
// -----// IR Dump After CSE Failed (cse) //----- //
func.func @f() {
  return
}

// -----// IR Dump After Inliner (inline) //----- //
module {
  "a.use"(%nothing) : (i32) -> ()
}

module {
}
`,
};
const SPELLINGS = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'lone CR': (text) => text.replaceAll('\n', '\r'),
  'a byte order mark': (text) => `\ufeff${text}`,
};

describe('an ordinary file', () => {
  for (const [name, text] of Object.entries<string>(SAMPLES)) {
    for (const [spelling, respell] of Object.entries(SPELLINGS)) {
      it(`${name} with ${spelling} gets the same answers, and edits keep its spelling`, () => {
        const clean = answersFor(text);
        assert.deepEqual(answersFor(respell(text)), { ...clean, rewritten: clean.rewritten.map(respell) });
      });
    }

    it(`${name} has the same findings with tabs, trailing blanks or no final newline`, () => {
      const findings = (each) =>
        diagnose(each).map(({ line, code, start, end }) => [line, code, each.slice(start, end)]);
      const tabbed = text.replace(/^(?: {2})+/gm, (indent) => '\t'.repeat(indent.length / 2));
      for (const variant of [tabbed, text.replaceAll('\n', ' \t\n'), text.trimEnd()])
        assert.deepEqual(findings(variant), findings(text));
    });
  }

  it('is told which pasted character is in the way', () => {
    check('\u00a0module {} // error: U+00A0 looks like a space');
    check('\ufeff\ufeffmodule {} // error: U+FEFF is invisible');
    check('\x1b[1mmodule {} // error: U+001B starts a terminal colour code');
    check('#a = \u201cb\u201d // error: U+201C is a typographic quote');
  });

  it('may be empty', () => {
    for (const text of ['', '\ufeff', '\r', '\r\n', ' \t', '//']) assert.deepEqual(answersFor(text).diagnostics, []);
  });

  it('may hold any byte in a string or a comment, and a NUL between tokens', () => {
    const bytes = '\x01\x02\x03\x04\x05\0\ufffd\u2028';
    check(`"a.b"() {c = "${bytes}"} : () -> () // ${bytes}\n\0\0\0\0\0\0\0\0`);
  });
});

describe('accents, CJK and emoji', () => {
  const project = temporaryProject();
  const name = 'dé 核 (2)/🚀.mlir';
  const line = '\t"a.b"() {c = "é核🚀"} : () -> () "a.b"(%x) : (i32) -> () // ü🚀';
  const text = `\ufeff// 核\r\n${line}`;
  const column = line.indexOf('%x') + 1;

  it('leave the place right in each format of check', () => {
    project.write(name, text);
    const output = (format) => run(['check', '--format', format, '.'], { cwd: project.path() }).stdout;
    const [heading, excerpt, caret] = output('text').split('\n');
    assert.ok(heading.startsWith(`${join(name)}:2:${column}: error: use of undeclared`), heading);
    // The tab stays, and the Chinese character takes two cells.
    assert.deepEqual([excerpt, caret], [`  ${line}`, `  \t${' '.repeat(column - 1)}^~`]);
    assert.deepEqual(JSON.parse(output('json')).files[0].diagnostics[0].range.start, { line: 2, column });
    assert.ok(output('github').startsWith(`::error file=${name},line=2,endLine=2,col=${column},`));
    const { artifactLocation, region } = JSON.parse(output('sarif')).runs[0].results[0].locations[0].physicalLocation;
    assert.deepEqual(
      [decodeURIComponent(artifactLocation.uri), region.startLine, region.startColumn],
      [name, 2, column],
    );
  });

  it('leave it right over the protocol, also after an edit behind them', async () => {
    const client = await Client.start();
    const uri = project.uri(name);
    await client.open(uri, text);
    assert.deepEqual((await client.diagnostics(uri, 1))[0].range, range(1, column - 1, column + 1));
    await client.change(uri, 2, { range: range(1, column + 1), text: 'yz' });
    assert.deepEqual((await client.diagnostics(uri, 2))[0].range, range(1, column - 1, column + 3));
    await client.stop();
  });
});

describe('a file that is not text', () => {
  const project = temporaryProject();
  const source = '// é\n   module {\n}\n';
  const noise = Buffer.from(Array.from({ length: 4096 }, (_, index) => (index * 73 + 5) % 256));
  const bytecode = Buffer.concat([Buffer.from('ML\xefR\r', 'latin1'), noise]);
  const FILES: [string, Buffer][] = [
    ['MLIR bytecode', bytecode],
    ['UTF-16', Buffer.from(`\ufeff${source}`, 'utf16le')],
    ['UTF-16', Buffer.from(`\ufeff${source}`, 'utf16le').swap16()],
    ['UTF-16', Buffer.from(source, 'utf16le')],
    ['UTF-32', Buffer.from(`\xff\xfe\0\0${source.replace(/./gs, '$&\0\0\0')}`, 'latin1')],
    ['LLVM bitcode', Buffer.concat([Buffer.from('BC\xc0\xde', 'latin1'), noise])],
    ['an ELF binary', Buffer.concat([Buffer.from('\x7fELF'), noise])],
    ['a compressed archive', gzipSync(source)],
    ['binary data', noise],
  ];

  it('gets one error that names it, however an editor decodes it, and no edits', () => {
    for (const [kind, bytes] of FILES) {
      for (const text of [bytes.toString(), bytes.toString('latin1')]) {
        assert.deepEqual(
          diagnose(text).map(({ message }) => message),
          [`the file is ${kind}, not UTF-8 text`],
        );
        assert.deepEqual(answersFor(text).rewritten, [text]);
      }
    }
  });

  it('is read once an edit makes it text, and the reverse', () => {
    const analysis = analyse('ML\xefR"a.b"(%x) : (i32) -> ()');
    const codes = () =>
      analysis
        .finish()
        .diagnostics()
        .map(({ code }) => code);
    analysis.edit(0, 4, '');
    assert.deepEqual(codes(), ['undefined-value']);
    analysis.edit(0, 0, 'ML\xefR');
    assert.deepEqual(codes(), ['not-text']);
  });

  it('fails check and format, which say what to do with bytecode', () => {
    project.write('a.mlir', bytecode);
    const cwd = project.path();
    const advice = "Print it as text with 'mlir-opt FILE -o text.mlir'.";
    const report = `a.mlir:1:1: error: the file is MLIR bytecode, not UTF-8 text [not-text]\n  help: ${advice}\n\nChecked 1 file: 1 error.\n`;
    for (const options of [[], ['--verify-diagnostics']]) {
      const { status, stdout } = run(['check', ...options, 'a.mlir'], { cwd });
      assert.deepEqual([status, stdout], [1, report]);
    }
    const { status, stderr } = run(['format', 'a.mlir'], { cwd });
    assert.deepEqual(
      [status, stderr],
      [2, `mlir-gpu-lsp: cannot format a.mlir: it is MLIR bytecode, not UTF-8 text. ${advice}\n`],
    );
    assert.deepEqual(readFileSync(project.path('a.mlir')), bytecode);
  });

  it('gets one diagnostic in an editor, where requests about it find nothing', async () => {
    const client = await Client.start();
    const uri = project.uri('a.mlir');
    await client.open(uri, bytecode.toString());
    assert.deepEqual(
      (await client.diagnostics(uri, 1)).map(({ code }) => code),
      ['not-text'],
    );
    for (const feature of ['hover', 'definition', 'signatureHelp'])
      assert.equal(await client.at(feature, uri, 3, 9), null);
    await client.at('completion', uri, 3, 9);
    const options = { tabSize: 2, insertSpaces: true };
    assert.deepEqual(await client.request('textDocument/formatting', { textDocument: { uri }, options }), []);
    await client.stop();
  });
});
