/**
 * The vocabulary of what main has added. Like a change, an addition stands for every state of main, so it demands the
 * types that its syntax implies, and little else.
 */
import type {
  Arity,
  AttributeSpec,
  DefinitionSpec,
  DialectSpec,
  EnumSpec,
  OpSpec,
  ParameterKind,
  TypePredicate,
  ValueSpec,
} from '../../ods/schema';
import { anyAttribute, type Change, sameType, unitAttribute, valueGroup, withAttributes } from './changes';

/**
 * A signature reads `operands -> results`. Each is `name`, then `?` or `*` unless there is exactly one, then `:type`
 * where only one kind will do.
 */
export type NewOp = readonly [signature: string, format: string | undefined, ...changes: Change[]];

export interface Additions {
  readonly ops: Readonly<Record<string, NewOp>>;
  readonly types: readonly DefinitionSpec[];
  readonly attributes: readonly AttributeSpec[];
}

const ARITIES: Readonly<Record<string, Arity>> = { '': 'one', '?': 'optional', '*': 'variadic' };

export function newOpSpec(name: string, [signature, format, ...changes]: NewOp, table: DialectSpec): OpSpec {
  const [operands, results = []] = signature.split('->').map((side) => (side.match(/\S+/g) ?? []).map(groupOf));
  const isSegmented = operands.filter(({ arity }) => arity !== 'one').length > 1;
  const bare: OpSpec = {
    name,
    operands,
    results,
    attributes: [],
    regions: [],
    successors: [],
    traits: isSegmented ? ['AttrSizedOperandSegments'] : [],
    predicateTraits: [],
    ...(format === undefined ? { customParser: true } : { assemblyFormat: format }),
  };
  return changes.reduce((spec, change) => change(spec, table), bare);
}

function groupOf(text: string): ValueSpec {
  const [, name, mark, type] = /^(\w+)([?*]?):?(.*)$/.exec(text) ?? [];
  const group = valueGroup(name, ARITIES[mark]);
  if (!type) return group;
  const isBuildable = /^i(ndex|\d+)$/.test(type);
  return {
    ...group,
    constraint: { predicate: predicateOf(type), summary: type },
    ...(isBuildable && { buildableType: type }),
  };
}

function predicateOf(type: string): TypePredicate {
  if (type === 'index' || type === 'memref' || type === 'vector') return { kind: 'builtinType', name: type };
  if (type === 'integer') return { kind: 'integer' };
  if (type.startsWith('!')) return { kind: 'dialectType', name: type.slice(1) };
  return { kind: 'integer', width: Number(type.slice(1)), signedness: 'signless' };
}

export const having = (...names: string[]): Change => withAttributes(...names.map(anyAttribute));
export const flagged = (...names: string[]): Change => withAttributes(...names.map(unitAttribute));

export const withTraits =
  (...traits: string[]): Change =>
  (spec) => ({ ...spec, traits: [...spec.traits, ...traits] });

export const withTypeOf =
  (from: string, to: string): Change =>
  (spec) => ({ ...spec, predicateTraits: [...spec.predicateTraits, sameType(from, to)] });

/** Takes attributes from a released op. */
export const borrowing =
  (op: string, ...names: string[]): Change =>
  (spec, table) =>
    withAttributes(...(table.op(op)?.attributes.filter(({ name }) => names.includes(name)) ?? []))(spec, table);

export function newEnum(name: string, keywords: string): EnumSpec {
  const cases = keywords.split(' ').map((keyword, value) => ({ keyword, value }));
  return { name, qualifiedName: `::mlir::${name.replace('.', '::')}`, summary: name, cases };
}

/** A type or attribute, with at most the one parameter `value`. */
export function newDefinition(name: string, value?: ParameterKind): AttributeSpec {
  const mnemonic = name.slice(name.indexOf('.') + 1);
  const bare = { name, mnemonic, className: mnemonic, recordName: mnemonic, traits: [], parameters: [] };
  if (!value) return bare;
  const parameters = [{ name: 'value', value, typeName: mnemonic }];
  return { ...bare, parameters, assemblyFormat: '`<` $value `>`', ...(value.kind === 'enum' && { enum: value.enum }) };
}

export const keywordsOf = (cases: EnumSpec): ParameterKind => ({ kind: 'enum', enum: cases, listsCases: true });

/** An attribute that the op's format spells as a bare keyword. */
export const withKeyword = (name: string, cases: EnumSpec): Change =>
  withAttributes({ ...anyAttribute(name), syntax: 'enum', enum: cases, valueType: 'i32' });

/** For an attribute that wraps an enum. The new cases are numbered after the released ones. */
export function withCases(spec: AttributeSpec, keywords: readonly string[] | undefined): AttributeSpec {
  if (!keywords || !spec.enum) return spec;
  const next = Math.max(...spec.enum.cases.map(({ value }) => value)) + 1;
  const added = keywords.map((keyword, index) => ({ keyword, value: next + index }));
  const widened = { ...spec.enum, cases: [...spec.enum.cases, ...added] };
  return { ...spec, enum: widened, parameters: [{ ...spec.parameters[0], value: keywordsOf(widened) }] };
}
