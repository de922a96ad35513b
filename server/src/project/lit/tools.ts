/** Finds the programs of a lit test, in the folders that the user named and nowhere else. */
import { accessSync, constants, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';

const ENDING = process.platform === 'win32' ? '.exe' : '';

/** The named folders, and then the compiler's own. */
export function toolFolders(named: readonly string[], compiler: string | undefined): string[] {
  const onPath = (): string[] => (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  const path = compiler === undefined || isAbsolute(compiler) ? compiler : findTool(compiler, onPath());
  return [...new Set([...named, ...(path ? [dirname(path)] : [])].map((folder) => resolve(folder)))];
}

/** The absolute path of a program. One that is written as a path must lie directly in one of the folders. */
export function findTool(name: string, folders: readonly string[]): string | undefined {
  const file = basename(name);
  return folders
    .filter((folder) => file === name || join(folder, file) === name)
    .map((folder) => join(folder, file.endsWith(ENDING) ? file : file + ENDING))
    .find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
