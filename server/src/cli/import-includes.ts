/** Finds MLIR's own `.td` files, which every dialect includes, from a build folder or a compiler. */
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { causeOf } from '../project/file-errors';
import { ImportError } from './import-tblgen';

const [CACHE, COMMANDS] = ['CMakeCache.txt', 'compile_commands.json'];

export const hasMlirIncludes = (folder: string): boolean => existsSync(join(folder, 'mlir', 'IR', 'OpBase.td'));

/** A `compile_commands.json` alone does not tell, since people link it into their source folder. */
export const isBuildFolder = (folder: string): boolean => existsSync(join(folder, CACHE));

export const describesBuild = (folder: string): boolean => isBuildFolder(folder) || existsSync(join(folder, COMMANDS));

export function includesOfBuild(build: string): string[] {
  if (!describesBuild(build)) throw new ImportError(`${build} has neither ${COMMANDS} nor ${CACHE}`);
  const found = [...read(join(build, COMMANDS), includesOfCommands), ...read(join(build, CACHE), includesOfCache)];
  return [...new Set(found)].filter(existsSync);
}

/** The compiler is not run. It is in the `bin` of an installation or of a build. Undefined where it is not found. */
export function includesOfCompiler(program: string): string[] | undefined {
  const folders = basename(program) === program ? (process.env.PATH ?? '').split(delimiter) : [''];
  const path = folders.flatMap((folder) => ['', '.exe'].map((end) => resolve(folder, program + end))).find(existsSync);
  if (path === undefined) return undefined;
  return [...new Set([realpathSync(path), path])].flatMap((each) => includesOfPrefix(dirname(dirname(each))));
}

function includesOfPrefix(prefix: string): string[] {
  return isBuildFolder(prefix) ? includesOfBuild(prefix) : [join(prefix, 'include')].filter(hasMlirIncludes);
}

function read(path: string, includesIn: (text: string, folder: string) => string[]): string[] {
  try {
    return existsSync(path) ? includesIn(new TextDecoder().decode(readFileSync(path)), dirname(path)) : [];
  } catch (error) {
    throw error instanceof ImportError ? error : new ImportError(`cannot read ${path}: ${causeOf(error)}`);
  }
}

function includesOfCommands(text: string, build: string): string[] {
  const entries: { directory?: string; command?: string; arguments?: string[] }[] = JSON.parse(text);
  if (!Array.isArray(entries)) throw new Error('expected a list of commands');
  const wordsOf = (command: string): string[] =>
    (command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
  return entries.flatMap(({ directory = '', command = '', arguments: words = wordsOf(command) }) =>
    words.flatMap((word, index) => {
      const flag = /^(?:-I|-isystem|-iquote|[-/]external:I)(.*)/.exec(word);
      return flag ? resolve(build, directory, flag[1] || (words[index + 1] ?? '')) : [];
    }),
  );
}

function includesOfCache(text: string, build: string): string[] {
  const entry = (name: string): string | undefined => new RegExp(`^${name}:\\w+=(.+)`, 'm').exec(text)?.[1];
  const sources = ['MLIR_SOURCE_DIR', 'MLIR_BINARY_DIR', 'LLVM_SOURCE_DIR', 'LLVM_BINARY_DIR', 'CMAKE_HOME_DIRECTORY'];
  const own = sources.flatMap((name) => entry(name) ?? []).map((folder) => resolve(build, folder, 'include'));
  // The package's file is in `lib/cmake/mlir`. That of an LLVM that was built and not installed lists its sources.
  const found = entry('MLIR_DIR');
  if (found === undefined) return own;
  const listed = read(resolve(build, found, 'MLIRConfig.cmake'), (config) =>
    (/set\(MLIR_INCLUDE_DIRS "(.*)"/.exec(config)?.[1].split(';') ?? []).flatMap((folder) => [
      folder,
      join(folder, '../../llvm/include'),
    ]),
  );
  return [...own, ...listed, resolve(build, found, '../../../include')];
}
