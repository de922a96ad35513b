import type { Attribute } from './attributes';
import type { DistinctMention } from './item';

/** A chunk's `distinct[N]<...>` attributes. All mentions of one number must refer to the same attribute. */
export class DistinctTable {
  private readonly byId = new Map<string, Map<Attribute, Set<DistinctMention>>>();
  private readonly disputed = new Set<string>();

  add(mention: DistinctMention): void {
    const { id, referenced } = mention;
    const versions = this.byId.get(id) ?? new Map<Attribute, Set<DistinctMention>>();
    versions.set(referenced, (versions.get(referenced) ?? new Set<DistinctMention>()).add(mention));
    this.byId.set(id, versions);
    if (versions.size > 1) this.disputed.add(id);
  }

  remove(mention: DistinctMention): void {
    const { id, referenced } = mention;
    const versions = this.byId.get(id);
    const mentions = versions?.get(referenced);
    if (!versions || !mentions?.delete(mention) || mentions.size > 0) return;
    versions.delete(referenced);
    if (versions.size < 2) this.disputed.delete(id);
    if (versions.size === 0) this.byId.delete(id);
  }

  /** For each number that refers to several attributes, the first mention of each, in text order. */
  disputes(): DistinctMention[][] {
    const inOrder = (mentions: Iterable<DistinctMention>): DistinctMention[] =>
      [...mentions].sort((a, b) => a.focusStart - b.focusStart);
    return [...this.disputed].map((id) =>
      inOrder([...(this.byId.get(id)?.values() ?? [])].map((mentions) => inOrder(mentions)[0])),
    );
  }
}
