/**
 * The vocabulary of changes to an op. People use every state of main, so a change adds a form and, where it can, keeps
 * the released one.
 */
import type { Arity, Constraint, DialectSpec, OpAttributeSpec, OpPredicate, OpSpec, ValueSpec } from '../../ods/schema';

/** `table` is the released dialect. */
export type Change = (spec: OpSpec, table: DialectSpec) => OpSpec;

/** The names of some ops, and what has become of each. */
export type OpChanges = readonly [names: RegExp, ...changes: Change[]];

export const UNCONSTRAINED = { predicate: { kind: 'any' }, summary: 'anything' } as const;

export const valueGroup = (name: string, arity: Arity): ValueSpec => ({ name, arity, constraint: UNCONSTRAINED });

export const anyAttribute = (name: string): OpAttributeSpec => ({
  name,
  optional: true,
  syntax: 'attribute',
  constraint: UNCONSTRAINED,
});

export const unitAttribute = (name: string): OpAttributeSpec => ({
  name,
  optional: true,
  syntax: 'unit',
  storage: 'unit',
  constraint: { predicate: { kind: 'builtinAttribute', name: 'unit' }, summary: 'unit attribute' },
});

export const sameType = (from: string, to: string): Constraint<OpPredicate> => ({
  predicate: { kind: 'allMatch', aspect: 'type', values: [from, to] },
  summary: `all of {${from}, ${to}} have same type`,
});

export const withParts =
  (parts: Partial<OpSpec>): Change =>
  (spec) => ({ ...spec, ...parts });

/** Each takes the place of any attribute of its name. */
export const withAttributes =
  (...added: OpAttributeSpec[]): Change =>
  (spec) => ({
    ...spec,
    attributes: [...spec.attributes.filter(({ name }) => !added.some((each) => each.name === name)), ...added],
  });

export const replacing =
  (part: string, replacement: string): Change =>
  (spec) => ({ ...spec, assemblyFormat: spec.assemblyFormat?.replace(part, () => replacement) });

export const inserting = (added: string, before: string): Change => replacing(before, `${added} ${before}`);

/** A unit attribute that is written as a keyword. */
export const withFlag =
  (name: string, before: string, keyword = name): Change =>
  (spec, table) =>
    inserting(`(\`${keyword}\` $${name}^)?`, before)(withAttributes(unitAttribute(name))(spec, table), table);
