/** Tells the problems that come of what a compiler left out of a dump, or a test of a fragment, and are no mistakes. */
import type { Chunk } from '../ir/chunk';
import type { Item } from '../ir/item';
import { Operation } from '../ir/operation';
import type { Problem } from '../ir/problem';

/** What `--mlir-elide-elementsattrs-if-larger` prints. Old releases elide even operand segment sizes. */
const ELIDED = /^(?:"_"|"elided_large_const"|__elided__)/;

export function isOmission({ role }: Chunk, item: Item, { code, notes }: Problem): boolean {
  if (role === 'fragment') return code === 'undefined-alias' || (code === 'undefined-symbol' && !notes);
  if (code === 'invalid-attribute' && item instanceof Operation) {
    return item.attributes.some(({ value }) => value.kind === 'elements' && ELIDED.test(value.text));
  }
  if (role !== 'dump') return false;
  // Only a whole module is printed with its aliases.
  if (code === 'undefined-alias') return !isWithin(item, (op) => op.name === 'builtin.module');
  // With a note, the name is defined here but misused.
  return code === 'undefined-value' && !notes && !isWithin(item.region?.owner, capturesNothing);
}

/** A symbol of an unknown dialect is taken for a function. */
const capturesNothing = (op: Operation): boolean => op.definition?.isIsolatedFromAbove ?? op.symbolName !== undefined;

function isWithin(item: Item | undefined, matches: (op: Operation) => boolean): boolean {
  for (let outer = item; outer; outer = outer.region?.owner)
    if (outer instanceof Operation && matches(outer)) return true;
  return false;
}
