/** The items that the text's own release cannot read, and the releases that can. */
import type { Item } from '../../ir/item';
import { RELEASES } from '../../ods/load';
import type { Rules } from '../../semantics/rules';
import { fitUnder, isMisfit, type ParsedText } from './fit';

export class Misfits {
  /** An edit that could change an item's answer replaces the item. */
  private readonly readers = new WeakMap<Item, number[]>();

  constructor(
    private readonly text: ParsedText,
    readonly rulesFor: (release: number) => Rules,
  ) {}

  /** In no particular order. */
  all(): Item[] {
    const items: Item[] = [];
    for (const { flagged } of this.text.chunks) for (const item of flagged) if (this.has(item)) items.push(item);
    return items;
  }

  has(item: Item): boolean {
    return isMisfit(item, this.text.rules);
  }

  /** Oldest first. */
  releasesThatRead(item: Item): readonly number[] {
    let releases = this.readers.get(item);
    if (!releases) {
      const { text } = this;
      releases = RELEASES.filter(
        (release) => release !== text.rules.release && fitUnder(this.rulesFor(release), item, text) === 'fits',
      );
      this.readers.set(item, releases);
    }
    return releases;
  }
}
