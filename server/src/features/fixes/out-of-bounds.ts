/** What the canonicalizer makes of a raw buffer access that is out of bounds: zero for a read, nothing for a write. */
import type { HazardCode } from '../../ir/diagnostic-codes';
import { Operation } from '../../ir/operation';
import { printType } from '../../ir/print';
import { elementTypeOrSelf } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { FixFamily } from './fix';
import { matchesIn, remove, replace } from './item-text';

export const FOLD_OUT_OF_BOUNDS: FixFamily = {
  codes: ['buffer-out-of-bounds' as HazardCode],
  isWorkaround: true,
  changes({ analysis: { buffer }, item }) {
    if (!(item instanceof Operation)) return [];
    const [result] = item.results;
    const [names] = matchesIn(buffer, item, /^\s*%[^=]*=\s*/g);
    if (!result || !names) return [{ title: 'Remove the out-of-bounds access', edits: [remove(buffer, item)] }];
    const zero = zeroOf(result.type);
    if (!zero) return [];
    const [location] = matchesIn(buffer, item, /\s*\bloc\s*\(/g);
    const range = { start: names.end, end: location?.start ?? item.end };
    return [{ title: 'Replace the out-of-bounds access with zero', edits: [replace(range, `arith.constant ${zero}`)] }];
  },
};

/** Undefined where `arith.constant` cannot give the type. */
function zeroOf(type: Type): string | undefined {
  const element = elementTypeOrSelf(type);
  const isInteger = element.kind === 'index' || (element.kind === 'integer' && element.signedness === 'signless');
  if (!isInteger && element.kind !== 'float') return undefined;
  const zero = isInteger ? '0' : '0.0';
  return `${element === type ? zero : `dense<${zero}>`} : ${printType(type)}`;
}
