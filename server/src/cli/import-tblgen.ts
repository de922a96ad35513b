/** Gets TableGen's JSON for an input of `import`. */
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, extname, resolve } from 'node:path';
import { causeOf } from '../project/file-errors';

/** Stops the import. Its message is for the user. */
export class ImportError extends Error {}

/** TableGen ran, and rejected the file. */
export class TableGenFailure extends ImportError {
  constructor(
    message: string,
    readonly firstError: string,
  ) {
    super(message);
  }
}

export function blaming<T>(input: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new ImportError(`${input}: ${(error as Error).message}`);
  }
}

export const isDump = (path: string): boolean => extname(path).toLowerCase() === '.json';

export function dumpOf(path: string, includes: readonly string[], tblgen: string | undefined): unknown {
  let text: string;
  try {
    text = isDump(path) ? new TextDecoder().decode(readFileSync(path)) : runTblgen(path, includes, tblgen);
  } catch (error) {
    throw error instanceof ImportError ? error : new ImportError(`cannot read ${path}: ${causeOf(error)}`);
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new ImportError(`${path}: expected the JSON of 'llvm-tblgen --dump-json'`);
  }
}

/** Where a file's includes are looked for. LLVM's build adds the file's own folder too. */
export function includeFoldersOf(path: string, includes: readonly string[]): string[] {
  return [...new Set([...includes, dirname(path)].map((folder) => resolve(folder)))];
}

function runTblgen(path: string, includes: readonly string[], tblgen = findTblgen()): string {
  const flags = includeFoldersOf(path, includes).flatMap((folder) => ['-I', folder]);
  const { error, status, stdout, stderr } = spawnSync(tblgen, ['--dump-json', ...flags, resolve(path)], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (error) throw new ImportError(`cannot run ${tblgen}: ${causeOf(error)}`);
  if (status === 0) return stdout;
  const hint = /could not find include file/i.test(stderr)
    ? '\nName the folder that holds it with -I, your build folder with --build, or your compiler with --mlir-opt.'
    : '';
  const firstError = /error: (.*)/.exec(stderr)?.[1] ?? `${tblgen} failed`;
  throw new TableGenFailure(`${tblgen} failed on ${path}:\n${stderr.trimEnd()}${hint}`, firstError);
}

/** The newest on PATH: it reads older releases' files too, and the plain name is often an old default. */
export function findTblgen(): string {
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) =>
      namesIn(folder).flatMap((name) => {
        const match = /^llvm-tblgen(?:-?(\d+))?(?:\.exe)?$/.exec(name);
        const path = resolve(folder, name);
        return match ? { path, version: match[1] ? Number(match[1]) : versionOf(path) } : [];
      }),
    )
    .sort((left, right) => right.version - left.version);
  if (found.length > 0) return found[0].path;
  throw new ImportError(
    "no llvm-tblgen is on PATH; name one with --tblgen, or import the output of 'llvm-tblgen --dump-json' as FILE.json",
  );
}

function versionOf(tblgen: string): number {
  const { stdout } = spawnSync(tblgen, ['--version'], { encoding: 'utf8' });
  return Number(/version (\d+)/.exec(stdout ?? '')?.[1] ?? 0);
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
