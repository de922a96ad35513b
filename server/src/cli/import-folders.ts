/** Finds the dialects under a folder, and the include paths that their files need among themselves. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, normalize, relative, resolve, sep } from 'node:path';
import { hasMlirIncludes, isBuildFolder } from './import-includes';

/** Classes whose instances are no part of a dialect's table. A file with nothing else is not worth a run of TableGen. */
const OF_NO_DIALECT = /(Pass|Pat|Pattern|Interface|NativeCodeCall|Constraint)$/;

export class DialectFolder {
  readonly builds: string[] = [];
  /** The include folders of the copies of LLVM that the project keeps. Their dialects are not the project's. */
  readonly llvmIncludes: string[] = [];
  /** The `.td` files, without their comments. */
  private readonly texts = new Map<string, string>();

  constructor(folder: string) {
    this.walk(resolve(folder));
  }

  /** The files that may define ops, types or attributes. Each comes before those that it includes. */
  candidates(): string[] {
    const classesIn = (text: string): string[] =>
      [...text.matchAll(/\bdefm?\b[^:{;\n]*\s*:\s*(\w+)/g)].map(([, name]) => name);
    return [...this.texts]
      .filter(([, text]) => classesIn(text).some((name) => !OF_NO_DIALECT.test(name)))
      .map(([path]) => ({ path, size: this.reach(path).files.size }))
      .sort((left, right) => right.size - left.size)
      .map(({ path }) => path);
  }

  /** The folder's files that `path` reads, itself among them, and the include folders that lead to them. */
  reach(path: string): { files: Set<string>; includes: Set<string> } {
    const [files, includes] = [new Set([path]), new Set<string>()];
    for (const file of files) {
      for (const [, name] of (this.texts.get(file) ?? '').matchAll(/^\s*include\s+"(.+?)"/gm)) {
        const root = this.rootOf(name, file);
        if (root === undefined) continue;
        includes.add(root);
        files.add(resolve(root, name));
      }
    }
    return { files, includes };
  }

  /** The dialects that the file could add to, going by the text that it reads. */
  dialectsNear(path: string): string[] {
    const text = [...this.reach(path).files].map((file) => this.texts.get(file)).join('\n');
    return [...text.matchAll(/:\s*Dialect\s*\{[\s\S]*?\blet\s+name\s*=\s*"(\w+)"/g)].map(([, name]) => name);
  }

  /** Of several files with the name, the one nearest to the file that includes it. */
  private rootOf(name: string, includer: string): string | undefined {
    for (let folder = dirname(includer); folder !== dirname(folder); folder = dirname(folder)) {
      if (existsSync(resolve(folder, name))) return folder;
    }
    const ending = sep + normalize(name);
    const distance = (path: string): number => relative(includer, path).split(sep).length;
    const found = [...this.texts.keys()].filter((path) => path.endsWith(ending));
    return found.sort((left, right) => distance(left) - distance(right))[0]?.slice(0, -ending.length);
  }

  private walk(folder: string): void {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) this.enter(path);
      else if (entry.name.endsWith('.td') && existsSync(path)) {
        const text = new TextDecoder().decode(readFileSync(path));
        this.texts.set(path, text.replace(/^\s*\/\/.*/gm, ''));
      }
    }
  }

  private enter(folder: string): void {
    if (/^(\.|node_modules$)/.test(basename(folder))) return;
    const llvm = [join(folder, 'mlir', 'include'), join(folder, 'include')].find(hasMlirIncludes);
    if (isBuildFolder(folder)) this.builds.push(folder);
    // CMake may have been run in a source folder.
    if (isBuildFolder(folder) && !existsSync(join(folder, 'CMakeLists.txt'))) return;
    if (llvm) this.llvmIncludes.push(llvm, ...[join(folder, 'llvm', 'include')].filter(existsSync));
    else this.walk(folder);
  }
}
