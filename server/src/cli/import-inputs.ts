/** Turns the paths given to `import` into TableGen dumps, and says which dialects each is for. */
import { statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { dialectsDefinedBy, dialectsDefinedIn } from '../ods/import/dialects';
import { causeOf } from '../project/file-errors';
import type { ImportCommand } from './command-line';
import { DialectFolder } from './import-folders';
import { describesBuild, hasMlirIncludes, includesOfBuild, includesOfCompiler } from './import-includes';
import { blaming, dumpOf, findTblgen, ImportError, includeFoldersOf, isDump, TableGenFailure } from './import-tblgen';

export interface ImportInput {
  readonly path: string;
  readonly includes: readonly string[];
  readonly dump: unknown;
  readonly dialects: readonly string[];
}

/** A file in a folder that TableGen rejects. */
export interface SkippedFile {
  readonly path: string;
  readonly cause: string;
  /** Those that may lack definitions for it. */
  readonly dialects: readonly string[];
}

export interface ImportInputs {
  readonly inputs: readonly ImportInput[];
  readonly skipped: readonly SkippedFile[];
}

export function readImportInputs(command: ImportCommand): ImportInputs {
  const named = namedIncludes(command);
  const all = command.paths.map((path) =>
    isFolder(path) ? readFolder(path, named, command) : readFile(path, named, command),
  );
  return { inputs: all.flatMap(({ inputs }) => inputs), skipped: all.flatMap(({ skipped }) => skipped) };
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch (error) {
    throw new ImportError(`cannot read ${path}: ${causeOf(error)}`);
  }
}

function namedIncludes({ build, compiler }: ImportCommand): string[] {
  const ofCompiler = compiler === undefined ? [] : includesOfCompiler(compiler);
  if (!ofCompiler) throw new ImportError(`cannot find ${compiler}`);
  return [...(build === undefined ? [] : includesOfBuild(build)), ...ofCompiler];
}

function readFile(path: string, named: readonly string[], command: ImportCommand): ImportInputs {
  const includes = [...command.includes, ...named];
  const dump = dumpOf(path, includes, command.tblgen);
  const dialects = blaming(path, () => dialectsDefinedBy(dump, isDump(path) ? undefined : basename(path)));
  if (dialects.length === 0) throw new ImportError(`${path} defines no op, type or attribute`);
  return { inputs: [{ path, includes, dump, dialects }], skipped: [] };
}

function readFolder(root: string, named: readonly string[], command: ImportCommand): ImportInputs {
  const folder = blaming(root, () => new DialectFolder(root));
  const candidates = folder.candidates();
  if (candidates.length === 0) throw new ImportError(`no .td file under ${root} defines an op, type or attribute`);
  const tblgen = command.tblgen ?? findTblgen();
  const given = [...command.includes, ...named];
  const outer = given.some(hasMlirIncludes) ? named : [...named, ...guessIncludes(root, folder, tblgen)];
  const inputs: ImportInput[] = [];
  const failures = new Map<string, TableGenFailure>();
  const read = new Set<string>();
  for (const path of candidates) {
    if (read.has(path)) continue;
    const { files, includes: own } = folder.reach(path);
    const includes = includeFoldersOf(path, [...command.includes, ...own, ...outer]);
    try {
      const dump = dumpOf(path, includes, tblgen);
      const under = [...files].filter((file) => !relative(root, file).startsWith('..'));
      const dialects = blaming(path, () => dialectsDefinedIn(dump, new Set(under.map((file) => basename(file)))));
      if (dialects.length > 0) inputs.push({ path, includes, dump, dialects });
      for (const file of files) read.add(file);
    } catch (error) {
      if (!(error instanceof TableGenFailure)) throw error;
      failures.set(path, error);
    }
  }
  const failed = [...failures].filter(([path]) => !read.has(path));
  if (inputs.length === 0) {
    throw failed[0]?.[1] ?? new ImportError(`no .td file under ${root} defines an op, type or attribute`);
  }
  const skipped = failed.map(([path, { firstError }]) => ({
    path: relative('', path),
    cause: firstError,
    dialects: folder.dialectsNear(path),
  }));
  return { inputs, skipped };
}

/** The first of the usual places that has MLIR's files. Nothing found there is run. */
function guessIncludes(root: string, folder: DialectFolder, tblgen: string): string[] {
  const builds = [...folder.builds, join(root, 'build'), root, 'build', '.'].filter(describesBuild);
  const places = [
    ...builds.map((build) => () => includesOfBuild(build)),
    () => folder.llvmIncludes,
    ...['mlir-opt', tblgen].map((program) => () => includesOfCompiler(program) ?? []),
  ];
  for (const place of places) {
    const includes = place();
    if (includes.some(hasMlirIncludes)) return includes;
  }
  return [];
}
