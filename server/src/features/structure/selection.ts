/** The ever wider stretches around a cursor. */

import type { OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import type { Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import type { Region } from '../../ir/region';
import { Lexer, type Token } from '../../syntax/lexer';
import type { TextBuffer } from '../../text/text-buffer';
import { touches } from '../ranges';

const OPENERS: Partial<Record<Token, Token>> = { ')': '(', ']': '[', '}': '{', '>': '<' };
const BRACKETS = new Set(Object.values(OPENERS));
const WORD = /^(?:identifier|integer|float|string|.name)$/;
/** Tokens and brackets are not sought in more text than this, such as a tensor's weights. */
const LONGEST_LEXED = 100_000;

/** Innermost first. Each holds the offset and the one before it, and the last is the document. */
export function selectionsAt(analysis: Analysis, offset: number): OffsetRange[] {
  const { buffer } = analysis;
  const chunk = analysis.chunkAt(offset);
  const candidates = [{ start: 0, end: buffer.length }, chunk, ...inRegion(buffer, chunk.body, offset)];
  const nested: OffsetRange[] = [];
  for (const { start, end } of candidates) {
    const outer = nested.at(-1);
    const isInside = !outer || (outer.start <= start && end <= outer.end && end - start < outer.end - outer.start);
    if (isInside && touches({ start, end }, offset)) nested.push({ start, end });
  }
  return nested.reverse();
}

/** Outermost first, as are the lists below. */
function inRegion(buffer: TextBuffer, region: Region, offset: number): OffsetRange[] {
  const item = region.itemAt(offset - region.start);
  const { first, last } = region;
  if (!item || !first || !last) return [];
  const block = region.blockOf(item);
  return [
    { start: first.start, end: last.end },
    { start: (block.run ? block : first).start, end: (region.lastItemOf(block) ?? block).end },
    ...(offset <= item.end ? [item, ...inItem(buffer, item, offset)] : []),
  ];
}

function inItem(buffer: TextBuffer, item: Item, offset: number): OffsetRange[] {
  const regions = item instanceof Operation ? item.regions.filter(({ length }) => length > 0) : [];
  const inner = regions.find(({ start, end }) => start <= offset && offset < end);
  if (inner) return [inner, ...inRegion(buffer, inner, offset)];
  // Custom syntax may write regions in another order than the op holds them.
  const start = Math.max(item.start, ...regions.map((region) => region.end).filter((end) => end <= offset));
  const end = Math.min(item.end, ...regions.map((region) => region.start).filter((each) => each > offset));
  return end - start > LONGEST_LEXED ? [] : inText(buffer, { start, end }, offset);
}

function inText(buffer: TextBuffer, { start, end }: OffsetRange, offset: number): OffsetRange[] {
  const groups: OffsetRange[] = [];
  const open: { token: Token; start: number; nameStart: number }[] = [];
  let word: OffsetRange | undefined;
  let atCursor: OffsetRange | undefined;
  const lexer = new Lexer(buffer, buffer.length);
  for (lexer.jumpTo(start); lexer.token !== 'end' && lexer.start < end; lexer.advance()) {
    const { token } = lexer;
    if (WORD.test(token)) {
      word = { start: lexer.start, end: lexer.end };
      if (touches(word, offset)) atCursor = word;
    } else if (BRACKETS.has(token)) {
      open.push({ token, start: lexer.start, nameStart: word?.end === lexer.start ? word.start : lexer.start });
    } else if (open.length > 0 && open[open.length - 1].token === OPENERS[token]) {
      // The `>` of `(d0 >= 0)` closes nothing.
      const [opener] = open.splice(-1);
      const contents = { start: opener.start + 1, end: lexer.start };
      const forms = [contents, { start: opener.start, end: lexer.end }, { start: opener.nameStart, end: lexer.end }];
      groups.push(...forms.filter((form) => form.start < form.end && touches(form, offset)));
    }
  }
  if (!atCursor) return groups.reverse();
  const { start: wordStart, end: wordEnd } = atCursor;
  return [...groups.filter((group) => group.start <= wordStart && wordEnd <= group.end).reverse(), atCursor];
}
