/** The importer: TableGen's JSON in, specs and a report out. It does no I/O. */

import { builtinDialectNames, RELEASES } from '../load';
import type { AttributeSpec, DialectHeader, EnumSpec, OpSpec, TypeSpec } from '../schema';
import { translateAttributeClass } from './attribute-predicates';
import { ClassIndex } from './classes';
import { importDefinition } from './definitions';
import { importOp } from './ops';
import { definitionName, dialectName, dialectOf, namespaceOf, opName } from './record-names';
import { TableGenDump, type TableGenRecord } from './records';
import type { Scope } from './translation-scope';

export interface ImportOptions {
  /** The dialects to import. By default, each one that has an op, type or attribute in the dumps. */
  readonly dialects?: readonly string[];
  /** Keep summaries, descriptions and source locations. */
  readonly keepDocumentation?: boolean;
}

export interface ImportedDialect {
  readonly header: DialectHeader;
  readonly ops: readonly OpSpec[];
  readonly types: readonly TypeSpec[];
  readonly attributes: readonly AttributeSpec[];
  readonly enums: readonly EnumSpec[];
  /** The report: each piece of C++ in a constraint, trait or type builder that has no translation. */
  readonly untranslated: readonly Untranslated[];
}

export interface Untranslated {
  /** The op, type, attribute or dialect that has it. */
  readonly owner: string;
  readonly code: string;
}

/** These call `allowUnknownOperations()` in C++, which ODS does not record. */
const ALLOWING_UNKNOWN_OPS: ReadonlySet<string> = new Set(['llvm', 'nvvm', 'rocdl', 'shape', 'spirv']);
const OPEN_DIALECT = 'transform';

/**
 * Imports from the parsed output of `llvm-tblgen --dump-json`, one dump for each `.td` file. A dialect may be spread
 * over several dumps, and a C++ class named in one may be defined in another.
 */
export function importDialects(json: readonly unknown[], options: ImportOptions = {}): ImportedDialect[] {
  const dumps = json.map((dump) => new TableGenDump(dump));
  const classes = new ClassIndex(dumps);
  const all = (className: string): TableGenRecord[] => dumps.flatMap((dump) => dump.instancesOf(className));
  const members = [...all('Op'), ...all('AttrOrTypeDef')];
  return byName(all('Dialect'), dialectName)
    .filter(([name]) => options.dialects?.includes(name) ?? true)
    .map(([name, record]) => {
      const own = members.filter((member) => dialectName(dialectOf(member)) === name);
      return importDialect(name, record, own, classes, options);
    })
    .filter(({ ops, types, attributes }) => ops.length + types.length + attributes.length > 0);
}

function importDialect(
  name: string,
  dialect: TableGenRecord,
  members: readonly TableGenRecord[],
  classes: ClassIndex,
  options: ImportOptions,
): ImportedDialect {
  const untranslated: Untranslated[] = [];
  const scopeOf = (owner: string, record: TableGenRecord): Scope => ({
    classes,
    namespace: namespaceOf(record),
    keepDocumentation: options.keepDocumentation ?? false,
    reportUnknown: (code) => untranslated.push({ owner, code }),
  });
  const membersOf = (className: string): TableGenRecord[] => members.filter((member) => member.is(className));
  const definitions = (className: string): AttributeSpec[] =>
    byName(membersOf(className), definitionName).map(([owner, record]) =>
      importDefinition(owner, record, scopeOf(owner, record)),
    );
  const types = definitions('TypeDef');
  const attributes = definitions('AttrDef');
  const header: DialectHeader = {
    name,
    // TableGen generates no parser for a dialect without definitions, whatever the flag says, so it must have a
    // hand-written one.
    defaultTypeParser: types.length > 0 ? dialect.flag('useDefaultTypePrinterParser') : undefined,
    defaultAttributeParser: attributes.length > 0 ? dialect.flag('useDefaultAttributePrinterParser') : undefined,
    usesProperties: usesProperties(dialect),
    allowsUnknownOps: ALLOWING_UNKNOWN_OPS.has(name) || name === OPEN_DIALECT || dialect.flag('isExtensible'),
    isOpen: name === OPEN_DIALECT || undefined,
    discardableAttributes: dialect.dag('discardableAttrs').map((attribute) => ({
      name: `${name}.${attribute.name}`,
      predicate: translateAttributeClass(String(attribute.value), scopeOf(name, dialect)),
    })),
  };
  const ops = byName(membersOf('Op'), opName).map(([owner, record]) => importOp(owner, record, scopeOf(owner, record)));
  const enums = classes.allEnums().flatMap((imported) => (imported.dialect === name ? imported.spec : []));
  return { header, ops, types, attributes, enums, untranslated };
}

/** The field came with properties, and LLVM main has dropped it again now that every dialect uses them. */
function usesProperties(dialect: TableGenRecord): true | undefined {
  const field = 'usePropertiesForAttributes';
  return dialect.number(field) === undefined && dialect.has('discardableAttrs') ? true : dialect.flag(field);
}

/** One record for each name, in the order of the names. Records without a name are dropped. */
function byName(
  records: readonly TableGenRecord[],
  nameOf: (record: TableGenRecord) => string | undefined,
): [string, TableGenRecord][] {
  const named = new Map<string, TableGenRecord>();
  for (const record of records) {
    const name = nameOf(record);
    if (name !== undefined && !named.has(name)) named.set(name, record);
  }
  return [...named].sort(([left], [right]) => (left < right ? -1 : 1));
}

/** `fileName` is the `.td` file's, without its folder, as locations have it. A dump does not record it. */
export function dialectsDefinedBy(json: unknown, fileName: string | undefined): string[] {
  const dump = new TableGenDump(json);
  const [ops, others] = [dump.instancesOf('Op'), dump.instancesOf('AttrOrTypeDef')];
  const here = fileName === undefined ? [] : dialectsDefinedIn(json, new Set([fileName]));
  if (here.length > 0) return here;
  // A file includes other dialects for their types and attributes, and seldom for their ops.
  const candidates = dialectsOf(ops.length > 0 ? ops : others).filter((name) => name !== 'builtin');
  const foreign = candidates.filter((name) => !RELEASES.some((release) => builtinDialectNames(release).includes(name)));
  return foreign.length > 0 ? foreign : candidates;
}

/** The dialects with an op, type or attribute in one of the files, which are named without their folders. */
export function dialectsDefinedIn(json: unknown, fileNames: ReadonlySet<string>): string[] {
  const dump = new TableGenDump(json);
  const isHere = (record: TableGenRecord): boolean =>
    fileNames.has(record.documentation().source?.file.split(/[\\/]/).at(-1) ?? '');
  return dialectsOf([...dump.instancesOf('Op'), ...dump.instancesOf('AttrOrTypeDef')].filter(isHere));
}

function dialectsOf(records: readonly TableGenRecord[]): string[] {
  return [...new Set(records.map((record) => dialectName(dialectOf(record))))];
}
