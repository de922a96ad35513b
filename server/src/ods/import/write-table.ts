/** Packs the releases of one dialect into the JSON that `readTable` reads. */

import { host } from '../../text/host';
import { POOLED_FIELDS, TABLE_FORMAT } from '../table';
import type { ImportedDialect } from './dialects';

type Pool = Map<string, string>;

/**
 * Each spec and each pooled value takes one line. Pool keys are hashes of the content, so a change to one op leaves
 * the lines of the others as they are.
 */
export function writeTable(releases: ReadonlyMap<number, ImportedDialect>): string {
  const pool: Pool = new Map();
  const section = (
    field: string,
    select: (dialect: ImportedDialect) => readonly { name: string }[],
    store = pack,
  ): string => {
    const entries = new Map<string, { name: string; releases: number[] }>();
    for (const [release, dialect] of releases) {
      for (const spec of select(dialect)) {
        const json = store(spec, pool);
        const entry = entries.get(json) ?? { name: spec.name, releases: [] };
        entry.releases.push(release);
        entries.set(json, entry);
      }
    }
    const lines = [...entries].map(([json, entry]) => `[${JSON.stringify(entry.name)},[${entry.releases}],${json}]`);
    return `"${field}":[${block(lines)}]`;
  };
  const sections = [
    section('dialect', (dialect) => [dialect.header]),
    section('ops', (dialect) => dialect.ops),
    section('types', (dialect) => dialect.types),
    section('attributes', (dialect) => dialect.attributes),
    section('enums', (dialect) => dialect.enums, packIntoPool),
  ];
  const pooled = block([...pool].map(([key, json]) => `"${key}":${json}`));
  return `{"format":${TABLE_FORMAT},\n${sections.join(',\n')},\n"pool":{${pooled}}}\n`;
}

function pack(spec: unknown, pool: Pool): string {
  return JSON.stringify(spec, (field, value) => {
    const isEmpty = value === undefined || (Array.isArray(value) && value.length === 0);
    return POOLED_FIELDS.has(field) && !isEmpty ? intern(value, pool) : value;
  });
}

function packIntoPool(spec: unknown, pool: Pool): string {
  return JSON.stringify(intern(spec, pool));
}

function intern(value: unknown, pool: Pool): string {
  const json = pack(value, pool);
  const key = host.sha256(json, 'base64url').slice(0, 10);
  pool.set(key, json);
  return key;
}

function block(lines: readonly string[]): string {
  return lines.length === 0 ? '' : `\n${lines.toSorted().join(',\n')}\n`;
}
