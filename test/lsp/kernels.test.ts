import assert from 'node:assert/strict';
import { racyKernels } from '../support/kernels';
import { Client, range } from './client';

const URI = 'file:///kernels.mlir';

describe("the server's findings in kernels", () => {
  let client: Client;
  beforeEach(async () => {
    client = await Client.start();
  });
  afterEach(() => client.stop());

  /** The number of races in each list for a version, once there are `count` lists. */
  const racesIn = (version, count) =>
    client.until(() => {
      const lists = client.published.filter((each) => each.version === version);
      const races = lists.map(({ diagnostics }) => diagnostics.filter(({ code }) => code === 'workgroup-race').length);
      return races.length >= count && races;
    });

  it('are in the first list of a short text, and stay there while another kernel is edited', async () => {
    const text = racyKernels(3);
    await client.open(URI, text);
    assert.deepEqual(await racesIn(1, 1), [3]);
    const line = text.split('\n').findIndex((each) => each.includes('// gap 1'));
    await client.change(URI, 2, { range: range(line, 0), text: '\n' });
    assert.deepEqual(await racesIn(2, 2), [2, 3]);
  });

  it('follow in a second list for a long text', async () => {
    await client.open(URI, racyKernels(100));
    assert.deepEqual(await racesIn(1, 2), [0, 100]);
  });
});
