import type { Item } from '../../ir/item';
import type { Region } from '../../ir/region';
import type { Value } from '../../ir/value';
import { definitionPosition, scopeOf } from '../../semantics/scope';
import { dominates } from '../../semantics/ssa-checks';

/** The named values that `item` may use, the last defined first. Of a group of results only the first is listed. */
export function valuesBefore(item: Item): Value[] {
  const values: Value[] = [];
  let anchor = item;
  for (let region: Region | undefined = item.region; region; anchor = region.owner, region = region.parent) {
    const found: Value[] = [];
    for (const value of scopeOf(region).values?.values() ?? []) {
      if (value.name && definitionPosition(value) < anchor.position && dominates(value, anchor, region))
        found.push(value);
    }
    found.sort((a, b) => definitionPosition(b) - definitionPosition(a) || a.index - b.index);
    for (const value of found) values.push(value);
    if (region.owner.definition?.isIsolatedFromAbove) break;
  }
  return values;
}
