import assert from 'node:assert/strict';
import { DocumentHighlightKind } from 'vscode-languageserver/node';
import { Client, range } from './client';

const URI = 'untitled:Untitled-1';
const [DEFINITION, USE] = [range(0, 13, 16), range(1, 13, 16)];

describe('FileCheck captures over the protocol', () => {
  let client: Client;
  const ask = (method) =>
    client.request(`textDocument/${method}`, {
      textDocument: { uri: URI },
      position: USE.start,
      context: { includeDeclaration: true },
    });
  before(async () => {
    client = await Client.start();
    client.open(URI, '// CHECK: %[[SUM:.*]] =\n// CHECK: %[[SUM]]\n');
  });
  after(() => client.stop());

  it('are highlighted', async () =>
    assert.deepEqual(await ask('documentHighlight'), [
      { range: DEFINITION, kind: DocumentHighlightKind.Write },
      { range: USE, kind: DocumentHighlightKind.Read },
    ]));

  it('have a definition and references', async () => {
    const [definition, use] = [DEFINITION, USE].map((range) => ({ uri: URI, range }));
    assert.deepEqual(await ask('definition'), [definition]);
    assert.deepEqual(await ask('references'), [definition, use]);
  });
});
