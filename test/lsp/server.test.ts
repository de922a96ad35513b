import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CancellationTokenSource, LSPErrorCodes, SymbolKind } from 'vscode-languageserver/node';
import { ROOT } from '../support/program';
import { Client, FULL_CAPABILITIES, range } from './client';

const URI = 'untitled:Untitled-1';
const OTHER = 'file:///other.mlir';
const PROGRAM = `module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @fill(%x: f32) kernel {
      gpu.return
    }
  }
  func.func @main(%n: index, %x: f32) {
    gpu.launch_func @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    return
  }
}
`;

const longFunction = (count) =>
  `func.func @long(%x: f32) {\n${Array.from({ length: count }, (_, i) => `  %v${i} = arith.addf %x, %x : f32\n`).join('')}  return\n}\n`;

describe('the server', () => {
  let client: Client;
  beforeEach(async () => {
    client = await Client.start();
  });
  afterEach(() => client.stop());

  describe('diagnostics', () => {
    it('follow edits, each with its version', async () => {
      client.open(URI, PROGRAM);
      assert.deepEqual(await client.diagnostics(URI, 1), []);
      client.change(URI, 2, { range: range(7, 89), text: 'q' });
      const [error, ...others] = await client.diagnostics(URI, 2);
      assert.deepEqual([error.code, error.severity, error.range, others], ['undefined-value', 1, range(7, 88, 91), []]);
      client.change(URI, 3, { range: range(7, 89, 90), text: '' });
      assert.deepEqual(await client.diagnostics(URI, 3), []);
      client.change(URI, 4, { text: 'gpu.barier' });
      assert.equal((await client.diagnostics(URI, 4))[0].code, 'unknown-op');
    });

    it('name both types of a kernel operand mismatch and link to the parameter', async () => {
      client.open(URI, PROGRAM.replace('@fill(%x: f32)', '@fill(%x: i64)'));
      const [{ message, relatedInformation }] = await client.diagnostics(URI, 1);
      assert.match(message, /type of function argument 0 does not match\n(?=.*f32)(?=.*i64)/);
      assert.deepEqual(relatedInformation[0].location, { uri: URI, range: range(2, 19, 21) });
    });

    it('count columns in UTF-16 units', async () => {
      client.open(URI, '"a.b"() {s = "😀é"} : () -> () "a.c"(%q) : (i1) -> ()');
      assert.deepEqual((await client.diagnostics(URI, 1))[0].range, range(0, 37, 39));
    });

    it('are cleared when the document closes', async () => {
      client.open(URI, readFileSync(join(ROOT, 'examples/mistakes.mlir'), 'utf8'));
      assert.equal((await client.diagnostics(URI, 1)).length, 2);
      client.close(URI);
      assert.deepEqual(await client.diagnostics(URI, undefined), []);
      assert.equal(await client.at('hover', URI, 4, 6), null);
    });

    it('stop at a thousand, and say so', async () => {
      client.open(URI, Array.from({ length: 1200 }, (_, i) => `"a.b"(%v${i}) : (i1) -> ()\n`).join(''));
      const diagnostics = await client.diagnostics(URI, 1);
      assert.equal(diagnostics.length, 1001);
      assert.match(diagnostics[1000].message, /1000 of 1200/);
    });

    it('keep a late error, and only the first hundred information findings', async () => {
      const kernel = (
        _,
        i,
      ) => `gpu.func @k${i}(%m: memref<64x64xf32>, %v: f32) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
  %x = gpu.thread_id x
  memref.store %v, %m[%x, %x] : memref<64x64xf32>
  gpu.return
}\n`;
      client.open(
        URI,
        `gpu.module @m {\n${Array.from({ length: 120 }, kernel).join('')}}\n"a.b"(%none) : (i1) -> ()\n`,
      );
      const diagnostics = await client.diagnostics(URI, 1);
      assert.deepEqual(
        diagnostics.map(({ code }) => code),
        [...Array(100).fill('uncoalesced-access'), 'undefined-value', 'limit-exceeded'],
      );
      assert.equal(diagnostics[99].range.start.line, 3 + 99 * 5);
    });

    it('are given for the last version of a burst alone', async () => {
      client.open(URI, PROGRAM);
      await client.diagnostics(URI, 1);
      const edits = [2, 3, 4, 5, 6, 7, 8, 9].map((version) => ({
        textDocument: { uri: URI, version },
        contentChanges: [{ range: range(0, 0), text: ' ' }],
      }));
      client.burst('textDocument/didChange', edits);
      await client.diagnostics(URI, 9);
      assert.deepEqual(
        client.published.map(({ version }) => version),
        [1, 9],
      );
    });
  });

  describe('requests', () => {
    beforeEach(() => client.open(URI, PROGRAM));

    it('hover', async () => {
      const { contents, range: found } = await client.at('hover', URI, 7, 32);
      assert.equal(contents.kind, 'markdown');
      assert.match(contents.value, /```mlir\ngpu.func @fill\(%x: f32\) kernel\n```/);
      assert.deepEqual(found, range(7, 30, 35));
    });

    it('definition and references', async () => {
      assert.deepEqual(await client.at('definition', URI, 7, 22), [{ uri: URI, range: range(1, 13, 21) }]);
      const references = await client.at('references', URI, 2, 15, { context: { includeDeclaration: false } });
      assert.deepEqual(references, [{ uri: URI, range: range(7, 30, 35) }]);
    });

    it('document symbols', async () => {
      const [top] = await client.request('textDocument/documentSymbol', { textDocument: { uri: URI } });
      const [{ name, detail, kind, selectionRange }] = top.children[0].children;
      assert.deepEqual(
        [name, detail, kind, selectionRange],
        ['fill', 'kernel (f32) -> ()', SymbolKind.Function, range(2, 13, 18)],
      );
    });

    it('workspace symbols, from every open document', async () => {
      client.open(OTHER, 'func.func private @FinalLoop()');
      const symbols = await client.request('workspace/symbol', { query: 'fil' });
      assert.deepEqual(
        symbols.map(({ name, containerName, location }) => [name, containerName, location.uri]),
        [
          ['fill', 'kernels', URI],
          ['FinalLoop', undefined, OTHER],
        ],
      );
    });

    it('give null for an unopened document and past the end', async () => {
      assert.equal(await client.at('definition', OTHER, 0, 0), null);
      assert.equal(await client.at('hover', URI, 99, 99), null);
    });
  });

  describe('during a long analysis', () => {
    beforeEach(() => client.open(URI, longFunction(150_000)));

    it('serves another document first', async () => {
      client.open(OTHER, PROGRAM);
      await client.diagnostics(URI, 1);
      assert.deepEqual(
        client.published.map(({ uri }) => uri),
        [OTHER, URI],
      );
    });

    it('cancels one request, and answers another when it can', async () => {
      const source = new CancellationTokenSource();
      const cancelled = client.request('textDocument/documentSymbol', { textDocument: { uri: URI } }, source.token);
      const hover = client.at('hover', URI, 150_000, 4);
      source.cancel();
      await assert.rejects(cancelled, { code: LSPErrorCodes.RequestCancelled });
      assert.match((await hover).contents.value, /%v149999: f32/);
    });

    it('refuses a position that an edit has overtaken', async () => {
      const hover = client.at('hover', URI, 1, 4);
      client.change(URI, 2, { range: range(0, 0), text: '\n' });
      await assert.rejects(hover, { code: LSPErrorCodes.ContentModified });
    });
  });
});

