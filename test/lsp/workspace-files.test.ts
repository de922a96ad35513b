import assert from 'node:assert/strict';
import { rmSync, symlinkSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { PROGRAM } from '../support/program';
import { temporaryProject } from '../support/project';
import { Client, range } from './client';

const declare = (...names) => names.map((name) => `func.func private @${name}()\n`).join('');

describe('files of the workspace', () => {
  const project = temporaryProject();
  const folder = (name) => ({ uri: project.uri(name), name });
  let client: Client;
  beforeEach(async () => {
    client = new Client([process.execPath, PROGRAM]);
    await client.initialize({ workspace: { workspaceFolders: true } }, { workspaceFolders: [folder('one')] });
  });
  afterEach(() => client.stop());

  /** On a busy machine a query may be answered before the index is complete. */
  async function finds(query, expected) {
    let symbols = [];
    const names = () => symbols.map(({ name }) => name);
    for (let tries = 0; tries < 10 && (tries === 0 || !isDeepStrictEqual(names(), expected)); tries++)
      symbols = await client.request('workspace/symbol', { query });
    assert.deepEqual(names(), expected);
    return symbols;
  }

  it('finds symbols of unopened files, best first, and skips what is no source', async () => {
    project.write('one/deep/a.mlir', `\ufeff${declare('f_i_l_l', 'refill', 'other', 'filler', 'fill')}`);
    for (const name of ['.git/a.mlir', 'node_modules/a.mlir', 'a.txt']) project.write(`one/${name}`, declare('fill'));
    project.write('one/binary.mlir', `${declare('fill')}\0`);
    project.write('one/huge.mlir', declare('fill') + ' '.repeat(5 << 20));
    symlinkSync(project.path('one'), project.path('one/loop.mlir'), 'junction');
    const symbols = await finds('@Fill', ['fill', 'filler', 'refill', 'f_i_l_l']);
    assert.deepEqual(symbols[3].location, { uri: project.uri('one/deep/a.mlir'), range: range(0, 18, 26) });
  });

  it('follows the disk, open documents and folders', async () => {
    project.write('one/a.mlir', declare('first'));
    project.write('two/b.mlir', declare('elsewhere'));
    await finds('', ['first']);
    project.write('one/a.mlir', declare('second'));
    await finds('', ['second']);
    await client.open(project.uri('one/a.mlir'), declare('typed'));
    await finds('', ['typed']);
    client.close(project.uri('one/a.mlir'));
    await finds('', ['second']);
    client.burst('workspace/didChangeWorkspaceFolders', [
      { event: { added: [folder('two')], removed: [folder('one')] } },
    ]);
    await finds('', ['elsewhere']);
    rmSync(project.path('two/b.mlir'));
    await finds('', []);
  });

  it('caps the results and keeps the best', async () => {
    const names = Array.from({ length: 600 }, (_, index) => `k${index}`);
    project.write('one/a.mlir', declare(...names, 'k'));
    await finds('k', ['k', ...names.slice(0, 499)]);
  });

  it('resolves links beside the document, then in the workspace, and only to files', async () => {
    for (const name of ['one/ir/a #.py', 'one/a #.py', 'one/b.py']) project.write(name, '');
    const uri = project.uri('one/ir/x.mlir');
    const files = ['a #.py', 'b.py', 'missing.py', 'command:quit', '..'];
    await client.open(uri, files.map((file, index) => `#l${index} = loc("${file}":3:4)\n`).join(''));
    const links = await client.request('textDocument/documentLink', { textDocument: { uri } });
    const resolved = await Promise.all(links.map((link) => client.request('documentLink/resolve', link)));
    assert.deepEqual(
      resolved.map(({ target }) => target),
      [`${project.uri('one/ir/a #.py')}#L3,4`, `${project.uri('one/b.py')}#L3,4`, undefined, undefined, undefined],
    );
  });
});
