/** Finds and reads the files that a command is given. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { FILE_EXTENSIONS } from '../../../shared/settings';
import { MOST_LENGTH } from '../analysis/size-limits';
import { causeOf } from '../project/file-errors';
import { clearProgress, showProgress } from './progress';

export interface Input {
  readonly path: string;
  /** Where the search for a config file starts: for standard input, the working folder. */
  readonly folder: string;
  readonly text: string;
  readonly bytes: Buffer;
  readonly isStandardInput: boolean;
  /** Its text is then empty, and so are its bytes unless they cannot be read again. */
  readonly isTooLong: boolean;
}

/** A path that could not be checked, or a broken config file. */
export interface Failure {
  readonly path: string;
  readonly message: string;
}

const STANDARD_INPUT = '-';

/** Each file once, in the order given; the files of a folder in name order. A terminal is shown how far it has come. */
export async function* readInputs(paths: readonly string[]): AsyncGenerator<Input | Failure> {
  const seen = new Set<string>();
  const all = paths
    .flatMap(expand)
    .filter((found) => typeof found !== 'string' || (!seen.has(resolve(found)) && seen.add(resolve(found))));
  try {
    for (const [index, found] of all.entries()) {
      showProgress(index + 1, all.length);
      yield typeof found === 'string' ? await readInput(found) : found;
    }
  } finally {
    clearProgress();
  }
}

function expand(path: string): (string | Failure)[] {
  try {
    if (path === STANDARD_INPUT || !statSync(path).isDirectory()) return [path];
  } catch (error) {
    return [failure(path, error)];
  }
  const found = filesIn(path);
  return found.length > 0 ? found : [{ path, message: `the folder has no MLIR files (${FILE_EXTENSIONS.join(', ')})` }];
}

/** Links to folders are not followed, so a loop cannot arise. */
function filesIn(folder: string): (string | Failure)[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((entry) => {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) return filesIn(path);
        return FILE_EXTENSIONS.includes(extname(path)) ? regularFile(path) : [];
      });
  } catch (error) {
    return [failure(folder, error)];
  }
}

/** Reading a pipe or a device might never end, so one is read only where it is named. */
function regularFile(path: string): (string | Failure)[] {
  try {
    return statSync(path).isFile() ? [path] : [];
  } catch (error) {
    return [failure(path, error)];
  }
}

export async function readInput(path: string): Promise<Input | Failure> {
  const isStandardInput = path === STANDARD_INPUT;
  const shownPath = isStandardInput ? '<stdin>' : path;
  try {
    const isSkipped = !isStandardInput && statSync(path).size > MOST_LENGTH;
    const bytes = isSkipped ? Buffer.alloc(0) : isStandardInput ? await buffer(process.stdin) : readFileSync(path);
    const isTooLong = isSkipped || bytes.length > MOST_LENGTH;
    const text = isTooLong ? '' : new TextDecoder().decode(bytes);
    return { path: shownPath, folder: dirname(path), text, bytes, isStandardInput, isTooLong };
  } catch (error) {
    return failure(shownPath, error);
  }
}

function failure(path: string, error: unknown): Failure {
  return { path, message: causeOf(error) };
}
