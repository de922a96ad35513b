/** Imports a dialect's types and attributes, and the parameters that they are made of. */

import type { AttributeSpec, ParameterKind, ParameterSpec } from '../schema';
import { normalize } from './cpp';
import { importDefault } from './enums';
import type { DagArgument, TableGenRecord } from './records';
import { traitNames } from './traits';
import type { Scope } from './translation-scope';

export function importDefinition(name: string, record: TableGenRecord, scope: Scope): AttributeSpec {
  const parameters = record.dag('parameters').map((parameter) => importParameter(parameter, scope));
  const assemblyFormat = record.text('assemblyFormat');
  const hasParser = record.flag('hasCustomAssemblyFormat') || record.text('parser') || parameters.length > 0;
  const wrapped = record.is('EnumAttr') ? parameters[0]?.value : undefined;
  return {
    name,
    mnemonic: record.text('mnemonic') ?? '',
    className: record.text('cppClassName') ?? record.name,
    recordName: record.name,
    parameters,
    assemblyFormat,
    customParser: (assemblyFormat === undefined && Boolean(hasParser)) || undefined,
    hasVerifier: record.flag('genVerifyDecl'),
    traits: traitNames(record),
    enum: wrapped?.kind === 'enum' ? wrapped.enum : undefined,
    ...(scope.keepDocumentation ? record.documentation() : {}),
  };
}

/** How MLIR's default parser reads a value of a C++ type. */
export function parameterKind(cppType: string, scope: Scope): ParameterKind {
  const type = normalize(cppType);
  const [, container, element] =
    /^(ArrayRef|SmallVector|std::vector|std::optional|Optional)<(.*?)(?:,\d+)?>$/.exec(type) ?? [];
  if (container !== undefined) {
    const kind = parameterKind(element, scope);
    return /optional/i.test(container) ? kind : { kind: 'array', element: kind };
  }
  return PLAIN_KINDS.get(type) ?? sizedIntegerKind(type) ?? classKind(type, scope);
}

const PLAIN_KINDS: ReadonlyMap<string, ParameterKind> = new Map<string, ParameterKind>([
  ['bool', { kind: 'bool' }],
  ['int', { kind: 'integer', width: 32, signed: true }],
  ['unsigned', { kind: 'integer', width: 32 }],
  ['unsigned int', { kind: 'integer', width: 32 }],
  ['size_t', { kind: 'integer', width: 64 }],
  ['APInt', { kind: 'integer', signed: true }],
  ['float', { kind: 'float' }],
  ['double', { kind: 'float' }],
  ['StringRef', { kind: 'string' }],
  ['std::string', { kind: 'string' }],
  ['AffineMap', { kind: 'affineMap' }],
]);

function importParameter({ name, value }: DagArgument, scope: Scope): ParameterSpec {
  if (typeof value === 'string') return { name, value: parameterKind(value, scope), typeName: value };
  const typeName = value.text('cppType') ?? value.text('cppClassName') ?? '';
  const defaultValue = value.text('defaultValue');
  return {
    name,
    value: declaredKind(value, parameterKind(typeName, scope)),
    typeName,
    optional: defaultValue !== undefined || value.flag('isOptional'),
    defaultValue: importDefault(defaultValue, scope.classes.enum(typeName, scope.namespace)),
    selfType: value.is('AttributeSelfTypeParameter') || undefined,
  };
}

/** A parameter may bring its own parser, and that of `EnumParameter` is the only one we know. */
function declaredKind(parameter: TableGenRecord, kind: ParameterKind): ParameterKind {
  // On LLVM main this one is written with or without its brackets, depending on the directive around it.
  if (parameter.is('EnumAttrParameter') || parameter.is('OptionalEnumAttrParameter')) return { kind: 'custom' };
  if (parameter.text('parser') === undefined) return kind;
  return kind.kind === 'enum' && parameter.is('EnumParameter') ? { ...kind, listsCases: true } : { kind: 'custom' };
}

function sizedIntegerKind(type: string): ParameterKind | undefined {
  const match = /^(?:std::)?(u?)int(\d+)_t$/.exec(type);
  return match ? { kind: 'integer', width: Number(match[2]), signed: match[1] === '' || undefined } : undefined;
}

function classKind(className: string, { classes, namespace }: Scope): ParameterKind {
  const attribute = classes.attribute(className, namespace);
  if (attribute) {
    const definition = attribute.kind === 'dialectAttribute' ? attribute.name : undefined;
    return { kind: 'attribute', predicate: attribute, definition };
  }
  const enumeration = classes.enum(className, namespace);
  if (enumeration) return { kind: 'enum', enum: enumeration.spec };
  const type = classes.type(className, namespace);
  if (type) return { kind: 'type', predicate: type, definition: type.kind === 'dialectType' ? type.name : undefined };
  // A hand-written base class of attributes, such as the llvm dialect's `DINodeAttr`.
  return className.endsWith('Attr') ? { kind: 'attribute', predicate: { kind: 'unknown' } } : { kind: 'custom' };
}
