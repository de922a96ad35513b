// Preloaded into the server: at SIGUSR2 it collects garbage, and logs the bytes that are still in use.
const { setTimeout } = require('node:timers/promises');

process.on('SIGUSR2', async () => {
  // Finalizers run between collections, and let go of more.
  for (let round = 0; round < 4; round++) {
    globalThis.gc();
    await setTimeout(20);
  }
  const { heapUsed, external } = process.memoryUsage();
  process.stderr.write(`heap ${heapUsed + external}\n`);
});
