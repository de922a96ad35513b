/** Imports the attributes and properties among an op's arguments. */

import type { OpAttributeSpec, PropertySpec } from '../schema';
import { translateAttributeCondition } from './attribute-predicates';
import { buildableType } from './buildable-types';
import { parameterKind } from './definitions';
import { type ImportedEnum, importDefault } from './enums';
import { importConstraint } from './logic';
import { namespaceOf } from './record-names';
import type { TableGenRecord } from './records';
import type { Scope } from './translation-scope';

export function importOpAttribute(name: string, record: TableGenRecord, scope: Scope): OpAttributeSpec {
  const base = innermost(record, 'baseAttr');
  const enumeration = enumOf(base, scope);
  const stored = scope.classes.attribute(record.text('storageType') ?? 'Attribute', scope.namespace);
  // An enum's C++ class checks the kind of attribute that stores it first, and then that the value is one of its cases.
  const storage = stored?.kind === 'and' ? stored.of[0] : stored;
  return {
    name,
    ...presence(record, enumeration),
    constraint: importConstraint(record, translateAttributeCondition, scope),
    syntax: syntaxOf(base),
    storage: storage?.kind === 'builtinAttribute' ? storage.name : undefined,
    definition: storage?.kind === 'dialectAttribute' ? storage.name : undefined,
    valueType: buildableType(record.record('valueType'), scope),
    enum: enumeration?.spec,
  };
}

export function importProperty(name: string, record: TableGenRecord, scope: Scope): OpAttributeSpec {
  const base = innermost(record, 'baseProperty');
  const enumeration = enumOf(base, scope);
  return {
    name,
    ...presence(record, enumeration),
    constraint: { predicate: { kind: 'any' }, summary: record.text('summary') ?? '' },
    syntax: 'property',
    enum: enumeration?.spec,
    property: { value: propertyValue(record, base, scope), keyword: base.text('mnemonic') },
  };
}

/** Looks through wrappers such as `OptionalAttr` and `ConfinedAttr`. */
function innermost(record: TableGenRecord, field: string): TableGenRecord {
  const base = record.record(field);
  return base ? innermost(base, field) : record;
}

function enumOf(base: TableGenRecord, scope: Scope): ImportedEnum | undefined {
  const info = base.is('EnumAttrInfo') ? base : base.record('enum');
  return info && scope.classes.enum(info.text('className') ?? '', namespaceOf(info));
}

function presence(
  record: TableGenRecord,
  enumeration: ImportedEnum | undefined,
): Pick<OpAttributeSpec, 'optional' | 'hasDefault' | 'defaultValue'> {
  const defaultValue = record.text('defaultValue');
  const hasDefault = defaultValue !== undefined || undefined;
  return {
    optional: hasDefault ?? record.flag('isOptional'),
    hasDefault,
    defaultValue: importDefault(defaultValue, enumeration),
  };
}

function syntaxOf(base: TableGenRecord): OpAttributeSpec['syntax'] {
  if (base.is('EnumAttrInfo') && base.text('underlyingType') && base.text('constBuilderCall')) return 'enum';
  if (base.name === 'SymbolNameAttr') return 'symbolName';
  return base.name === 'UnitAttr' ? 'unit' : 'attribute';
}

function propertyValue(record: TableGenRecord, base: TableGenRecord, scope: Scope): PropertySpec['value'] {
  if (base.name === 'UnitProp' || base.name === 'UnitProperty') return { kind: 'unit' };
  const value = parameterKind(record.text('interfaceType') ?? '', scope);
  // Arrays and optional values have brackets and keywords that a parameter lacks.
  const isPlain = base.is('EnumProp') || ['integer', 'bool', 'string'].includes(value.kind);
  return isPlain && !/optional/i.test(record.text('interfaceType') ?? '') ? value : { kind: 'custom' };
}
