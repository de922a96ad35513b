/** The `import` command: TableGen files in, a table for the `dialects` setting out. */
import { mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { CONFIG_FILE_NAME } from '../../../shared/settings';
import { dropUnreadableFormats, opaqueOps } from '../dialects/imported/readability';
import { rulesFor } from '../dialects/registry';
import { type ImportedDialect, importDialects } from '../ods/import/dialects';
import { writeTable } from '../ods/import/write-table';
import { loadDialect } from '../ods/load';
import type { DialectSpec, OpSpec } from '../ods/schema';
import { ANY_RELEASE, readUserTable, writeUserTable } from '../ods/user-table';
import { causeOf } from '../project/file-errors';
import { NEWEST_RELEASE } from '../releases/choice';
import { printable } from '../text/printable';
import type { ImportCommand } from './command-line';
import { ExitCode } from './exit-code';
import { type ImportInputs, readImportInputs } from './import-inputs';
import { SourceFiles } from './import-sources';
import { blaming, ImportError } from './import-tblgen';
import { replaceFile } from './replace-file';

const CPP_ONLY_OPS: readonly string[] = ['affine.dma_start', 'affine.dma_wait'];

/** The header of a dialect that may have more ops, types and attributes than were read. */
const INCOMPLETE = {
  isOpen: true,
  allowsUnknownOps: true,
  defaultTypeParser: undefined,
  defaultAttributeParser: undefined,
} as const;

export async function runImport(command: ImportCommand): Promise<ExitCode> {
  const { output, paths } = command;
  try {
    if (paths.some((path) => resolve(path) === resolve(output))) throw new ImportError(`${output} is also an input`);
    const inputs = readImportInputs(command);
    const imported = importInputs(inputs, command).map((dialect) =>
      dropUnreadableFormats(dialect, rulesFor(NEWEST_RELEASE)),
    );
    const text = writeUserTable(imported.map(({ dialect }) => writeTable(new Map([[ANY_RELEASE, dialect]]))));
    const report = readUserTable(text).flatMap((table, index) => describe(table, imported[index]));
    for (const { path, cause, dialects } of inputs.skipped) {
      report.push(`Skipped ${path}: ${cause}`);
      if (dialects.length > 0) report.push(`  unknown names are therefore accepted in: ${dialects.join(', ')}`);
    }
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

function importInputs({ inputs, skipped }: ImportInputs, { paths, output }: ImportCommand): ImportedDialect[] {
  const dumps = inputs.map(({ dump }) => dump);
  const dialects = inputs.flatMap((input) => input.dialects);
  const incomplete = new Set(skipped.flatMap((file) => file.dialects));
  return blaming(paths.join(', '), () => {
    const sources = new SourceFiles(inputs, output);
    return importDialects(dumps, { dialects, keepDocumentation: true }).map((dialect) => ({
      ...dialect,
      header: incomplete.has(dialect.header.name) ? { ...dialect.header, ...INCOMPLETE } : dialect.header,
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
