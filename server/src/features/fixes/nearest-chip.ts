/** Replaces a chip that does not exist with the nearest one, in the op or in the aliases that it uses. */
import { withoutFeatures } from '../../dialects/chips';
import { unknownChip, unknownChipsOf } from '../../hazards/unknown-chip';
import { AliasMention, type Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import type { FixFamily } from './fix';
import { matchesIn, replace } from './item-text';

export const NEAREST_CHIP: FixFamily = {
  // The verifier reads `sm80` as version 0, and reports that.
  codes: [unknownChip.code, 'invalid-attribute'],
  changes({ analysis: { buffer }, diagnostic: { message }, item }) {
    if (!(item instanceof Operation)) return [];
    const chip = unknownChipsOf(item).find(
      ({ name, dialect }) => message.includes(`'${name}'`) || (dialect === 'nvvm' && message.includes('SM version')),
    );
    if (!chip?.meant) return [];
    const { name, meant } = chip;
    const written = `"${name}"`;
    const edits = withAliases(item)
      .flatMap((each) => matchesIn(buffer, each, /\bchip\s*=/g))
      .flatMap(({ end }) => {
        const text = buffer.slice(end, Math.min(buffer.length, end + LONGEST_GAP + written.length));
        if (!text.trimStart().startsWith(written)) return [];
        const start = end + text.indexOf(written) + 1;
        return [replace({ start, end: start + withoutFeatures(name).length }, meant)];
      });
    return edits.length > 0 ? [{ title: `Replace '${name}' with '${meant}'`, edits }] : [];
  },
};

const LONGEST_GAP = 256;

/** The op, and the definition of each alias that it leads to. */
function withAliases(op: Operation): Item[] {
  const items = new Set<Item>([op]);
  for (const { mentions } of items) {
    for (const mention of mentions)
      if (mention instanceof AliasMention && mention.alias?.definitions[0]) items.add(mention.alias.definitions[0]);
  }
  return [...items];
}
