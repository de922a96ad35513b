import assert from 'node:assert/strict';
import { Client } from './client';

const textDocument = { uri: 'file:///format.mlir' };
const at = (line) => ({ start: { line, character: 0 }, end: { line, character: 0 } });

describe('the server, asked to format', () => {
  it("edits a document or a range with the client's indentation", async () => {
    const client = await Client.start();
    try {
      client.open(textDocument.uri, 'module {\r\nmodule {}\r\nmodule {}\r\n}\r\n');
      const spaces = { textDocument, options: { tabSize: 3, insertSpaces: true } };
      assert.deepEqual(await client.request('textDocument/formatting', spaces), [
        { range: at(1), newText: '   ' },
        { range: at(2), newText: '   ' },
      ]);
      const tabs = { textDocument, range: at(2), options: { tabSize: 4, insertSpaces: false } };
      assert.deepEqual(await client.request('textDocument/rangeFormatting', tabs), [{ range: at(2), newText: '\t' }]);
    } finally {
      await client.stop();
    }
  });
});
