/** Loads the tables that the `dialects` setting lists. */
import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { rulesWith } from '../dialects/imported';
import { DEFAULT_ENVIRONMENT, type Environment } from '../document/environment';
import type { DialectSpec, Documented } from '../ods/schema';
import { readUserTable, TableError } from '../ods/user-table';
import type { ConfigFile } from './config-file';
import { causeOf } from './file-errors';

export interface DialectTables {
  /** The same function for as long as no table changes. It has the tables that are sound, also where others are not. */
  readonly rules: Environment['rules'];
  /** By path, for every table. */
  readonly faults: ReadonlyMap<string, string | undefined>;
}

const NONE: DialectTables = { rules: DEFAULT_ENVIRONMENT.rules, faults: new Map() };
const loaded = new Map<string, { readonly stamp: string; readonly tables: DialectTables }>();

/** What is wrong with a config file and with each of its tables, by path. */
export function faultsOf(configFile: ConfigFile | undefined): [string, string | undefined][] {
  if (!configFile) return [];
  return [[configFile.path, configFile.fault], ...loadDialectTables(configFile.settings.dialects).faults];
}

/** Of two tables with a dialect, the later one counts. */
export function loadDialectTables(paths: readonly string[] = []): DialectTables {
  if (paths.length === 0) return NONE;
  const key = JSON.stringify(paths);
  const stamp = paths.map(stampOf).join();
  const known = loaded.get(key);
  if (known?.stamp === stamp) return known.tables;
  const faults = new Map<string, string | undefined>();
  const dialects = paths.flatMap((path) => {
    try {
      faults.set(path, undefined);
      return readDialects(path);
    } catch (error) {
      faults.set(path, error instanceof TableError ? error.message : `cannot read the table: ${causeOf(error)}`);
      return [];
    }
  });
  const tables = { rules: rulesWith(dialects), faults };
  loaded.set(key, { stamp, tables });
  return tables;
}

function stampOf(path: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(path);
    return `${ino} ${size} ${ctimeMs}`;
  } catch (error) {
    return causeOf(error);
  }
}

function readDialects(path: string): DialectSpec[] {
  // Reading a pipe or a device would never end.
  if (!statSync(path).isFile()) throw new TableError('the table is not a file');
  const located =
    <Spec extends Documented>(find: (name: string) => Spec | undefined) =>
    (name: string): Spec | undefined => {
      const spec = find(name);
      if (spec?.source) Object.assign(spec.source, { file: resolve(dirname(path), spec.source.file) });
      return spec;
    };
  return readUserTable(new TextDecoder().decode(readFileSync(path))).map((dialect) => ({
    ...dialect,
    op: located(dialect.op),
    type: located(dialect.type),
    attribute: located(dialect.attribute),
  }));
}
