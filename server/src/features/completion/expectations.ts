/** Finds the item that the cursor continues, and asks its syntax what may come next. */
import type { Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import type { Region } from '../../ir/region';
import { Expectations, record } from './recorder';
import { type Site, STRING_OR_COMMENT } from './site';

export type Sigil = '' | '%' | '@' | '^';

export const CURSOR = '__cursor__';
/** Of an op without its regions. A longer one holds a huge constant, and is not read again. */
const LONGEST_TEXT = 1 << 16;
const LONGEST_DICTIONARY = 2048;
/** Recovery may have split a broken op into this many items. */
const MOST_PIECES = 8;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '<': '>', '{': '}' };

/** What the parser looks for at the site, were the word there to start with `sigil`. */
export function expectationsAt(site: Site, sigil: Sigil): Expectations {
  let found = new Expectations(site.lead);
  for (const first of startsOf(site)) {
    const before = textOf(site, first, first.start, site.range.start - Number(site.isInString));
    if (before === undefined) continue;
    // Only the rest of the op gives an operand's type. Otherwise it is enough that a dialect's `<...>` ends.
    const rest = sigil === '%' ? textOf(site, first, site.range.end, endOfRest(site, first)) : undefined;
    const closers = openBrackets(before).map((at) => CLOSERS[before[at]]);
    found = record(site, first.region as Region, before, sigil + CURSOR + (rest ?? closers.reverse().join('')));
    if (found.constructs.size + found.keywords.size > 0) return found;
  }
  if (!site.item) found.constructs.add('op');
  return found;
}

/** The offsets of the brackets that `text` leaves open, outermost first. */
export function openBrackets(text: string): number[] {
  const open: number[] = [];
  const code = text.replace(STRING_OR_COMMENT, (skipped) => ' '.repeat(skipped.length));
  for (const { 0: bracket, index } of code.matchAll(/->|>=|<=|[()[\]<>{}]/g)) {
    if (bracket in CLOSERS) open.push(index);
    else if (bracket === CLOSERS[code[open[open.length - 1]]]) open.pop();
  }
  return open;
}

/** The items that the word may be part of, likeliest first. */
function startsOf({ region, item, range, lead }: Site): Item[] {
  const starts: Item[] = [];
  const isFresh = item && item.end <= range.start && lead.trim() === '' && lead.length <= item.indent;
  for (let piece = isFresh ? undefined : item; piece && starts.length < MOST_PIECES; piece = piece.previous) {
    starts.unshift(piece);
    if (!isFragment(piece)) break;
  }
  // Recovery takes a half-typed dictionary for a region.
  const { owner, parent, start } = region;
  if (parent && !owner.isParsed && range.start - start < LONGEST_DICTIONARY) starts.unshift(owner);
  return starts;
}

const isFragment = (item: Item): boolean =>
  item instanceof Operation && !item.isParsed && !item.definition && !item.name.includes('.');

function endOfRest({ analysis: { buffer }, range }: Site, first: Item): number {
  return Math.max(first.end, buffer.lineEnd(buffer.lineAt(range.end)));
}

/** With nothing inside the regions of `item`. */
function textOf({ analysis: { buffer } }: Site, item: Item, start: number, end: number): string | undefined {
  const regions = item instanceof Operation ? item.regions : [];
  const bounds = [start];
  for (const region of regions.toSorted((a, b) => a.offset - b.offset)) {
    if (region.length > 0 && region.start >= start && region.end <= end) bounds.push(region.start, region.end);
  }
  bounds.push(end);
  const parts: string[] = [];
  for (let index = 0; index < bounds.length; index += 2) {
    if (bounds[index + 1] - bounds[index] > LONGEST_TEXT) return undefined;
    parts.push(buffer.slice(bounds[index], bounds[index + 1]));
  }
  return parts.join('{}');
}
