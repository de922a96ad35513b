import type { Block, Region } from '../ir/region';
import { scopeOf } from './scope';

/** The region's first block with this label, which has its `^`. */
export function blockNamed(region: Region, name: string): Block | undefined {
  const scope = scopeOf(region);
  scope.blocks ??= new Map(region.labels.toReversed().map((label) => [label.name, label]));
  return scope.blocks.get(name);
}
