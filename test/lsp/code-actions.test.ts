import assert from 'node:assert/strict';
import { type CodeAction, LSPErrorCodes } from 'vscode-languageserver/node';
import { Client, range } from './client';

const URI = 'untitled:Untitled-1';
const TEXT = '// mlir-gpu: llvm=22\nfunc private @a()\nfunc private @b()\n';
const LITERALS = { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } } };
const WHOLE_FILE = 'Respell the whole file for LLVM 22';
const WHOLE_FILE_EDITS = [1, 2].map((line) => ({
  range: { start: { line, character: 0 }, end: { line, character: 4 } },
  newText: 'func.func',
}));

describe('code actions', () => {
  let client: Client;
  const start = async (codeAction, workspace = {}) => {
    client = await Client.start({ textDocument: { codeAction }, workspace } as never);
    client.open(URI, TEXT);
  };
  const actions = (only?: string[]): Promise<CodeAction[]> =>
    client.request('textDocument/codeAction', {
      textDocument: { uri: URI },
      range: range(1, 2),
      context: { diagnostics: [], only },
    });
  afterEach(() => client.stop());

  it('carry their edits and the published diagnostic', async () => {
    await start(LITERALS);
    const [diagnostic] = await client.diagnostics(URI, 1);
    const [fix, pin, expect, all] = await actions();
    assert.deepEqual(fix, {
      title: "Replace 'func' with 'func.func'",
      kind: 'quickfix',
      isPreferred: true,
      diagnostics: [diagnostic],
      edit: { changes: { [URI]: [{ range: range(1, 0, 4), newText: 'func.func' }] } },
    });
    assert.equal(pin.title, 'Pin this file to LLVM 14');
    assert.equal(expect.title, "Add an 'expected-error' line");
    assert.deepEqual([all.title, all.edit?.changes?.[URI]], [WHOLE_FILE, WHOLE_FILE_EDITS]);
  });

  it('mark the best as preferred', async () => {
    await start(LITERALS);
    assert.deepEqual(
      (await actions()).map(({ isPreferred }) => isPreferred),
      [true, undefined, undefined, undefined],
    );
  });

  it('keep to the kinds asked for', async () => {
    await start(LITERALS);
    assert.deepEqual(await actions(['refactor']), []);
    assert.deepEqual(
      (await actions(['source'])).map(({ kind }) => kind),
      ['source.fixAll'],
    );
  });

  it('respell the file on resolve, unless it has changed', async () => {
    await start(
      { ...LITERALS, dataSupport: true, resolveSupport: { properties: ['edit'] } },
      { workspaceEdit: { documentChanges: true } },
    );
    const [action] = await actions(['source.fixAll']);
    assert.equal(action.edit, undefined);
    assert.deepEqual(await client.request('codeAction/resolve', action), {
      ...action,
      edit: { documentChanges: [{ textDocument: { uri: URI, version: 1 }, edits: WHOLE_FILE_EDITS }] },
    });
    client.change(URI, 2, { range: range(1, 0), text: ' ' });
    await assert.rejects(client.request('codeAction/resolve', action), { code: LSPErrorCodes.ContentModified });
  });

  it('migrate a file on request, with no pin', async () => {
    await start(LITERALS);
    const textDocument = { uri: 'untitled:Untitled-2' };
    client.open(textDocument.uri, TEXT.replace('mlir-gpu: llvm=22', 'old'));
    const result = await client.request('mlirGpu/migrate', { textDocument, to: 22 });
    assert.deepEqual(result, { edits: WHOLE_FILE_EDITS, left: [] });
  });
});
