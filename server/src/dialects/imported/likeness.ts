/** Compares an imported definition with a built-in one, in the respects that hand-written code relies on. */
import type { DefinitionSpec, DialectSpec, OpAttributeSpec, OpSpec, ValueSpec } from '../../ods/schema';

/** Predicates are left out: how far they are translated depends on which files were imported together. */
export function isSameOp(left: OpSpec | undefined, right: OpSpec | undefined): boolean {
  return left !== undefined && right !== undefined && same(left, right, opShape);
}

export function isSameDefinition(left: DefinitionSpec | undefined, right: DefinitionSpec | undefined): boolean {
  return left === undefined || right === undefined ? left === right : same(left, right, definitionShape);
}

export function isSameDialect(imported: DialectSpec, builtin: DialectSpec): boolean {
  return (
    imported.opNames.every((name) => isSameOp(imported.op(name), builtin.op(name))) &&
    imported.typeNames.every((name) => isSameDefinition(imported.type(name), builtin.type(name))) &&
    imported.attributeNames.every((name) => isSameDefinition(imported.attribute(name), builtin.attribute(name)))
  );
}

/** Whether what a parser for `old` builds is complete for `spec`: at most it has gained optional attributes. */
export function hasSameParts(spec: OpSpec, old: OpSpec): boolean {
  const groups = ({ operands, results, regions, successors }: OpSpec): unknown => [
    [operands, results].map((values) => values.map(({ name, arity }) => [name, arity])),
    [regions.length, successors.length],
  ];
  const isKept = (attribute: OpAttributeSpec, others: readonly OpAttributeSpec[]): boolean =>
    others.some((other) => other.name === attribute.name && same(attribute, other, attributeKind));
  return (
    same(spec, old, groups) &&
    old.attributes.every((attribute) => isKept(attribute, spec.attributes)) &&
    spec.attributes.every((attribute) => attribute.optional || isKept(attribute, old.attributes))
  );
}

/** Each `custom<Name>(...)` of an op's format, with what each variable stands for in place of its name. */
export function directiveCalls(spec: OpSpec): { name: string; signature: string }[] {
  const kindOf = (variable: string): string => {
    const isNamed = ({ name }: { readonly name: string }): boolean => `$${name}` === variable;
    const attribute = spec.attributes.find(isNamed);
    if (attribute) return JSON.stringify(attributeKind(attribute));
    return [...spec.operands, ...spec.results].find(isNamed)?.arity ?? 'region';
  };
  const calls = (spec.assemblyFormat ?? '').replaceAll(' ', '').matchAll(CALL);
  return [...calls].map(([call, name]) => ({ name, signature: call.replace(/\$\w+/g, kindOf) }));
}

/** Arguments nest as deep as `ref(type($value))`. */
const CALL = /custom<(\w+)>\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)/g;

function same<T>(left: T, right: T, shapeOf: (spec: T) => unknown): boolean {
  return JSON.stringify(shapeOf(left)) === JSON.stringify(shapeOf(right));
}

function opShape(spec: OpSpec): unknown {
  const valueShape = ({ name, arity, constraint }: ValueSpec): unknown => [name, arity, constraint.summary];
  return [
    spec.operands.map(valueShape),
    spec.results.map(valueShape),
    spec.attributes.map((each) => [each.name, each.optional, each.constraint.summary, each.enum?.cases]),
    [spec.regions, spec.successors, spec.traits, spec.predicateTraits.map(({ summary }) => summary)],
    [spec.assemblyFormat, spec.customParser, spec.hasVerifier, spec.hasRegionVerifier],
  ];
}

function attributeKind({ syntax, storage, definition, valueType }: OpAttributeSpec): unknown {
  return [syntax, storage, definition, valueType];
}

function definitionShape({ parameters, assemblyFormat, customParser, hasVerifier }: DefinitionSpec): unknown {
  return [
    parameters.map(({ name, typeName, optional }) => [name, typeName, optional]),
    [assemblyFormat, customParser, hasVerifier],
  ];
}
