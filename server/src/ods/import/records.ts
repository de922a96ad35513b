/** Typed access to the output of `llvm-tblgen --dump-json`. Fields come and go between releases, so all are optional. */

import type { Documented } from '../schema';

type Fields = Readonly<Record<string, unknown>>;

/** An argument of a DAG such as `(ins Index:$size)`, which is a record or a C++ type. */
export interface DagArgument {
  readonly name: string;
  readonly value: TableGenRecord | string;
}

export class TableGenDump {
  private readonly records: Fields;
  private readonly instances: Fields;

  constructor(json: unknown) {
    const instances = isObject(json) ? json['!instanceof'] : undefined;
    if (!isObject(json) || !isObject(instances)) {
      throw new Error('not the output of `llvm-tblgen --dump-json`: it has no "!instanceof" index');
    }
    this.records = json;
    this.instances = instances;
  }

  instancesOf(className: string): TableGenRecord[] {
    return asArray(this.instances[className]).map((name) => this.named(String(name)));
  }

  /** The record that a field's value refers to, if it is a reference. */
  follow(value: unknown): TableGenRecord | undefined {
    return isObject(value) && typeof value.def === 'string' ? this.named(value.def) : undefined;
  }

  private named(name: string): TableGenRecord {
    const fields = Object.hasOwn(this.records, name) ? this.records[name] : undefined;
    if (!isObject(fields)) throw new Error(`the TableGen dump refers to '${name}' but does not define it`);
    return new TableGenRecord(name, fields, this);
  }
}

export class TableGenRecord {
  constructor(
    readonly name: string,
    private readonly fields: Fields,
    private readonly dump: TableGenDump,
  ) {}

  is(className: string): boolean {
    return asArray(this.fields['!superclasses']).includes(className);
  }

  has(field: string): boolean {
    return Object.hasOwn(this.fields, field);
  }

  /** The exact value of a string field. */
  string(field: string): string | undefined {
    const value = this.fields[field];
    return typeof value === 'string' ? value : undefined;
  }

  /** A string field on one line, or undefined when it is unset or blank. */
  text(field: string): string | undefined {
    return this.string(field)?.replace(/\s+/g, ' ').trim() || undefined;
  }

  number(field: string): number | undefined {
    const value = this.fields[field];
    return typeof value === 'number' ? value : undefined;
  }

  flag(field: string): true | undefined {
    return this.fields[field] === 1 || undefined;
  }

  strings(field: string): string[] {
    return asArray(this.fields[field]).filter((value) => typeof value === 'string');
  }

  record(field: string): TableGenRecord | undefined {
    return this.dump.follow(this.fields[field]);
  }

  records(field: string): TableGenRecord[] {
    return asArray(this.fields[field]).flatMap((value) => this.dump.follow(value) ?? []);
  }

  dag(field: string): DagArgument[] {
    const dag = this.fields[field];
    return asArray(isObject(dag) ? dag.args : undefined).map((argument) => {
      const [value, name] = asArray(argument);
      return { name: typeof name === 'string' ? name : '', value: this.dump.follow(value) ?? String(value) };
    });
  }

  documentation(): Documented {
    const location = /^(.*):(\d+)$/.exec(this.strings('!locs').at(-1) ?? '');
    return {
      summary: this.text('summary'),
      description: this.string('description') || undefined,
      source: location ? { file: location[1], line: Number(location[2]) } : undefined,
    };
  }
}

function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

function asArray(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}
