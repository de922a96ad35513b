/** The items that the text's own release cannot read, and the releases that can. */
import type { Item } from '../ir/item';
import { RELEASES } from '../ods/load';
import type { Rules } from '../semantics/rules';
import { type Fit, fitUnder, isMisfit, itemsIn, openingItems, type ParsedText } from './fit';

export class Misfits {
  /** By release. An edit that could change an item's answer replaces the item. */
  private readonly fits = new WeakMap<Item, Fit[]>();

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

  /** Whether `release` reads what we can see of the text at a keystroke's cost: its first items. */
  mayBeOf(release: number): boolean {
    return openingItems(this.text.chunks).every((item) => this.has(item) || this.fitOf(item, release) !== 'misfit');
  }

  /** The first item that the text's own release reads and this one does not. */
  firstLossUnder(release: number): Item | undefined {
    const rules = this.rulesFor(release);
    for (const item of itemsIn(this.text.chunks))
      if (!this.has(item) && fitUnder(rules, item, this.text) === 'misfit') return item;
    return undefined;
  }

  /** Oldest first. */
  releasesThatRead(item: Item): readonly number[] {
    return RELEASES.filter((release) => release !== this.text.rules.release && this.fitOf(item, release) === 'fits');
  }

  fitOf(item: Item, release: number): Fit {
    const fits = this.fits.get(item) ?? [];
    this.fits.set(item, fits);
    fits[release] ??= fitUnder(this.rulesFor(release), item, this.text);
    return fits[release];
  }
}
