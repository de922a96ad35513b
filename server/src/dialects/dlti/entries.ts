/** `#dlti.dl_entry`, and the attributes that are lists of entries. */
import { type Attribute, type DialectAttribute, dialectAttribute, stringAttribute } from '../../ir/attributes';
import { printAttribute, printType, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import type { Type } from '../../ir/types';
import { failAttributeKind } from '../../syntax/format/stripped';
import type { Parser } from '../../syntax/parser';
import type { DialectBuilder } from '../builder';

export type Entry = { readonly key: Type | string; readonly value: Attribute };

type ReadEntry = (parser: Parser) => DialectAttribute;
type Check = (entries: readonly Entry[]) => string | undefined;

const LAYOUT_LACKS =
  'whether the entries for a type combine with those of enclosing layouts, and keys that name another dialect';

export function registerEntries(dialect: DialectBuilder): void {
  dialect.attribute('dlti.dl_entry', { parse: parseEntry });
  dialect.lacks('#dlti.dl_spec', LAYOUT_LACKS);
  registerList(dialect.releases(0, 19), 'dlti.dl_spec', parseWholeEntry, checkEarlyKeys);
  for (const mnemonic of ['target_device_spec', 'target_system_spec']) {
    // The misspelling is mlir-opt's.
    const parse = (parser: Parser): never => parser.fail(`unknown attrribute type: ${mnemonic}`);
    dialect.releases(0, 17).attribute(`dlti.${mnemonic}`, { parse });
  }
  registerList(dialect.releases(19, 19), 'dlti.target_device_spec', parseWholeEntry, checkEarlyDevice);
  registerList(dialect.releases(19, 19), 'dlti.target_system_spec', parseDevicePair, checkSystem);
  const paired = dialect.releases(20);
  registerList(paired, 'dlti.dl_spec', parseTypeOrNamePair, checkKeys);
  registerList(paired, 'dlti.map', parseTypeOrNamePair, checkKeys);
  registerList(paired, 'dlti.target_device_spec', parseNamePair, checkDevice);
  registerList(paired, 'dlti.target_system_spec', parseNamePair, checkSystem);
}

/** None for an attribute that is no list of entries, or that we could not read. */
export function entriesOf(attribute: Attribute | undefined): readonly Entry[] {
  if (attribute?.kind !== 'dialect-attr' || !attribute.name.startsWith('dlti.')) return [];
  const entries = (attribute.parameters.entries ?? []) as readonly DialectAttribute[];
  return entries.map(({ parameters }) => parameters as Entry);
}

export const printEntry = ({ key, value }: Entry): string =>
  `#dlti.dl_entry<${printKey(key)}, ${printAttribute(value)}>`;

function registerList(dialect: DialectBuilder, name: string, readEntry: ReadEntry, check: Check): void {
  dialect.attribute(name, {
    parse(parser) {
      const entries = parser.delimited('<', () => readEntry(parser));
      const pairs = entries.map(({ parameters }) => printPair(parameters as Entry));
      return dialectAttribute(name, { entries }, `#${name}<${pairs.join(', ')}>`);
    },
    verify: (attribute) => check(entriesOf(attribute)),
  });
}

/** `<key, value>` */
function parseEntry(parser: Parser): DialectAttribute {
  parser.expect('<');
  const key = parser.optionalType() ?? parser.optionalString() ?? parser.fail('expected a type or a quoted string');
  parser.expect(',');
  const value = parser.attribute();
  parser.expect('>');
  return entryAttribute({ key, value });
}

function parseWholeEntry(parser: Parser): DialectAttribute {
  const at = parser.start;
  const entry = parser.attribute();
  if (entry.kind === 'opaque-attr') notUnderstood();
  if (entry.kind === 'dialect-attr' && entry.name === 'dlti.dl_entry') return entry;
  return failAttributeKind(parser, at, '#dlti.dl_entry');
}

/** `key = value`, or a whole entry. */
function parseNamePair(parser: Parser, key: Entry['key'] | undefined = parser.optionalString()): DialectAttribute {
  if (key === undefined) return parseWholeEntry(parser);
  parser.expect('=');
  return entryAttribute({ key, value: parser.attribute() });
}

/** `"name" : device` */
function parseDevicePair(parser: Parser): DialectAttribute {
  const key = parser.string();
  parser.expect(':');
  return entryAttribute({ key, value: parser.attribute() });
}

const parseTypeOrNamePair: ReadEntry = (parser) => parseNamePair(parser, parser.optionalType());

const entryAttribute = (entry: Entry): DialectAttribute => dialectAttribute('dlti.dl_entry', entry, printEntry(entry));

const printKey = (key: Entry['key']): string =>
  typeof key === 'string' ? printAttribute(stringAttribute(key)) : printType(key);

const printPair = ({ key, value }: Entry): string => `${printKey(key)} = ${printAttribute(value)}`;

function repeatedKey(entries: readonly Entry[]): Entry['key'] | undefined {
  const seen = new Set<Entry['key']>();
  for (const { key } of entries) {
    if (seen.has(key)) return key;
    if (typeof key === 'string' || key.kind !== 'unknown') seen.add(key);
  }
  return undefined;
}

function checkEarlyKeys(entries: readonly Entry[]): string | undefined {
  const key = repeatedKey(entries);
  return key === undefined ? undefined : `repeated layout entry key: ${typeof key === 'string' ? key : quoteType(key)}`;
}

function checkEarlyDevice(entries: readonly Entry[]): string | undefined {
  if (entries.length === 0) return 'expected attribute value';
  for (const { key } of entries) {
    if (typeof key !== 'string') return `dlti.target_device_spec does not allow type as a key: ${quoteType(key)}`;
  }
  return checkEarlyKeys(entries);
}

function checkKeys(entries: readonly Entry[]): string | undefined {
  if (entries.some(({ key }) => key === '')) return 'empty string as DLTI key is not allowed';
  const key = repeatedKey(entries);
  return key === undefined ? undefined : `repeated DLTI key: ${printKey(key)}`;
}

function checkDevice(entries: readonly Entry[]): string | undefined {
  if (entries.length === 0) return 'no DLTI entries provided';
  return entries.some(({ key }) => typeof key !== 'string') ? 'type as DLTI key is not allowed' : checkKeys(entries);
}

function checkSystem(entries: readonly Entry[]): string | undefined {
  if (entries.length === 0) return 'no DLTI entries provided';
  for (const { key, value } of entries) {
    if (typeof key !== 'string') return 'non-string key of DLTI system spec';
    const isDevice = value.kind === 'dialect-attr' && value.name === 'dlti.target_device_spec';
    if (!isDevice && value.kind !== 'opaque-attr')
      return `value associated with key ${printKey(key)} is not a DLTI device spec`;
  }
  const key = repeatedKey(entries);
  return key === undefined ? undefined : `repeated device ID in dlti.target_system_spec: ${printKey(key)}`;
}
