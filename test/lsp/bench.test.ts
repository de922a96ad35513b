import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { soak } from '../../tools/bench/measure';
import { findPeer } from '../../tools/bench/peer';
import { WORKLOADS } from '../../tools/bench/workloads';
import { PROGRAM } from '../support/program';

const SERVER = [process.execPath, PROGRAM];

describe('the benchmark', () => {
  for (const [name, generate] of WORKLOADS) {
    it(`finds ${name} valid, also after each kind of edit is undone`, async () => {
      const reported = [];
      await soak(SERVER, generate(10_000), 20, (edits) => reported.push(edits));
      assert.deepEqual(reported, [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20]);
    });
  }

  it('refuses a workload that draws an error', async () => {
    await assert.rejects(soak(SERVER, '\ngpu.barier', 2, assert.fail), /drew an error on line 2/);
  });

  it('prefers the plain name of the peer, then the newest version', () => {
    const folder = mkdtempSync(join(tmpdir(), 'peers-'));
    const searchPath = [join(folder, 'missing'), folder].join(delimiter);
    try {
      assert.equal(findPeer(searchPath), undefined);
      for (const name of ['mlir-lsp-server-9', 'mlir-lsp-server-22', 'mlir-lsp-server']) {
        writeFileSync(join(folder, name), '');
        assert.equal(findPeer(searchPath), join(folder, name));
      }
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});
