import assert from 'node:assert/strict';
import { Client } from './client';

const URI = 'untitled:launch';
const TEXT = `module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%n: index) kernel { gpu.return }
  }
  func.func @main(%c: index) {
    %t = gpu.wait async
    gpu.launch_func @m::@k blocks in (%c, %c, %c) threads in (%c, %c, %c)
      args(%c : index)
    return
  }
}`;

describe('inlay hints over the protocol', () => {
  it('follow the settings, and are refreshed when those change', async () => {
    const client = await Client.start({ workspace: { inlayHint: { refreshSupport: true } } });
    const hints = () =>
      client.request('textDocument/inlayHint', {
        textDocument: { uri: URI },
        range: { start: { line: 0, character: 0 }, end: { line: 10, character: 0 } },
      });
    const name = { position: { line: 7, character: 11 }, label: 'n:', kind: 2, paddingRight: true };
    const type = { position: { line: 5, character: 6 }, label: ': !gpu.async.token', kind: 1 };
    await client.open(URI, TEXT);
    assert.deepEqual(await hints(), [type, name]);
    for (const [mlirGpu, expected] of [
      [{ inlayHints: { resultTypes: false } }, [name]],
      [{ 'inlayHints.parameterNames': false }, [type]],
    ]) {
      const refreshed = new Promise((resolve) => client.connection.onRequest('workspace/inlayHint/refresh', resolve));
      await client.connection.sendNotification('workspace/didChangeConfiguration', { settings: { mlirGpu } });
      await refreshed;
      assert.deepEqual(await hints(), expected);
    }
    await client.stop();
  });
});
