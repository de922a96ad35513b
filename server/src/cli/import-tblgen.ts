/** Gets TableGen's JSON for an input of `import`. */
import { spawnSync } from 'node:child_process';
import { accessSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, extname, resolve } from 'node:path';
import { causeOf } from '../project/file-errors';
import type { ImportCommand } from './command-line';

/** Stops the import. Its message is for the user. */
export class ImportError extends Error {}

export const isDump = (path: string): boolean => extname(path).toLowerCase() === '.json';

export function dumpOf(path: string, command: ImportCommand): unknown {
  let text: string;
  try {
    accessSync(path);
    text = isDump(path) ? new TextDecoder().decode(readFileSync(path)) : runTblgen(path, command);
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
export function includeFoldersOf(path: string, { includes }: ImportCommand): string[] {
  return [...includes, dirname(path)].map((folder) => resolve(folder));
}

function runTblgen(path: string, command: ImportCommand): string {
  const tblgen = command.tblgen ?? findTblgen();
  const flags = includeFoldersOf(path, command).flatMap((folder) => ['-I', folder]);
  const { error, status, stdout, stderr } = spawnSync(tblgen, ['--dump-json', ...flags, resolve(path)], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (error) throw new ImportError(`cannot run ${tblgen}: ${causeOf(error)}`);
  if (status === 0) return stdout;
  const hint = /could not find include file/i.test(stderr) ? '\nName the folder that holds it with -I.' : '';
  throw new ImportError(`${tblgen} failed on ${path}:\n${stderr.trimEnd()}${hint}`);
}

/** The newest on PATH: it reads older releases' files too, and the plain name is often an old default. */
function findTblgen(): string {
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
