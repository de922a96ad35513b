import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import {
  COMPARE_PASS_REQUEST,
  NEXT_CHANGE_REQUEST,
  OPS_FROM_LINE_REQUEST,
  PASSES_REQUEST,
  TRACE_OP_REQUEST,
} from '../../shared/messages';
import { Client } from './client';

const textDocument = { uri: 'file:///passes.mlir' };
const DUMP = '// -----// IR Dump After CSE (cse) //----- //\nfunc.func @f() {\n  return\n}\n';

async function ask(method, foldingRange) {
  const client = await Client.start({ textDocument: { foldingRange } });
  try {
    client.open(textDocument.uri, DUMP);
    return await client.request(method, { textDocument });
  } finally {
    await client.stop();
  }
}

describe('the server, on a pass dump', () => {
  it('lists the passes', async () => {
    const [{ name, printed, bodyRange }] = await ask(PASSES_REQUEST, {});
    assert.deepEqual(
      [name, printed, bodyRange],
      ['CSE', { name: 'func.func', symbol: 'f' }, { start: { line: 1, character: 0 }, end: { line: 3, character: 1 } }],
    );
  });

  it('folds as the client can', async () => {
    assert.deepEqual(await ask('textDocument/foldingRange', { lineFoldingOnly: true, rangeLimit: 1 }), [
      { startLine: 0, endLine: 3, kind: 'region' },
    ]);
    const [, body] = await ask('textDocument/foldingRange', {});
    assert.deepEqual(body, { startLine: 1, startCharacter: 16, endLine: 3, endCharacter: 0 });
  });
});

// Printed by mlir-opt 22 for three split inputs: two kernels `@k`, and then a function `@f` in each of the others.
// The pipeline is symbol-dce, gpu.module(gpu.func(sccp, cse)), func.func(cse), lower-affine.
describe('the server, following passes', () => {
  const [AFTER, BEFORE] = ['after', 'before-located'].map((name) => readFileSync(`test/lsp/dumps/${name}.txt`, 'utf8'));
  let client: Client;
  let lines: string[];
  beforeEach(async () => {
    client = await Client.start({ textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } });
  });
  afterEach(() => client.stop());
  const open = (text) => {
    lines = text.split('\n');
    client.open(textDocument.uri, text);
    return client.request(PASSES_REQUEST, { textDocument });
  };
  const at = (method, line, direction) =>
    client.request(method, { textDocument, position: { line, character: lines[line].length - 1 }, direction });
  const marks = (passes) =>
    passes.map(({ hasChanged }) => (hasChanged === undefined ? '?' : Number(hasChanged))).join('');
  const lineOf = (text) => lines.findIndex((line) => line.includes(text));
  const opsAt = (found) =>
    found.map(({ range }) => lines[range.start.line].slice(range.start.character, range.end.character));

  it('tells which passes changed something, in each input', async () => {
    assert.equal(marks(await open(AFTER)), '?01001?01?10');
    const outline = await client.request('textDocument/documentSymbol', { textDocument });
    assert.deepEqual(
      outline.slice(1, 3).map(({ detail }) => detail),
      ['(no change) sccp on gpu.func @k', 'cse on gpu.func @k'],
    );
  });

  it('does so with CRLF, and without the final modules', async () => {
    const dumps = AFTER.slice(0, AFTER.lastIndexOf('module attributes'));
    assert.equal(marks(await open(dumps.replaceAll('\n', '\r\n'))), '?01001?01?10');
  });

  it('compares a kernel with itself, whatever its aliases', async () => {
    const passes = await open(AFTER);
    for (const [index, text] of [
      [1, /affine_map/],
      [3, /"b"/],
    ]) {
      const { before, after } = await at(COMPARE_PASS_REQUEST, passes[index].range.start.line);
      assert.match(before.text, text);
      assert.equal(before.text, after.text);
    }
  });

  it('shows the pass that a `before` header names', async () => {
    const passes = await open(BEFORE);
    assert.equal(marks(passes), '001001001010');
    const { before, after } = await at(COMPARE_PASS_REQUEST, passes[5].range.start.line);
    assert.match(before.text, /affine.apply/);
    assert.deepEqual([after.title, /affine.apply/.test(after.text)], ['Result', false]);
  });

  it('skips the passes that left a function alone', async () => {
    const passes = await open(AFTER);
    const [{ range }] = await at(NEXT_CHANGE_REQUEST, lineOf('affine.apply'), 'next');
    assert.equal(range.start.line, passes[2].bodyRange.start.line);
    assert.deepEqual(await at(NEXT_CHANGE_REQUEST, range.start.line, 'previous'), []);
    assert.deepEqual(await at(NEXT_CHANGE_REQUEST, lineOf('"b"'), 'next'), []);
  });

  it('follows an op by its location, and a source line to its ops', async () => {
    await open(BEFORE);
    const [kept] = await at(TRACE_OP_REQUEST, lineOf('affine.apply'), 'next');
    assert.deepEqual(opsAt(await at(TRACE_OP_REQUEST, kept.range.start.line, 'next')), [
      'arith.constant',
      'arith.addi',
    ]);
    assert.deepEqual(opsAt(await at(TRACE_OP_REQUEST, kept.range.start.line, 'previous')), ['affine.apply']);
    const from = (uri) =>
      client.request(OPS_FROM_LINE_REQUEST, { textDocument: { uri }, position: { line: 3, character: 0 } });
    assert.deepEqual(opsAt(await from('file:///src/a.mlir')), Array(3).fill('affine.apply'));
    assert.deepEqual(await from('file:///src/data.mlir'), []);
  });

  it('links thousands of locations', async () => {
    await open(Array.from({ length: 3000 }, (_, i) => `#loc${i} = loc("a.py":${i}:1)\n`).join(''));
    assert.equal((await client.request('textDocument/documentLink', { textDocument })).length, 3000);
  });
});
