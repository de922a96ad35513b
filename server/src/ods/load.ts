/** Loads the built-in op tables, each on first use. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import index from '../../data/index.json';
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
    // The bundle lies as deep under server/ as this file does.
    table = tableFromLines(readFileSync(join(__dirname, '../../data/dialects', `${name}.json`), 'utf8'));
    tables.set(name, table);
  }
  return table;
}
