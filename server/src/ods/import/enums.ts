/** Imports enums, and the default values that may name their cases. */

import type { AttributePredicate, DefaultValue, EnumSpec } from '../schema';
import { dialectName, namespaceOf, withoutNamespace } from './record-names';
import type { TableGenDump, TableGenRecord } from './records';

export interface ImportedEnum {
  readonly dialect: string;
  readonly spec: EnumSpec;
  /** The keyword of each case, by its C++ symbol. */
  readonly keywords: ReadonlyMap<string, string>;
}

export function enumRecords(dump: TableGenDump): TableGenRecord[] {
  return [...dump.instancesOf('EnumInfo'), ...dump.instancesOf('EnumAttrInfo')];
}

export function importEnum(record: TableGenRecord, dump: TableGenDump): ImportedEnum {
  const dialect = owningDialect(record, dump);
  const className = record.text('className');
  const keywords = new Map<string, string>();
  const cases = record.records('enumerants').map((enumerant, index) => {
    const symbol = enumerant.string('symbol') ?? '';
    const keyword = enumerant.string('str') ?? symbol;
    keywords.set(symbol, keyword);
    const value = isStringEnum(record) ? index : (enumerant.number('value') ?? index);
    return { keyword, value };
  });
  const isBitEnum = record.is('BitEnumBase') || record.is('BitEnumAttr');
  const spec: EnumSpec = {
    name: `${dialect}.${className}`,
    qualifiedName: `${record.text('cppNamespace') ?? ''}::${className}`,
    summary: record.string('summary') ?? '',
    cases,
    separator: isBitEnum ? (record.text('separator') === ',' ? ',' : '|') : undefined,
  };
  return { dialect, spec, keywords };
}

/** What the attribute class generated for an enum accepts. */
export function enumPredicate(record: TableGenRecord, spec: EnumSpec): AttributePredicate {
  if (isStringEnum(record)) {
    const values = spec.cases.map((enumCase) => enumCase.keyword);
    return {
      kind: 'and',
      of: [
        { kind: 'builtinAttribute', name: 'string' },
        { kind: 'oneOf', values },
      ],
    };
  }
  const values = spec.cases.map((enumCase) => enumCase.value);
  const width = record.number('bitwidth') ?? Number(/\d+/.exec(record.text('underlyingType') ?? '')?.[0] ?? 32);
  const mask = Number(values.reduce((bits, value) => bits | BigInt(value), 0n));
  return {
    kind: 'and',
    of: [
      { kind: 'builtinAttribute', name: 'integer' },
      { kind: 'typeOf', predicate: { kind: 'integer', width, signedness: 'signless' } },
      spec.separator ? { kind: 'bits', mask } : { kind: 'oneOf', values },
    ],
  };
}

/** Reads a C++ default that is a literal or a case of the enum. */
export function importDefault(code: string | undefined, enumeration?: ImportedEnum): DefaultValue | undefined {
  if (code === undefined) return undefined;
  if (code === 'true' || code === 'false') return code === 'true';
  if (Number.isFinite(Number(code))) return Number(code);
  return /^"([^"\\]*)"$/.exec(code)?.[1] ?? enumeration?.keywords.get(withoutNamespace(code));
}

function isStringEnum(record: TableGenRecord): boolean {
  return record.is('StrEnumAttr');
}

/** An enum names no dialect, so it goes to the one whose namespace is the closest around it. */
function owningDialect(record: TableGenRecord, dump: TableGenDump): string {
  const namespace = `${namespaceOf(record)}::`;
  const [closest] = dump
    .instancesOf('Dialect')
    .filter((dialect) => dialectName(dialect) !== 'builtin' && namespace.startsWith(`${namespaceOf(dialect)}::`))
    .sort((left, right) => namespaceOf(right).length - namespaceOf(left).length);
  return dialectName(closest);
}
