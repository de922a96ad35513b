/** A count of files on one rewritten line of standard error, for someone who watches a terminal. */
import { fstatSync } from 'node:fs';

const MANY_FILES = 10;
const ERASE_LINE = '\r\x1b[K';

let isShown = false;

export function showProgress(current: number, total: number): void {
  if (total < MANY_FILES || !process.stderr.isTTY || process.env.TERM === 'dumb') return;
  // The reader of a pipe, such as a pager, draws on the same terminal at times of its own.
  if (fstatSync(process.stdout.fd).isFIFO()) return;
  process.stderr.write(`${ERASE_LINE}File ${current} of ${total}`);
  isShown = true;
}

/** Must precede any other output. */
export function clearProgress(): void {
  if (isShown) process.stderr.write(ERASE_LINE);
  isShown = false;
}
