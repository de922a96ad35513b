/** What an op, type or attribute is for. Names are spelt `gpu.barrier`, `!gpu.mma_matrix` and `#gpu.address_space`. */
import type { Documented } from '../../ods/schema';
import type { Rules } from '../../semantics/rules';
import { type Entry, entriesOf } from './entries';

/** One line of plain text. An imported dialect speaks for itself. */
export function descriptionOf(rules: Rules, name: string): string | undefined {
  return specOf(rules, name)?.summary?.replace(/\s+/g, ' ').trim() || entryOf(rules, name)?.description;
}

export function entryOf(rules: Rules, name: string): Entry | undefined {
  const dialect = dialectOf(name);
  const table = rules.table(dialect);
  return table && !table.isImported ? entriesOf(dialect)?.get(name) : undefined;
}

const dialectOf = (name: string): string => name.replace(/^[!#]/, '').split('.', 1)[0];

function specOf(rules: Rules, name: string): Documented | undefined {
  const table = rules.table(dialectOf(name));
  if (name.startsWith('!')) return table?.type(name.slice(1));
  return name.startsWith('#') ? table?.attribute(name.slice(1)) : table?.op(name);
}
