import assert from 'node:assert/strict';
import { Client, range } from './client';

const URI = 'file:///completion.mlir';

async function completeOp(completionItem) {
  const client = await Client.start({ textDocument: { completion: { completionItem } } });
  try {
    await client.open(URI, 'func.func @f() {\r\n  %t = gpu.thread_i\r\n  return\r\n}\r\n');
    const { items, isIncomplete } = await client.at('completion', URI, 1, 19);
    assert.ok(isIncomplete, 'the client asks again, and so learns when the word is finished');
    assert.equal(items[0].documentation, undefined);
    return await client.request('completionItem/resolve', items[0]);
  } finally {
    await client.stop();
  }
}

describe('completion over the protocol', () => {
  it('gives a snippet, and documentation on request', async () => {
    const item = await completeOp({ snippetSupport: true, documentationFormat: ['markdown'] });
    assert.deepEqual(item.textEdit.range, range(1, 7, 19));
    assert.match(item.textEdit.newText, /^gpu\.thread_id \$\{1/);
    assert.match(item.documentation.value, /```mlir\ngpu\.thread_id/);
  });

  it('gives plain text to a client without snippets', async () => {
    const item = await completeOp({});
    assert.equal(item.textEdit.newText, 'gpu.thread_id');
    assert.equal(item.insertTextFormat, undefined);
    assert.match(item.documentation, /^gpu\.thread_id/m);
  });

  it('opens at a hyphen in a RUN line, and not in code', async () => {
    const client = await Client.start({});
    const afterHyphen = (line, character) =>
      client.request('textDocument/completion', {
        textDocument: { uri: URI },
        position: { line, character },
        context: { triggerKind: 2, triggerCharacter: '-' },
      });
    try {
      await client.open(URI, '// RUN: mlir-opt --symbol-\nfunc.func private @f() -\n');
      assert.equal((await afterHyphen(0, 26)).items[0].label, 'symbol-dce');
      assert.equal(await afterHyphen(1, 24), null);
    } finally {
      await client.stop();
    }
  });
});
