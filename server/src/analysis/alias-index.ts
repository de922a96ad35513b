/** Keeps a chunk's alias table in step with the tree. The parse of an item depends on the aliases that it mentions. */
import type { Alias, AliasTable } from '../ir/alias-table';
import { AliasDefinition, AliasMention, type Item } from '../ir/item';
import { Operation } from '../ir/operation';
import type { Region } from '../ir/region';
import type { Replacement } from '../semantics/indexer';
import type { Worklist } from '../semantics/worklist';

/** Adds to `stale` the old items that must be parsed again. */
export function indexAliases(
  aliases: AliasTable,
  { removed, added, kept }: Replacement,
  worklist: Worklist,
  stale: Set<Item>,
): void {
  const formerly = new Map<string, AliasDefinition | undefined>();
  const remember = ({ name }: AliasDefinition): void => {
    const alias = aliases.get(name);
    if (alias && !formerly.has(name)) formerly.set(name, alias.definitions[0]);
  };
  for (const item of removed) {
    forEachMention(item, kept, (mention) => aliases.removeMention(mention));
    if (!(item instanceof AliasDefinition)) continue;
    remember(item);
    aliases.removeDefinition(item);
  }
  for (const item of added) {
    if (!(item instanceof AliasDefinition)) continue;
    remember(item);
    aliases.addDefinition(item);
  }
  const mayHaveMoved = kept.size > 0 && shape(removed) !== shape(added);
  for (const [name, old] of formerly) {
    const alias = aliases.get(name);
    if (alias) invalidate(alias, old, mayHaveMoved || old?.run !== undefined, worklist, stale);
  }
  for (const item of added) forEachMention(item, kept, (mention) => aliases.addMention(mention));
}

function invalidate(
  alias: Alias,
  old: AliasDefinition | undefined,
  hasMoved: boolean,
  worklist: Worklist,
  stale: Set<Item>,
): void {
  const [current] = alias.definitions;
  for (const definition of alias.definitions) worklist.invalidate(definition);
  // One that stood after the replaced run, and has now become the first, is in another place.
  if (old === current || (old && current && old.value === current.value && !hasMoved && current.state === 'parsed'))
    return;
  for (const { owner, isDeferred } of alias.mentions()) {
    if (isDeferred) worklist.invalidate(owner);
    else stale.add(owner);
  }
}

/** The order of aliases and ops with regions in a run. */
function shape(items: readonly Item[]): string {
  return items
    .map((item) => (item instanceof AliasDefinition ? item.name : item instanceof Operation ? item.regions.length : ''))
    .join();
}

function forEachMention(item: Item, kept: ReadonlySet<Region>, visit: (mention: AliasMention) => void): void {
  for (const mention of item.mentions) if (mention instanceof AliasMention) visit(mention);
  if (!(item instanceof Operation)) return;
  for (const region of item.regions) {
    if (!kept.has(region)) for (let child = region.first; child; child = child.next) forEachMention(child, kept, visit);
  }
}
