/** Writes a chip as the back end takes it, in the op or in the aliases that it uses: the nearest name, features apart. */

import { chipMeantBy, chipsWrittenOn, isMisnamed, unknownChip } from '../../hazards/unknown-chip';
import { AliasMention, type Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { featuresOf } from '../../targets/chips';
import type { FixFamily } from './fix';
import { insert, matchesIn, replace } from './item-text';

export const NEAREST_CHIP: FixFamily = {
  // The verifier reads `sm80` as version 0, and reports that.
  codes: [unknownChip.code, 'invalid-attribute'],
  changes({ analysis: { buffer }, problem, item }) {
    if (!(item instanceof Operation)) return [];
    const chip = chipsWrittenOn(item)
      .filter(isMisnamed)
      .find(({ name }) => name === problem?.written);
    const meant = chip && chipMeantBy(chip);
    if (!meant) return [];
    const { name } = chip;
    const features = featuresOf(name);
    const written = `"${name}"`;
    const edits = withAliases(item)
      .flatMap((each) => matchesIn(buffer, each, /\bchip\s*=/g))
      .flatMap(({ end }) => {
        const text = buffer.slice(end, Math.min(buffer.length, end + LONGEST_GAP + written.length));
        if (!text.trimStart().startsWith(written)) return [];
        const start = end + text.indexOf(written);
        const range = { start, end: start + written.length };
        if (!features) return [replace(range, `"${meant}"`)];
        const following = FEATURES.exec(buffer.slice(range.end, Math.min(buffer.length, range.end + LONGEST_GAP)));
        // A list before the chip is left to the user.
        if (/\bfeatures\s*=[^>]*$/.test(buffer.slice(Math.max(0, start - LONGEST_GAP), start))) return [];
        if (!following) return [replace(range, `"${meant}", features = "${features}"`)];
        const list = following[1] ? features : `${features},`;
        return [replace(range, `"${meant}"`), insert(range.end + following[0].length, list)];
      });
    const title = `Replace '${name}' with '${meant}'${features && `, and move '${features}' to its features`}`;
    return edits.length > 0 ? [{ title, edits }] : [];
  },
};

const LONGEST_GAP = 256;
/** Up to the start of the same target's list of features. The group is there where the list is empty. */
const FEATURES = /^[^>]*?\bfeatures\s*=\s*"(?=(")?)/;

/** The op, and the definition of each alias that it leads to. */
function withAliases(op: Operation): Item[] {
  const items = new Set<Item>([op]);
  for (const { mentions } of items) {
    for (const mention of mentions)
      if (mention instanceof AliasMention && mention.alias?.definitions[0]) items.add(mention.alias.definitions[0]);
  }
  return [...items];
}
