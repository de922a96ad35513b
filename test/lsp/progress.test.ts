import assert from 'node:assert/strict';
import { join } from 'node:path';
import { kernels } from '../support/kernels';
import { Client, FULL_CAPABILITIES } from './client';

const URI = 'file:///models/many%20kernels.mlir';

describe('a long first analysis', () => {
  let client: Client;
  afterEach(() => client.stop());

  async function analyse(capabilities) {
    client = await Client.start(capabilities, [], ['--require', join(__dirname, 'racing-clock.cjs')]);
    client.open(URI, kernels(40, 100));
    assert.deepEqual(await client.diagnostics(URI, 1), []);
  }

  it('reports its progress from beginning to end, under one token', async () => {
    await analyse(FULL_CAPABILITIES);
    await client.progressEnded();
    assert.equal(client.progressTokens.length, 1);
    assert.deepEqual([...new Set(client.progress.map(({ token }) => token))], client.progressTokens);

    const values = client.progress.map(({ value }) => value);
    assert.match(values.map(({ kind }) => kind).join(' '), /^begin( report){2,} end$/);
    assert.deepEqual([values[0].title, values[0].message], ['Checking MLIR', 'many kernels.mlir']);
    const percentages = values.slice(0, -1).map(({ percentage }) => percentage);
    assert.ok(
      percentages.every((percentage, index) => percentage > (percentages[index - 1] ?? -1) && percentage <= 100),
      `${percentages} should rise within 0 to 100`,
    );
  });

  it('reports nothing to a client that cannot show it', async () => {
    await analyse({});
    await client.request('workspace/symbol', { query: 'none' });
    assert.deepEqual([client.progressTokens, client.progress], [[], []]);
  });
});
