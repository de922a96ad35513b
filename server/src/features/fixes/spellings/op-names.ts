/** The ops that moved out of the builtin and standard dialects and kept their syntax. */
import { Operation } from '../../../ir/operation';
import type { Rules } from '../../../semantics/rules';
import { resolveOpName } from '../../../syntax/op-names';
import { STEPS } from '../../migration/steps';
import { matchAfterName, replace } from '../item-text';
import type { Respelling } from './respelling';

interface Lineage {
  /** The newest first. */
  readonly names: readonly string[];
  /** What follows the name, where one old op became several. */
  readonly when?: RegExp;
}

/** The ops of other dialects changed their syntax with their names, which only a migration follows. */
const KEPT_SYNTAX = /^(?:std|builtin|arith|math)\./;

/** Each chain of renames in the migration's steps. */
function chainsOfRenames(): Lineage[] {
  const renames = STEPS.toSorted((a, b) => a.to - b.to).flatMap((step) =>
    'names' in step && !step.when ? Object.entries(step.names) : [],
  );
  const chains: string[][] = [];
  for (const [old, name] of renames.filter(([old]) => KEPT_SYNTAX.test(old))) {
    const chain = chains.find(([newest]) => newest === old);
    if (chain) chain.unshift(name);
    else chains.push([name, old]);
  }
  return chains.map((names) => ({ names }));
}

/** An op that did not parse has no types, so its text tells which of several it became. */
const LINEAGES: readonly Lineage[] = [
  { names: ['func.constant', 'std.constant'], when: /^\s*@/ },
  { names: ['arith.constant', 'std.constant'], when: /^\s*(?:[-\d(]|true|false|dense|sparse)/ },
  { names: ['memref.rank', 'std.rank'], when: /^[^:]*:\s*\(?memref/ },
  { names: ['tensor.rank', 'std.rank'], when: /^[^:]*:\s*\(?tensor/ },
  { names: ['vector.splat', 'std.splat'], when: /^[^:]*:\s*vector/ },
  { names: ['tensor.splat', 'std.splat'], when: /^[^:]*:\s*tensor/ },
  ...chainsOfRenames(),
];

/** The dialects whose ops were written without a prefix. */
const BARE_PREFIX = /^(?:std|builtin)\./;
const FUNCTION = /^(?:func\.|builtin\.)?func$/;

export const respellOpName: Respelling = (op, { buffer, rules }) => {
  if (!(op instanceof Operation)) return undefined;
  const range = { start: op.focusStart, end: op.focusEnd };
  const token = buffer.slice(range.start, range.end);
  const written = token.replaceAll('"', '');
  const isGeneric = token !== written;
  const target = LINEAGES.find(
    ({ names, when }) =>
      names.some((name) => name === written || name.replace(BARE_PREFIX, '') === written) &&
      (!when || matchAfterName(buffer, op, when)),
  )?.names.find((name) => rules.op(name));
  if (!target || resolves(rules, written, op) === target) return undefined;
  // A function's attributes were renamed with it, and a `return` elsewhere is a mistake of another kind.
  if (isGeneric && FUNCTION.test(target)) return undefined;
  if (target.endsWith('.return') && !FUNCTION.test(op.parent?.name ?? '')) return undefined;
  const bare = target.replace(BARE_PREFIX, '');
  const name = !isGeneric && resolves(rules, bare, op) === target ? bare : target;
  if (name === written) return undefined;
  return { title: `Replace '${written}' with '${name}'`, edits: [replace(range, isGeneric ? `"${name}"` : name)] };
};

const resolves = (rules: Rules, written: string, op: Operation): string | undefined =>
  resolveOpName(rules, written, op.region?.defaultDialect)?.name;
