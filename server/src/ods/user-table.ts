/** The file that `import` writes: the tables of several dialects. Users keep it, so every format must stay readable. */
import { host } from '../text/host';
import type { DialectSpec } from './schema';
import { readTable, TABLE_FORMAT, type Table } from './table';

/** The one release that an imported table's entries are stored under. */
export const ANY_RELEASE = 0;

/** Its message completes "PATH: ". */
export class TableError extends Error {}

const IMPORT_AGAIN = "run 'mlir-gpu-lsp import' again";

/** Joins what `writeTable` gives for each dialect. */
export function writeUserTable(tables: readonly string[]): string {
  const dialects = `[\n${tables.join(',')}]`;
  return `{"format":${TABLE_FORMAT},\n"checksum":"${checksumOf(JSON.parse(dialects))}",\n"dialects":${dialects}}\n`;
}

export function readUserTable(text: string): DialectSpec[] {
  let json: { format?: unknown; checksum?: unknown; dialects?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch {
    throw new TableError(`the table is not valid JSON; ${IMPORT_AGAIN}`);
  }
  if (typeof json?.format === 'number' && json.format > TABLE_FORMAT) {
    throw new TableError(
      `the table has format ${json.format}, but this version reads format ${TABLE_FORMAT}; upgrade mlir-gpu-lsp or ${IMPORT_AGAIN}`,
    );
  }
  if (json?.format !== TABLE_FORMAT || !Array.isArray(json.dialects)) {
    throw new TableError("not a table that 'mlir-gpu-lsp import' wrote");
  }
  // The checksum finds damage now. Specs are expanded on first use, which may be midway through a check.
  if (json.checksum !== checksumOf(json.dialects)) throw new TableError(`the table is damaged; ${IMPORT_AGAIN}`);
  return json.dialects.flatMap((table: Table) => {
    const dialect = readTable(table, ANY_RELEASE);
    return dialect ? { ...dialect, isImported: true as const } : [];
  });
}

/** Computed from the parsed content, so that reformatting the file or changing its line endings does not alter it. */
function checksumOf(dialects: unknown): string {
  return host.sha256(JSON.stringify(dialects), 'hex').slice(0, 16);
}
