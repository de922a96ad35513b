/** Finds the `.td` file of each definition. TableGen's JSON has only the file's name, without its folder. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Documented } from '../ods/schema';
import type { ImportInput } from './import-inputs';
import { includeFoldersOf, isDump } from './import-tblgen';

export class SourceFiles {
  /** The lines of each file that the inputs may have read, the inputs first. */
  private readonly files = new Map<string, readonly string[]>();

  constructor(
    inputs: readonly ImportInput[],
    private readonly output: string,
  ) {
    for (const { path, includes } of inputs) {
      if (!isDump(path)) this.add(resolve(path), includeFoldersOf(path, includes));
      else for (const file of [...siblingsOf(path), ...includes.flatMap(filesUnder)]) this.add(file, []);
    }
  }

  /** The spec with a path to its file, or without a source if there is no such file. */
  locate<Spec extends Documented>(spec: Spec): Spec {
    if (!spec.source) return spec;
    const { line } = spec.source;
    const name = basename(spec.source.file);
    const [path] =
      [...this.files].find(([each, lines]) => basename(each) === name && /\bdefm?\b/.test(lines[line - 1] ?? '')) ?? [];
    return { ...spec, source: path && { file: this.stored(path), line } };
  }

  /** Relative to the table where both are in the working folder, so that the project can be moved. */
  private stored(path: string): string {
    const isInside = (each: string): boolean => !isAbsolute(relative('', each)) && !relative('', each).startsWith('..');
    const { output } = this;
    return isInside(path) && isInside(output) ? relative(dirname(output), path).replaceAll(sep, '/') : path;
  }

  private add(path: string, includeFolders: readonly string[]): void {
    if (this.files.has(path) || !existsSync(path)) return;
    const text = readFileSync(path, 'utf8');
    this.files.set(path, text.split('\n'));
    for (const [, name] of text.matchAll(/^\s*include\s+"(.+?)"/gm)) {
      const included = includeFolders.map((folder) => resolve(folder, name)).find(existsSync);
      if (included) this.add(included, includeFolders);
    }
  }
}

const siblingsOf = (path: string): string[] => tableGenFiles(dirname(path), false);

const filesUnder = (folder: string): string[] => (existsSync(folder) ? tableGenFiles(folder, true) : []);

function tableGenFiles(folder: string, recursive: boolean): string[] {
  const names = readdirSync(folder, { recursive, encoding: 'utf8' });
  return names.filter((name) => name.endsWith('.td')).map((name) => join(resolve(folder), name));
}
