import type { Chunk } from '../../ir/chunk';
import { Operation } from '../../ir/operation';
import type { Region } from '../../ir/region';
import { countBraces } from '../../syntax/layout';
import type { TextBuffer } from '../../text/text-buffer';

/**
 * The regions that hold a syntax error. Where braces do not balance, that is the whole chunk: its indentation is then
 * all that says where regions end.
 */
export function brokenRegionsOf(chunk: Chunk, buffer: TextBuffer): Set<Region | undefined> {
  const broken = new Set<Region | undefined>();
  for (const item of chunk.flagged) {
    const isUnclosed = item instanceof Operation && item.regions.some((region) => !region.isClosed);
    if (item.syntaxError || isUnclosed) broken.add(item.region);
  }
  if (broken.size === 0) return broken;
  const balance = buffer.parts(chunk.start, chunk.end).reduce((sum, { text }) => sum + countBraces(text), 0);
  return balance === 0 ? broken : broken.add(chunk.body);
}
