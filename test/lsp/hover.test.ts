import assert from 'node:assert/strict';
import { Client } from './client';

const URI = 'untitled:hover';

describe('hover over the protocol', () => {
  it('explains an op from the reference, and sizes a memref', async () => {
    const client = await Client.start();
    client.open(URI, '%a = gpu.alloc () : memref<4xf32>');
    const [op, type] = [await client.at('hover', URI, 0, 10), await client.at('hover', URI, 0, 22)];
    await client.stop();
    assert.match(op.contents.value, /Allocates device memory.*Example:\n\n```mlir\n%buffer, %done = gpu\.alloc/s);
    assert.match(type.contents.value, /16 bytes/);
    assert.deepEqual([type.range.start.character, type.range.end.character], [20, 33]);
  });

  it("starts with a drawing for the file's chip", async () => {
    const client = await Client.start();
    client.open(
      URI,
      '// mlir-gpu: target=gfx1100\n%a = arith.constant 1 : i32\n%b = amdgpu.dpp %a %a row_mirror : i32',
    );
    const { contents } = await client.at('hover', URI, 2, 8);
    await client.stop();
    assert.match(contents.value, /^The lane that each lane reads, in a wave of 32:\n\n```text\nlane /);
  });
});
