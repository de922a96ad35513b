/** The stored form of a dialect, which holds several releases, and how one release is read from it. */

import type { AttributeSpec, DialectHeader, DialectSpec, EnumSpec, OpSpec, TypeSpec } from './schema';

/** Raised whenever a reader of the old format would misread the new one. */
export const TABLE_FORMAT = 1;

/** Fields whose values repeat. A table stores a key into its pool in their place. */
export const POOLED_FIELDS: ReadonlySet<string> = new Set([
  'constraint',
  'typeClass',
  'enum',
  'traits',
  'predicateTraits',
]);

/** A name, the releases that share this spec, and the spec with its pooled fields replaced by keys. */
export type TableEntry = readonly [name: string, releases: readonly number[], spec: unknown];

/** JSON that is parsed when it is first needed. */
export class Unparsed {
  constructor(readonly json: string) {}
}

export interface Table {
  readonly format: number;
  readonly dialect: readonly TableEntry[];
  readonly ops: readonly TableEntry[];
  readonly types: readonly TableEntry[];
  readonly attributes: readonly TableEntry[];
  readonly enums: readonly TableEntry[];
  readonly pool: Readonly<Record<string, unknown>>;
}

/** One release of a table, or undefined if the dialect did not exist then. Specs are expanded on first use. */
export function readTable(table: Table, release: number): DialectSpec | undefined {
  if (table.format !== TABLE_FORMAT) {
    throw new Error(`the op table has format ${table.format}, but this version reads format ${TABLE_FORMAT}`);
  }
  const pool = new Pool(table.pool);
  const headers = section<DialectHeader>(table.dialect, release, pool);
  const header = headers.get(headers.names[0]);
  if (header === undefined) return undefined;
  const ops = section<OpSpec>(table.ops, release, pool);
  const types = section<TypeSpec>(table.types, release, pool);
  const attributes = section<AttributeSpec>(table.attributes, release, pool);
  const enums = section<EnumSpec>(table.enums, release, pool);
  return {
    ...header,
    opNames: ops.names,
    typeNames: types.names,
    attributeNames: attributes.names,
    enumNames: enums.names,
    op: ops.get,
    type: types.get,
    attribute: attributes.get,
    enum: enums.get,
  };
}

interface Section<Spec> {
  readonly names: readonly string[];
  readonly get: (name: string) => Spec | undefined;
}

function section<Spec>(entries: readonly TableEntry[], release: number, pool: Pool): Section<Spec> {
  const stored = new Map<string, unknown>();
  for (const entry of entries) if (entry[1].includes(release)) stored.set(entry[0], entry[2]);
  const expanded = new Map<string, Spec>();
  return {
    names: [...stored.keys()],
    get(name: string): Spec | undefined {
      let spec = expanded.get(name);
      if (spec === undefined && stored.has(name)) {
        spec = pool.resolve(stored.get(name)) as Spec;
        expanded.set(name, spec);
      }
      return spec;
    },
  };
}

const parsed = (value: unknown): unknown => (value instanceof Unparsed ? JSON.parse(value.json) : value);

class Pool {
  private readonly expanded = new Map<string, unknown>();

  constructor(private readonly stored: Table['pool']) {}

  /** Expands a spec that is given in place or by its key. */
  resolve(value: unknown): unknown {
    if (value instanceof Unparsed) return this.resolve(parsed(value));
    if (typeof value !== 'string') return this.expand(value);
    if (!this.expanded.has(value)) this.expanded.set(value, this.expand(parsed(this.stored[value])));
    return this.expanded.get(value);
  }

  private expand(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((element) => this.expand(element));
    const copy: Record<string, unknown> = { ...value };
    for (const field in copy) {
      copy[field] = POOLED_FIELDS.has(field) ? this.resolve(copy[field]) : this.expand(copy[field]);
    }
    return copy;
  }
}
