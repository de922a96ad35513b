import assert from 'node:assert/strict';
import { PASSES_REQUEST } from '../../shared/messages';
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
