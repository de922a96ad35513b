import { randomUUID } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

/** Replaces the content of an existing file, or of a link's target, in one step. Its mode and owner stay. */
export function replaceFile(path: string, bytes: Buffer): void {
  const target = realpathSync(path);
  const old = statSync(target);
  if (!old.isFile()) throw new Error('it is not a regular file');
  // A rename would get past a read-only mode.
  accessSync(target, constants.W_OK);
  const temporary = join(dirname(target), `.${randomUUID()}.tmp`);
  try {
    writeFileSync(temporary, bytes, { mode: 0o600, flag: 'wx', flush: true });
    const { uid, gid } = statSync(temporary);
    if (uid !== old.uid || gid !== old.gid) chownSync(temporary, old.uid, old.gid);
    chmodSync(temporary, old.mode);
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}
