/** Finds the MLIR files under a folder, for the commands and for the workspace's symbols. */
import { existsSync } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { dirname, extname, join, relative, sep } from 'node:path';
import type { Ignore } from 'ignore';
import { FILE_EXTENSIONS } from '../../../shared/settings';

/** A file, or with `error` a file or folder that could not be read. */
export interface Found {
  readonly path: string;
  readonly error?: unknown;
}

interface IgnoreFile {
  readonly folder: string;
  readonly patterns: Ignore;
}

/** In name order. Links to folders are not followed, so a loop cannot arise. */
export async function* mlirFilesIn(folder: string): AsyncGenerator<Found> {
  const real = await realpath(folder).catch(() => folder);
  yield* walk(folder, real, await ignoreFilesAbove(real));
}

async function* walk(folder: string, real: string, outer: readonly IgnoreFile[]): AsyncGenerator<Found> {
  try {
    const entries = await readdir(folder, { withFileTypes: true });
    const has = (name: string): boolean => entries.some((entry) => entry.name === name);
    const ignoreFiles = [...(has('.gitignore') ? await ignoreFileIn(real) : []), ...(has('.git') ? [] : outer)];
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const { name } = entry;
      const isFolder = entry.isDirectory();
      if (name.startsWith('.') || name === 'node_modules') continue;
      if (!isFolder && !FILE_EXTENSIONS.includes(extname(name))) continue;
      if (isIgnored(join(real, name), isFolder, ignoreFiles)) continue;
      const path = join(folder, name);
      if (isFolder) yield* walk(path, join(real, name), entering(join(real, name), ignoreFiles));
      else yield* entry.isFile() ? [{ path }] : await regularFile(path);
    }
  } catch (error) {
    yield { path: folder, error };
  }
}

/** Reading a pipe or a device might never end, so a walk leaves them out, and links to them. */
const regularFile = (path: string): Promise<Found[]> =>
  stat(path).then(
    (stats) => (stats.isFile() ? [{ path }] : []),
    (error) => [{ path, error }],
  );

/** Nearest first, up to the root of the repository. None for a folder that they ignore, since it was asked for. */
async function ignoreFilesAbove(start: string): Promise<IgnoreFile[]> {
  const files: IgnoreFile[] = [];
  for (let folder = start; !existsSync(join(folder, '.git')); folder = dirname(folder)) {
    if (dirname(folder) === folder) return [];
    files.push(...(await ignoreFileIn(dirname(folder))));
  }
  return isIgnored(start, true, files) ? [] : entering(start, files);
}

async function ignoreFileIn(folder: string): Promise<IgnoreFile[]> {
  const path = join(folder, '.gitignore');
  if (!(await stat(path).catch(() => undefined))?.isFile()) return [];
  const ignore = require('ignore') as typeof import('ignore');
  const text = await readFile(path, 'utf8').catch(() => '');
  return [{ folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }];
}

/** As in git, the nearest file that has a say decides. */
function isIgnored(path: string, isFolder: boolean, files: readonly IgnoreFile[]): boolean {
  for (const file of files) {
    const { ignored, unignored } = verdictOf(file, path, isFolder);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Where a nearer file lets a folder in again, one that ignores it would still ignore all that is in it. */
const entering = (folder: string, files: readonly IgnoreFile[]): IgnoreFile[] =>
  files.filter((file) => !verdictOf(file, folder, true).ignored);

const verdictOf = ({ folder, patterns }: IgnoreFile, path: string, isFolder: boolean): ReturnType<Ignore['test']> =>
  patterns.test(relative(folder, path).replaceAll(sep, '/') + (isFolder ? '/' : ''));
