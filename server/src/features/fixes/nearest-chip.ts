/** Replaces a chip that does not exist with the nearest one, in the op or in the aliases that it uses. */
import { unknownChip, unknownChipsOf } from '../../hazards/unknown-chip';
import { AliasMention, type Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import type { FixFamily } from './fix';
import { matchesBetween, replace } from './item-text';

export const NEAREST_CHIP: FixFamily = {
  codes: [unknownChip.code],
  changes({ analysis: { buffer }, diagnostic, item }) {
    if (!(item instanceof Operation)) return [];
    const chip = unknownChipsOf(item).find(({ name }) => diagnostic.message.includes(`'${name}'`));
    if (!chip?.meant) return [];
    const { name, meant } = chip;
    const edits = textsOf(item)
      .flatMap((range) => matchesBetween(buffer, range, /\bchip\s*=\s*"([^":]*)([^"]*)"/g))
      .filter(({ groups }) => `${groups[1]}${groups[2]}` === name)
      .map(({ end, groups }) => replace({ start: end - 1 - name.length, end: end - 1 - groups[2].length }, meant));
    return edits.length > 0 ? [{ title: `Replace '${name}' with '${meant}'`, edits }] : [];
  },
};

/** The op's text around its body, and the definition of each alias that it leads to. */
function textsOf(op: Operation): { start: number; end: number }[] {
  const items = new Set<Item>([op]);
  for (const { mentions } of items) {
    for (const mention of mentions)
      if (mention instanceof AliasMention && mention.alias?.definitions[0]) items.add(mention.alias.definitions[0]);
  }
  const body = op.regions.find(({ length }) => length > 0);
  const own = body
    ? [
        { start: op.start, end: body.start },
        { start: body.end, end: op.end },
      ]
    : [op];
  return [...own, ...[...items].slice(1)];
}
