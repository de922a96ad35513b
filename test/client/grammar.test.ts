import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as oniguruma from 'vscode-oniguruma';
import * as textmate from 'vscode-textmate';
import manifest from '../../package.json';
import { ROOT } from '../support/program';

describe('the grammar', () => {
  let grammar: textmate.IGrammar;
  before(async () => {
    await oniguruma.loadWASM(readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
    const [{ path, scopeName }] = manifest.contributes.grammars;
    const registry = new textmate.Registry({
      onigLib: Promise.resolve(oniguruma),
      loadGrammar: async () => JSON.parse(readFileSync(join(ROOT, path), 'utf8')),
    });
    grammar = await registry.loadGrammar(scopeName);
  });

  /** The pieces of a line whose innermost scope starts with `scope`. */
  const pieces = (line, scope) =>
    grammar
      .tokenizeLine(line, textmate.INITIAL)
      .tokens.filter(({ scopes }) => scopes.at(-1).startsWith(scope))
      .map(({ startIndex, endIndex }) => line.slice(startIndex, endIndex));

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
    ['"a//b" // %c', 'comment', ['//', ' %c']],
    ['// CHECK-NEXT: a.b', 'keyword', ['CHECK-NEXT:']],
    ['// expected-error @+1 {{a}}', 'keyword', ['expected-error @+1']],
  ]) {
    it(`finds ${scope} in ${line}`, () => assert.deepEqual(pieces(line, scope), expected));
  }

  it('ends an unclosed string at the end of its line', () => {
    assert.equal(grammar.tokenizeLine('a.b "open', textmate.INITIAL).ruleStack.depth, 1);
  });
});
