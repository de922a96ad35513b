import assert from 'node:assert/strict';
import { Client, range } from './client';

const uri = 'file:///tokens.mlir';
const textDocument = { uri };
const semanticTokens = { requests: { range: true }, tokenTypes: ['variable'], tokenModifiers: ['readonly'] };

describe('semantic tokens and selection ranges over the protocol', () => {
  let client: Client;
  const ask = (kind, more = {}) => client.request(`textDocument/semanticTokens/${kind}`, { textDocument, ...more });
  beforeEach(async () => {
    client = await Client.start({ textDocument: { semanticTokens } });
  });
  afterEach(() => client.stop());

  it("gives the client's own types, whole and as a delta", async () => {
    await client.open(uri, '%a = arith.constant 1 : i32\n%b = arith.addi %a, %a : i32\n');
    const { data, resultId } = await ask('full');
    assert.deepEqual(data, [0, 0, 2, 0, 1, 1, 0, 2, 0, 0, 0, 16, 2, 0, 1, 0, 4, 2, 0, 1]);
    await client.change(uri, 2, { range: range(1, 0), text: '\n' });
    const { edits } = await ask('full/delta', { previousResultId: resultId });
    assert.deepEqual(edits, [{ start: 5, deleteCount: 1, data: [2] }]);
    assert.deepEqual((await ask('full/delta', { previousResultId: 'lost' })).data, data.with(5, 2));
  });

  it('serves only ranges of a long document', async () => {
    await client.open(uri, `${'// filler\n'.repeat(30_000)}%a = arith.constant 1 : i32\n`);
    await assert.rejects(ask('full'), /ask for ranges/);
    assert.deepEqual(await ask('range', { range: range(30_000, 0, 9) }), { data: [30_000, 0, 2, 0, 1] });
  });

  it('gives a chain of selections for each position', async () => {
    await client.open(uri, '!t = f32');
    const positions = [{ line: 0, character: 6 }];
    assert.deepEqual(await client.request('textDocument/selectionRange', { textDocument, positions }), [
      { range: range(0, 5, 8), parent: { range: range(0, 0, 8) } },
    ]);
  });
});
