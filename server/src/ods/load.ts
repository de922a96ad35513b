/** Loads the built-in op tables, each on first use. */

import index from '../../data/index.json';
import outerIndex from '../../data/outer-index.json';
import { host } from '../text/host';
import type { DialectSpec } from './schema';
import { readTable, type Table } from './table';
import { tableFromLines } from './table-lines';

type Index = Readonly<Record<string, readonly string[] | undefined>>;

const dialectsByRelease: Index = Object.fromEntries(
  Object.entries(index).map(([release, core]) => [
    release,
    [...core, ...((outerIndex as Index)[release] ?? [])].sort(),
  ]),
);
const tables = new Map<string, Table>();
const dialects = new Map<string, DialectSpec | undefined>();

/** The LLVM releases that have tables, oldest first. */
export const RELEASES: readonly number[] = Object.keys(dialectsByRelease).map(Number);

/** These have a table in every release that has them. The others, the outer dialects, are opaque where they have none. */
export const CORE_DIALECTS: ReadonlySet<string> = new Set(Object.values(index).flat());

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
