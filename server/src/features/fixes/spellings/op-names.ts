/** The ops that moved out of the builtin and standard dialects and kept their syntax. */
import { Operation } from '../../../ir/operation';
import type { Rules } from '../../../semantics/rules';
import { resolveOpName } from '../../../syntax/op-names';
import { matchAfterName, replace } from '../item-text';
import type { Respelling } from './respelling';

interface Lineage {
  /** The newest first. */
  readonly names: readonly string[];
  /** What follows the name, where one old op became several. */
  readonly when?: RegExp;
}

const moved = (dialect: string, mnemonics: string): Lineage[] =>
  mnemonics.split(' ').map((mnemonic) => ({ names: [`${dialect}.${mnemonic}`, `std.${mnemonic}`] }));

const renamed = (dialect: string, oldByNew: Record<string, string>): Lineage[] =>
  Object.entries(oldByNew).map(([name, old]) => ({ names: [`${dialect}.${name}`, `std.${old}`] }));

const LINEAGES: readonly Lineage[] = [
  { names: ['func.func', 'builtin.func'] },
  { names: ['builtin.module'] },
  { names: ['builtin.unrealized_conversion_cast'] },
  { names: ['func.constant', 'std.constant'], when: /^\s*@/ },
  { names: ['arith.constant', 'std.constant'], when: /^\s*(?:[-\d(]|true|false|dense|sparse)/ },
  { names: ['memref.rank', 'std.rank'], when: /^[^:]*:\s*\(?memref/ },
  { names: ['tensor.rank', 'std.rank'], when: /^[^:]*:\s*\(?tensor/ },
  { names: ['vector.splat', 'std.splat'], when: /^[^:]*:\s*vector/ },
  { names: ['tensor.splat', 'std.splat'], when: /^[^:]*:\s*tensor/ },
  { names: ['math.absf', 'math.abs', 'std.absf'] },
  { names: ['arith.maximumf', 'arith.maxf'] },
  { names: ['arith.minimumf', 'arith.minf'] },
  ...moved('func', 'call call_indirect return'),
  ...moved('cf', 'assert br cond_br switch'),
  ...moved('memref', 'atomic_rmw atomic_yield generic_atomic_rmw'),
  ...moved('math', 'copysign'),
  ...moved('arith', 'addf addi cmpf cmpi divf mulf muli negf remf select subf subi'),
  ...moved('arith', 'fptosi fptoui index_cast sitofp trunci uitofp'),
  ...renamed('math', { ceil: 'ceilf', floor: 'floorf', fma: 'fmaf' }),
  ...renamed('arith', { andi: 'and', ori: 'or', xori: 'xor' }),
  ...renamed('arith', { shli: 'shift_left', shrsi: 'shift_right_signed', shrui: 'shift_right_unsigned' }),
  ...renamed('arith', { divsi: 'divi_signed', divui: 'divi_unsigned', remsi: 'remi_signed', remui: 'remi_unsigned' }),
  ...renamed('arith', { ceildivsi: 'ceildivi_signed', floordivsi: 'floordivi_signed' }),
  ...renamed('arith', { extf: 'fpext', truncf: 'fptrunc', extsi: 'sexti', extui: 'zexti' }),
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
