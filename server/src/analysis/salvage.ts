/**
 * When an edit changes the nesting, the regions after it get other owners, at other depths, yet read as they did. The
 * parser leaves each empty, and the old items move in. They are indexed and checked again, but not parsed.
 */
import type { Item } from '../ir/item';
import { Operation } from '../ir/operation';
import { Block, type Region } from '../ir/region';
import type { Layout } from '../syntax/layout';
import { NESTING_LIMIT } from '../syntax/parser';
import { countWhile } from '../text/search';

/** Near the nesting limit, how a region reads depends on its depth. */
const MOST_LEVELS = NESTING_LIMIT / 4;

export class Salvage {
  /** The regions that have been given old items. */
  readonly filled: Region[] = [];
  /** Where the last of them ends now. Old items that start before it may have been emptied. */
  end = 0;
  /** Their items have new offsets. */
  private readonly repaired = new Set<Region>();
  /** The ops taken out at each level so far, with their old absolute offsets. */
  private readonly discarded: Operation[][] = [];

  constructor(
    private readonly body: Region,
    private readonly layout: Layout,
    /** The old text from here on is unchanged, and has moved by `delta`. */
    private readonly from: number,
    private readonly delta: number,
  ) {}

  /** An old region, at any depth, that would start here now. */
  find(start: number): Region | undefined {
    const oldStart = start - this.delta;
    if (oldStart < this.from) return undefined;
    let region = this.findIn(this.body.itemAt(oldStart - this.body.start), oldStart);
    for (const ops of this.discarded)
      region ??= this.findIn(ops[countWhile(ops, (op) => op.offset <= oldStart) - 1], oldStart);
    return region && start >= this.end && isMovable(region, this.layout) ? region : undefined;
  }

  /** Keeps the ops that the repair of `region` took out, given with where they stood, for the levels above. */
  discard(region: Region, starts: ReadonlyMap<Item, number>): void {
    this.repaired.add(region);
    for (const [item, start] of starts) item.offset = start;
    this.discarded.push([...starts.keys()].filter((item) => item instanceof Operation));
  }

  /** Fills the empty regions that are part of `added`; a failed attempt at an op may have made others. */
  fill(added: readonly Item[], sources: ReadonlyMap<Region, Region>, release: (old: Region) => void): void {
    if (sources.size === 0) return;
    const visit = (item: Item): void => {
      if (!(item instanceof Operation)) return;
      for (const region of item.regions) {
        const old = sources.get(region);
        if (old) {
          release(old);
          region.takeItemsOf(old);
          this.filled.push(region);
          this.end = Math.max(this.end, region.end);
        } else if (!region.scope) for (let child = region.first; child; child = child.next) visit(child);
      }
    };
    for (const item of added) visit(item);
  }

  private findIn(outermost: Item | undefined, start: number): Region | undefined {
    let item = outermost;
    for (let depth = 0; item instanceof Operation && depth < MOST_LEVELS; depth++) {
      const owner: Operation = item;
      const region = owner.regions.findLast((each) => each.owner === owner && each.length > 0 && each.start <= start);
      if (!region || this.repaired.has(region)) return undefined;
      if (region.start === start) return region;
      item = region.itemAt(start - region.start);
    }
    return undefined;
  }
}

function isMovable(region: Region, layout: Layout): boolean {
  const { first } = region;
  if (!first || !region.isClosed || region.lacksOpener) return false;
  // The layout may list such a region itself as sensitive, and only its items move.
  if (first.indent <= region.owner.indent && !(first instanceof Block)) return false;
  return isPlain(region, layout, MOST_LEVELS);
}

/** Whether it nests at most `levels` deep, and each op in it was read at the first attempt. */
function isPlain(region: Region, layout: Layout, levels: number): boolean {
  for (let item = region.first; item; item = item.next) {
    if (!(item instanceof Operation)) continue;
    if (!item.isParsed && layout.failed.has(item)) return false;
    for (const inner of item.regions) if (levels <= 1 || !isPlain(inner, layout, levels - 1)) return false;
  }
  return true;
}
