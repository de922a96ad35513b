import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as oniguruma from 'vscode-oniguruma';
import * as textmate from 'vscode-textmate';
import manifest from '../../package.json';
import { ROOT } from '../support/program';

/** Stand-ins for the editor's grammars, each with the rules that compete with an injection. */
const HOSTS = {
  'text.html.markdown': [{ name: 'markup.fenced_code.block.markdown', begin: '^(`{3,}|~{3,}).*', end: '^\\1$' }],
  'source.cpp': [
    { name: 'comment.line.cpp', begin: '//', end: '$' },
    { name: 'string.quoted.cpp', begin: '(?:u8)?R"(\\w*)\\(', end: '\\)\\1"' },
  ],
};

describe('the grammar', () => {
  const grammars = {};
  before(async () => {
    await oniguruma.loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
    const contributed = manifest.contributes.grammars;
    const registry = new textmate.Registry({
      onigLib: Promise.resolve(oniguruma),
      getInjections: (host) =>
        contributed.filter(({ injectTo }) => injectTo?.includes(host)).map(({ scopeName }) => scopeName),
      async loadGrammar(scopeName) {
        if (HOSTS[scopeName]) return { scopeName, patterns: HOSTS[scopeName] };
        const { path } = contributed.find((grammar) => grammar.scopeName === scopeName);
        return JSON.parse(readFileSync(join(ROOT, path), 'utf8'));
      },
    });
    for (const scope of ['source.mlir', ...Object.keys(HOSTS)]) grammars[scope] = await registry.loadGrammar(scope);
  });

  function tokensOf(text, language = 'source.mlir') {
    let state = textmate.INITIAL;
    return text.split('\n').flatMap((line) => {
      const { tokens, ruleStack } = grammars[language].tokenizeLine(line, state);
      state = ruleStack;
      return tokens.map(({ startIndex, endIndex, scopes }) => ({ text: line.slice(startIndex, endIndex), scopes }));
    });
  }

  /** The runs of text whose innermost scope starts with `scope`. */
  const pieces = (text, scope) =>
    tokensOf(text)
      .map((token) => (token.scopes.at(-1).startsWith(scope) ? token.text : '\n'))
      .join('')
      .split('\n')
      .filter(Boolean);

  for (const [line, scope, expected] of [
    ['%0 = any.new_op %a {gpu.kernel, x.y = 1}', 'entity.name.function.op', ['any.new_op']],
    ['%0 = any.new_op %a {gpu.kernel, x.y = 1}', 'entity.other.attribute-name', ['gpu.kernel', 'x.y']],
    ['"gpu.barrier"() {a = "b.c"}', 'entity.name.function.op', ['"gpu.barrier"']],
    ['%r:2 = a.b %x-1, %r#1, %y->', 'variable.other.value', ['%r', '%x-1', '%r#1', '%y']],
    ['a.b @m::@"k 1" blocks in', 'entity.name.function.symbol', ['@m', '@"k 1"']],
    ['a.b @m::@"k 1" blocks in', 'keyword.other', ['blocks', 'in']],
    ['cf.br ^bb1(%x : i1)', 'entity.name.label', ['^bb1']],
    ['memref<4x?x0xf32>, vector<[4]xi8>, index_of', 'support.type', ['memref', 'f32', 'vector', 'i8']],
    ['memref<4x?x0xf32>, vector<[4]xi8>', 'constant.numeric', ['4', '?', '0', '[4]']],
    ['tensor<0xf32>', 'support.type', ['tensor', 'f32']],
    ['dense<[1.5e-3, 0x7F]> : f8E4M3FN', 'constant.numeric', ['1.5e-3', '0x7F']],
    ['!gpu.async.token, !row', 'entity.name.type', ['!gpu.async.token', '!row']],
    ['loc(#loc1) #gpu.address_space<global>', 'variable.other.constant', ['#loc1', '#gpu.address_space']],
    ['"a\\"//\\0A" // b', 'constant.character.escape', ['\\"', '\\0A']],
    ['"a//b" // %c', 'comment', [' %c']],
    ['// CHECK-NEXT: a.b', 'keyword', ['CHECK-NEXT:']],
    ['// RUN: mlir-opt %s --cse | FileCheck %{prefix}', 'keyword', ['RUN:', '|']],
    ['// RUN: mlir-opt %s --cse | FileCheck %{prefix}', 'variable', ['%s', '%{prefix}']],
    ['// RUN: mlir-opt %s --cse -o -', 'constant', ['--cse', '-o']],
    ['a.b // see CHECK-gfx90a-DAG: c', 'keyword', ['CHECK-gfx90a-DAG:']],
    ['//   GFX9: a', 'keyword', ['GFX9:']],
    ['//rocdl-COUNT-3: a', 'keyword', ['rocdl-COUNT-3:']],
    ['// TODO: a\n// Note: b\n// on a GPU: c', 'keyword', []],
    ['// CHECK: %[[A:.*]] = b[%[[C]]] [[$MAP]] [[#N+1]] [[1, 2]]', 'variable', ['A', 'C', '$MAP', 'N']],
    ['// CHECK: [[A:[a-z]]] b [[C:[[:alpha:]]+]] d', 'string.regexp', ['[a-z]', '[[:alpha:]]+']],
    ['// PTX-SAME: %{{.*}}, {{[0-9]{2}}} {{\\[}}[[A]]]', 'string.regexp', ['.*', '[0-9]{2}', '\\[']],
    ['// CHECK{LITERAL}: [[a]] {{b}}', 'comment', [' ', ' [[a]] {{b}}']],
    ['// prose [[a]] {{b}}', 'comment', [' prose [[a]] {{b}}']],
    ['// expected-error @+1 {{a}} expected-note@below {{b}}', 'keyword', ['expected-error', 'expected-note']],
    ['// expected-error @+1 {{a}} expected-note@below {{b}}', 'constant', ['@+1', '@below']],
    ['// expected-error {{a {b}}} c', 'string.unquoted', ['a {b}']],
    ['// expected-warning-re {{a {{.*}} b}}', 'string.unquoted', ['a ', ' b']],
    ['// expected-warning-re {{a {{.*}}}}', 'string.regexp', ['.*']],
    ['// mlir-gpu: llvm=15 ignore=a-b, c', 'keyword.other', ['mlir-gpu:']],
    ['// mlir-gpu: llvm=15 ignore=a-b, c', 'entity.other.attribute-name', ['llvm', 'ignore']],
    ['// mlir-gpu: llvm=15 ignore=a-b, c', 'string', ['15', 'a-b', 'c']],
  ]) {
    it(`finds ${scope} in ${line}`, () => assert.deepEqual(pieces(line, scope), expected));
  }

  for (const open of ['"a', '// CHECK: [[A:[b', '// CHECK: {{a', '// expected-error-re {{a {{b', '// RUN: a \\']) {
    it(`ends ${open} with its line`, () => {
      assert.deepEqual(tokensOf(`${open}\n%x`).at(-1).scopes, ['source.mlir', 'variable.other.value.mlir']);
    });
  }

  // A rule that rescans the line at each repeat would take minutes.
  it('reaches the end of very long lines', () => {
    for (const [start, repeated] of [
      ['dense<[', '1, '],
      ['tensor<', '1x'],
      ['', 'a'],
      ['', ' '],
      ['// ', 'CHECK-'],
      ['// CHECK: ', '[['],
      ['// CHECK: [[A:', '[\\'],
      ['// expected-error ', '{{'],
    ]) {
      const line = start + repeated.repeat(100_000 / repeated.length);
      assert.equal(
        tokensOf(line)
          .map(({ text }) => text)
          .join(''),
        line,
      );
    }
  });

  for (const [language, text] of [
    ['text.html.markdown', '%out\n```mlir\n%in\n```\n%out'],
    ['text.html.markdown', '  ~~~~ MLIR title="a"\n~~~\n%in "open\n  ~~~~~\n%out'],
    ['text.html.markdown', '```mlirx\n%out\n```\n````text\n```mlir\n%out\n```\n````\n```mlir\n%in\n```'],
    ['source.cpp', 'f(%out, R"mlir(\n  a.b(%in)\n)mlir", %out);'],
    ['source.cpp', 'u8R"MLIR(%in // CHECK: {{a)MLIR" %out'],
    ['source.cpp', 'R"mlir(%in "open)mlir" %out'],
    ['source.cpp', '// R"mlir(\n%out R"(R"mlir(%out)" R"mlir(%in)mlir"'],
  ]) {
    it(`is embedded in ${JSON.stringify(text)}`, () => {
      const { embeddedLanguages } = manifest.contributes.grammars.find(({ injectTo }) => injectTo?.includes(language));
      const values = tokensOf(text, language).filter((token) => token.text.includes('%'));
      const embedded = values.filter(({ scopes }) => scopes.some((scope) => embeddedLanguages[scope] === 'mlir'));
      assert.deepEqual(
        embedded.map((token) => token.text),
        ['%in'],
      );
    });
  }
});
