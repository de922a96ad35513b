/** Loads the built-in op tables, each on first use. */

import index from '../../data/index.json';
import { host } from '../text/host';
import type { DialectSpec } from './schema';
import { readTable, type Table } from './table';
import { tableFromLines } from './table-lines';

const dialectsByRelease: Readonly<Record<number, readonly string[]>> = index;
const tables = new Map<string, Table>();
const dialects = new Map<string, DialectSpec | undefined>();

/** The LLVM releases that have tables, oldest first. */
export const RELEASES: readonly number[] = Object.keys(dialectsByRelease).map(Number);

export function builtinDialectNames(release: number): readonly string[] {
  return dialectsByRelease[release] ?? [];
}

/** The same object on every call, or undefined if the release has no table for the dialect. */
export function loadDialect(name: string, release: number): DialectSpec | undefined {
  if (!builtinDialectNames(release).includes(name)) return undefined;
  const key = `${name}@${release}`;
  if (!dialects.has(key)) dialects.set(key, readTable(loadTable(name), release));
  return dialects.get(key);
}

function loadTable(name: string): Table {
  let table = tables.get(name);
  if (table === undefined) {
    table = tableFromLines(host.readData(`dialects/${name}.json`));
    tables.set(name, table);
  }
  return table;
}
