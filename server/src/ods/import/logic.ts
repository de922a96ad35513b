/** Translates the `&&`, `||` and `!` of a condition, which types, attributes and ops have in common. */

import type { Constraint, Predicate, Range } from '../schema';
import { conditionOf, normalize, splitTopLevel, stripParentheses } from './cpp';
import type { TableGenRecord } from './records';
import type { Scope } from './translation-scope';

/** A pattern for C++ in normal form, and its translation given the pattern's groups. */
export type Rule<P> = readonly [pattern: RegExp, translate: (groups: string[], scope: Scope) => P | undefined];

/** Wrappers that apply a predicate to a part of their subject, so that neighbours can share one. */
const PROJECTIONS: ReadonlySet<string> = new Set(['element', 'typeOf', 'typeValue']);

/** Translates a condition in normal form. What no rule knows becomes `unknown` and is reported. */
export function translateCondition<P extends Predicate>(condition: string, rules: readonly Rule<P>[], scope: Scope): P {
  const text = stripParentheses(condition);
  if (splitTopLevel(text, '?').length > 1) return unknown(text, scope);
  for (const [operator, kind] of [
    ['||', 'or'],
    ['&&', 'and'],
  ] as const) {
    const parts = splitTopLevel(text, operator);
    if (parts.length > 1)
      return combine(
        kind,
        parts.map((part) => translateCondition(part, rules, scope)),
      );
  }
  // In C++ a bare attribute tests whether it is present. Only present attributes are checked, so that always holds.
  if (text === 'true' || text === '$_self') return combine<P>('and', []);
  if (text === 'false') return combine<P>('or', []);
  if (text.startsWith('!')) return negate(translateCondition(text.slice(1), rules, scope));
  return applyRules(text, rules, scope) ?? unknown(text, scope);
}

/** The first translation that a matching rule gives. */
export function applyRules<T>(code: string, rules: readonly Rule<T>[], scope: Scope): T | undefined {
  for (const [pattern, translate] of rules) {
    const match = pattern.exec(code);
    const translation = match ? translate(match.slice(1), scope) : undefined;
    if (translation !== undefined) return translation;
  }
  return undefined;
}

export function unknown<P extends Predicate>(condition: string, scope: Scope): P {
  scope.reportUnknown(condition);
  return { kind: 'unknown' } as P;
}

/** The simplest `and` or `or` of the parts. */
export function combine<P extends Predicate>(kind: 'and' | 'or', parts: readonly P[]): P {
  const flat = parts.flatMap((part): readonly Predicate[] => (part.kind === kind ? part.of : [part]));
  if (kind === 'or' && flat.some((part) => part.kind === 'any')) return { kind: 'any' } as P;
  const distinct = new Map<string, Predicate>();
  for (const part of flat) {
    if (part.kind === 'any') continue;
    const key = PROJECTIONS.has(part.kind) ? part.kind : JSON.stringify(part);
    const earlier = distinct.get(key);
    const shared = earlier && PROJECTIONS.has(key) && 'predicate' in earlier && 'predicate' in part;
    const merged = shared ? { kind: key, predicate: combine(kind, [earlier.predicate, part.predicate]) } : part;
    distinct.set(key, merged as Predicate);
  }
  const of = [...distinct.values()];
  if (of.length === 1) return of[0] as P;
  return (of.length === 0 && kind === 'and' ? { kind: 'any' } : { kind, of }) as P;
}

/** The integers `x` for which `x <operator> bound` holds. */
export function rangeOf(operator: string, bound: string): Range {
  const value = Number(bound);
  if (operator === '==') return { min: value, max: value };
  const step = operator.endsWith('=') ? 0 : 1;
  return operator.startsWith('>') ? { min: value + step } : { max: value - step };
}

function negate<P extends Predicate>(predicate: P): P {
  return predicate.kind === 'any' ? combine<P>('or', []) : ({ kind: 'not', predicate } as P);
}

/** Imports a `Constraint` record. One without a summary goes by its name, as in MLIR's messages. */
export function importConstraint<P>(
  record: TableGenRecord,
  translate: (condition: string, scope: Scope) => P,
  scope: Scope,
): Constraint<P> {
  return {
    predicate: translate(normalize(conditionOf(record.record('predicate'))), scope),
    summary: record.string('summary') ?? record.name,
  };
}
