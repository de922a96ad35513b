/** The one way in which a command writes a file. */
import { accessSync, constants, readFileSync, type Stats, statSync, truncateSync, writeFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import writeFileAtomic from 'write-file-atomic';

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Creates a file, or replaces its content. Its mode, owner and links stay, and a failure leaves the old content.
 * With `madeFrom`, it fails unless the file still holds those bytes.
 */
export async function replaceFile(path: string, bytes: Buffer, madeFrom?: Buffer): Promise<void> {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw new Error('it is not a regular file');
  // A rename would get past a read-only mode.
  if (old) accessSync(path, constants.W_OK);
  if (old && needsItsInode(old)) return await overwrite(path, bytes, madeFrom);
  // The content goes in here, so that the slow flush comes before the last look at the file and not after it.
  const tmpfileCreated = (temporary: string): void => {
    writeFileSync(temporary, bytes, { flush: true });
    if (madeFrom) readUnchanged(path, madeFrom);
  };
  await writeFileAtomic(path, '', { fsync: false, tmpfileCreated });
}

/** A new file would be parted from the other hard links, or could not be given to the old owner. */
function needsItsInode({ nlink, uid }: Stats): boolean {
  const user = process.getuid?.();
  return nlink > 1 || (!!user && user !== uid);
}

function readUnchanged(path: string, madeFrom: Buffer | undefined): Buffer {
  const now = readFileSync(path);
  if (madeFrom && !now.equals(madeFrom)) throw new Error('it was changed meanwhile, and keeps that change');
  return now;
}

async function overwrite(path: string, bytes: Buffer, madeFrom: Buffer | undefined): Promise<void> {
  // Cutting the file only afterwards keeps the room for its old content, should the disk fill up.
  const put = (content: Buffer): void => {
    writeFileSync(path, content, { flag: 'r+', flush: true });
    truncateSync(path, content.length);
  };
  await withoutInterruption(() => {
    const old = readUnchanged(path, madeFrom);
    try {
      put(bytes);
    } catch (error) {
      put(old);
      throw error;
    }
  });
}

/** A signal such as Ctrl-C ends the program only once the work is done. */
async function withoutInterruption(work: () => void): Promise<void> {
  const resend = (signal: NodeJS.Signals): boolean => process.kill(process.pid, signal);
  for (const signal of ENDING_SIGNALS) process.once(signal, resend);
  try {
    work();
  } finally {
    // A whole turn of the event loop, in which a signal that came is delivered, lies between these two.
    await setImmediate();
    await setImmediate();
    for (const signal of ENDING_SIGNALS) process.off(signal, resend);
  }
}
