/** Finds and reads what `check` is asked to check. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { FILE_EXTENSIONS } from '../../../shared/settings';

export interface Input {
  readonly path: string;
  readonly text: string;
}

/** A path that could not be checked. */
export interface Failure {
  readonly path: string;
  readonly message: string;
}

const STANDARD_INPUT = '-';

/** Each file once, in the order given; the files of a folder in name order. */
export async function* readInputs(paths: readonly string[]): AsyncGenerator<Input | Failure> {
  const seen = new Set<string>();
  for (const found of paths.flatMap(expand)) {
    if (typeof found !== 'string') yield found;
    else if (!seen.has(resolve(found))) {
      seen.add(resolve(found));
      yield await read(found);
    }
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
        return (entry.isFile() || entry.isSymbolicLink()) && FILE_EXTENSIONS.includes(extname(path)) ? [path] : [];
      });
  } catch (error) {
    return [failure(folder, error)];
  }
}

async function read(path: string): Promise<Input | Failure> {
  const shownPath = path === STANDARD_INPUT ? '<stdin>' : path;
  try {
    const bytes = path === STANDARD_INPUT ? await buffer(process.stdin) : readFileSync(path);
    return { path: shownPath, text: new TextDecoder().decode(bytes) };
  } catch (error) {
    return failure(shownPath, error);
  }
}

function failure(path: string, error: unknown): Failure {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return { path, message: getSystemErrorMap().get(errno)?.[1] ?? message };
}
