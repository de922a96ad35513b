const LARGE_TEXT = 100_000;

/**
 * A large file is read before V8 has finished optimising the parser, so less inlining, which compiles sooner, is faster.
 * Not set at start-up: once a flag changes, V8 rejects the cached bytecode of Node's modules and ours.
 */
export function tuneEngineFor(textLength: number): void {
  if (textLength > LARGE_TEXT) require('node:v8').setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
}

/** Makes the `l` flag of `RegExp` available. Not set at start-up, for the same reason. */
export function enableLinearRegexes(): void {
  require('node:v8').setFlagsFromString('--enable-experimental-regexp-engine');
}

/** V8 counts its young generation in the limit, and ends the process when the rest is full. */
const YOUNG_GENERATION_BYTES = 48 << 20;
const FULLEST = 0.8;

export function isHeapNearlyFull(): boolean {
  const { used_heap_size: used, heap_size_limit: limit } = require('node:v8').getHeapStatistics();
  return used > FULLEST * (limit - YOUNG_GENERATION_BYTES);
}