describe('the server, for other clients', () => {
  it('gives plain text and flat symbols where the client declares nothing', async () => {
    const client = await Client.start({});
    client.open(URI, PROGRAM);
    const { contents } = await client.at('hover', URI, 7, 89);
    const symbols = await client.request('textDocument/documentSymbol', { textDocument: { uri: URI } });
    await client.stop();
    assert.deepEqual(contents, { kind: 'plaintext', value: '%x: f32\n\nArgument #1 of func.func @main, line 7.' });
    assert.deepEqual(
      symbols.map(({ name, containerName }) => [name, containerName]),
      [
        ['kernels', undefined],
        ['fill', 'kernels'],
        ['main', undefined],
      ],
    );
  });

  for (const args of [
    ['--stdio', '--llvm=22', '--log=verbose', '--pretty', `--clientProcessId=${process.pid}`],
    ['-log', 'verbose', '-pretty=true', '--llvm', '22'],
  ]) {
    it(`starts with ${args.slice(0, 4).join(' ')}`, async () => {
      const client = await Client.start(FULL_CAPABILITIES, args);
      await client.stop();
      assert.equal(client.initialized.serverInfo.name, 'mlir-gpu-lsp');
      assert.match(client.log, /received initialize/);
    });
  }

  it('ends when the client goes away', async () => {
    const client = await Client.start();
    await client.request('workspace/symbol', { query: '' });
    client.child.stdin.end();
    assert.deepEqual(await client.closed, [1, null]);
  });
});
