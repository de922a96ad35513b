/** Imports an op. */

import type { Arity, MemoryEffect, OpAttributeSpec, OpSpec, RegionSpec, TypePredicate, ValueSpec } from '../schema';
import { buildableType } from './buildable-types';
import { stripParentheses } from './cpp';
import { importConstraint } from './logic';
import { importOpAttribute, importProperty } from './op-attributes';
import { dialectName, dialectOf } from './record-names';
import type { TableGenRecord } from './records';
import { importOpTraits } from './traits';
import type { Scope } from './translation-scope';
import { translateTypeCondition } from './type-predicates';

export function importOp(name: string, record: TableGenRecord, scope: Scope): OpSpec {
  const assemblyFormat = record.text('assemblyFormat');
  const operands: ValueSpec[] = [];
  const attributes: OpAttributeSpec[] = [];
  for (const [argumentName, argument, effects] of constraintsIn(record, 'arguments')) {
    if (argument.is('TypeConstraint'))
      operands.push({ ...importValue(argumentName, argument, assemblyFormat, scope), effects });
    else if (argument.is('Property')) attributes.push(importProperty(argumentName, argument, scope));
    else attributes.push(importOpAttribute(argumentName, argument, scope));
  }
  // Up to LLVM 14, `parser` and `verifier` hold the C++ itself.
  const hasParser = record.flag('hasCustomAssemblyFormat') ?? record.text('parser');
  return {
    name,
    operands,
    results: constraintsIn(record, 'results').map(([resultName, result, effects]) => ({
      ...importValue(resultName, result, assemblyFormat, scope),
      effects,
    })),
    attributes,
    regions: constraintsIn(record, 'regions').map(([regionName, region]) => importRegion(regionName, region, scope)),
    successors: constraintsIn(record, 'successors').map(([successorName, successor]) => ({
      name: successorName,
      variadic: successor.is('VariadicSuccessor') || undefined,
    })),
    ...importOpTraits(record, scope),
    assemblyFormat,
    customParser: (assemblyFormat === undefined && hasParser !== undefined) || undefined,
    hasVerifier: record.text('verifier') !== undefined || record.flag('hasVerifier'),
    hasRegionVerifier: record.flag('hasRegionVerifier'),
    defaultDialect: defaultDialect(record),
    ...(scope.keepDocumentation ? record.documentation() : {}),
  };
}

/** The named constraints of a DAG field, without their `Arg` and `Res` wrappers, and the effects that those give. */
function constraintsIn(op: TableGenRecord, field: string): [string, TableGenRecord, MemoryEffect[] | undefined][] {
  return op.dag(field).map(({ name, value }) => {
    if (typeof value === 'string') throw new Error(`'${name}' in the ${field} of ${op.name} is not a constraint`);
    return [name, value.record('constraint') ?? value, effectsOf(value)];
  });
}

function effectsOf(wrapper: TableGenRecord): MemoryEffect[] | undefined {
  const written = wrapper.records('decorators').map((each) => each.text('effect')?.split('::').at(-1)?.toLowerCase());
  const effects = (['read', 'write', 'allocate', 'free'] as const).filter((effect) => written.includes(effect));
  return effects.length > 0 ? effects : undefined;
}

function importValue(name: string, record: TableGenRecord, format: string | undefined, scope: Scope): ValueSpec {
  const isSpelt = format?.replaceAll(' ', '').includes(`type($${name})`);
  return {
    name,
    arity: arityOf(record),
    constraint: importConstraint(record, translateTypeCondition, scope),
    typeClass: isSpelt && arityOf(record) === 'one' ? typeClassOf(record, scope) : undefined,
    buildableType: buildableType(record, scope),
    segmentAttribute: record.text('segmentAttrName'),
  };
}

function typeClassOf(record: TableGenRecord, { classes, namespace }: Scope): TypePredicate | undefined {
  const typeClass = classes.type(record.text('cppType') ?? record.text('cppClassName') ?? 'Type', namespace);
  return typeClass?.kind === 'any' ? undefined : typeClass;
}

function arityOf(record: TableGenRecord): Arity {
  if (record.is('VariadicOfVariadic')) return 'variadicOfVariadic';
  if (record.is('Variadic')) return 'variadic';
  return record.is('Optional') ? 'optional' : 'one';
}

function importRegion(name: string, record: TableGenRecord, scope: Scope): RegionSpec {
  const { predicate: blocks, summary } = importConstraint(record, translateBlockCount, scope);
  return { name, variadic: record.is('VariadicRegion') || undefined, blocks, summary };
}

function translateBlockCount(condition: string, scope: Scope): RegionSpec['blocks'] {
  const code = stripParentheses(condition);
  const match = /^hasNItems(OrLess|OrMore)?\(\$_self,(\d+)\)$/.exec(code);
  if (match === null) {
    if (code !== 'true') scope.reportUnknown(code);
    return undefined;
  }
  const count = Number(match[2]);
  return { min: match[1] === 'OrLess' ? undefined : count, max: match[1] === 'OrMore' ? undefined : count };
}

function defaultDialect(op: TableGenRecord): string | undefined {
  const code = `${op.text('extraClassDeclaration')} ${op.text('extraClassDefinition')}`;
  const named = /getDefaultDialect\(\) ?\{ ?return "(\w+)"/.exec(code)?.[1];
  // Where the method's body is in a C++ file, it names the op's own dialect.
  const isOverridden = op
    .records('traits')
    .some((trait) => trait.strings('alwaysOverriddenMethods').includes('getDefaultDialect'));
  return named ?? (isOverridden ? dialectName(dialectOf(op)) : undefined);
}
