/** The `import` command: TableGen files in, a table for the `dialects` setting out. */
import { mkdirSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { CONFIG_FILE_NAME } from '../../../shared/settings';
import { dropUnreadableFormats, opaqueOps } from '../dialects/imported/readability';
import { rulesFor } from '../dialects/registry';
import { dialectsDefinedBy, type ImportedDialect, importDialects } from '../ods/import/dialects';
import { writeTable } from '../ods/import/write-table';
import { loadDialect } from '../ods/load';
import type { DialectSpec, OpSpec } from '../ods/schema';
import { ANY_RELEASE, readUserTable, writeUserTable } from '../ods/user-table';
import { causeOf } from '../project/file-errors';
import { NEWEST_RELEASE } from '../releases/choice';
import { printable } from '../text/printable';
import type { ImportCommand } from './command-line';
import { ExitCode } from './exit-code';
import { SourceFiles } from './import-sources';
import { dumpOf, ImportError, isDump } from './import-tblgen';
import { replaceFile } from './replace-file';

const CPP_ONLY_OPS: readonly string[] = ['affine.dma_start', 'affine.dma_wait'];

export async function runImport(command: ImportCommand): Promise<ExitCode> {
  const { output, paths } = command;
  try {
    if (paths.some((path) => resolve(path) === resolve(output))) throw new ImportError(`${output} is also an input`);
    const imported = importInputs(command).map((dialect) => dropUnreadableFormats(dialect, rulesFor(NEWEST_RELEASE)));
    const text = writeUserTable(imported.map(({ dialect }) => writeTable(new Map([[ANY_RELEASE, dialect]]))));
    const report = readUserTable(text).flatMap((table, index) => describe(table, imported[index]));
    await save(output, text);
    report.push(`Wrote ${output}. List it under "dialects" in ${CONFIG_FILE_NAME}.`);
    console.log(report.map(printable).join('\n'));
    return ExitCode.clean;
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    console.error(`mlir-gpu-lsp: ${error.message.split(/\r?\n/).map(printable).join('\n')}`);
    return ExitCode.failure;
  }
}

function importInputs(command: ImportCommand): ImportedDialect[] {
  const { paths } = command;
  const dumps = paths.map((path) => dumpOf(path, command));
  const dialects = paths.flatMap((path, index) => {
    const names = blaming(path, () => dialectsDefinedBy(dumps[index], isDump(path) ? undefined : basename(path)));
    if (names.length === 0) throw new ImportError(`${path} defines no op, type or attribute`);
    return names;
  });
  return blaming(paths.join(', '), () => {
    const sources = new SourceFiles(command);
    return importDialects(dumps, { dialects, keepDocumentation: true }).map((dialect) => ({
      ...dialect,
      ops: [...dialect.ops.map((spec) => sources.locate(spec)), ...cppOnlyOps(dialect)],
      types: dialect.types.map((spec) => sources.locate(spec)),
      attributes: dialect.attributes.map((spec) => sources.locate(spec)),
    }));
  });
}

/** The built-in definitions of the ops that LLVM keeps out of TableGen. */
function cppOnlyOps({ header, ops }: ImportedDialect): OpSpec[] {
  const lacking = CPP_ONLY_OPS.filter((name) => !ops.some((op) => op.name === name));
  return lacking.flatMap((name) => loadDialect(header.name, NEWEST_RELEASE)?.op(name) ?? []);
}

function blaming<T>(input: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new ImportError(`${input}: ${(error as Error).message}`);
  }
}

function describe(table: DialectSpec, { dialect, unreadable }: ReturnType<typeof dropUnreadableFormats>): string[] {
  const { ops, types, attributes, untranslated } = dialect;
  const opaque = opaqueOps(table);
  const byReason = new Map<string, string[]>();
  for (const [name, cause] of opaque) {
    const reason = unreadable.has(name) ? 'its assemblyFormat has an element that is not supported' : cause;
    byReason.set(reason, [...(byReason.get(reason) ?? []), name]);
  }
  const unchecked = new Set(untranslated.map(({ owner }) => owner)).size;
  return [
    `${table.name}: ${ops.length - opaque.size} of ${counted(ops.length, 'op')} fully parsed, ` +
      `${counted(types.length, 'type')}, ${counted(attributes.length, 'attribute')}`,
    ...[...byReason].map(([reason, names]) => `  opaque, because ${reason}: ${names.join(', ')}`),
    ...(unchecked > 0 ? [`  constraints written in C++ stay unchecked in ${counted(unchecked, 'definition')}`] : []),
  ];
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

async function save(path: string, text: string): Promise<void> {
  try {
    mkdirSync(dirname(path), { recursive: true });
    await replaceFile(path, Buffer.from(text));
  } catch (error) {
    throw new ImportError(`cannot write ${path}: ${causeOf(error)}`);
  }
}
