import type { Item } from './item';
import { Operation } from './operation';
import type { Region } from './region';

/** Visits a region's items at every depth, outer first. Where `visit` gives false, the item's regions are skipped. */
export function walk(region: Region, visit: (item: Item) => unknown): void {
  for (let item = region.first; item; item = item.next) walkFrom(item, visit);
}

/** The same for one item and what it holds, but for the regions in `skipped`, which are its own. */
export function walkFrom(item: Item, visit: (item: Item) => unknown, skipped?: ReadonlySet<Region>): void {
  if (visit(item) === false || !(item instanceof Operation) || item.regions.length === 0) return;
  for (const region of item.regions) if (!skipped?.has(region)) walk(region, visit);
}

/** The innermost item whose text includes the absolute `offset`, or ends there. */
export function itemAt(region: Region, offset: number): Item | undefined {
  const item = region.itemAt(offset - region.start);
  if (!item || offset > item.end) return undefined;
  const inner = item instanceof Operation && item.regions.find((each) => each.start < offset && offset < each.end);
  return (inner && itemAt(inner, offset)) || item;
}
