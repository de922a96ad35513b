/** The tree keeps no tokens. Whoever needs those of an item has the lexer read its text again. */
import type { Item } from '../ir/item';
import { Operation } from '../ir/operation';
import { Lexer, type Token } from '../syntax/lexer';
import { TextBuffer } from '../text/text-buffer';
import type { OffsetRange } from './diagnostic';

export interface WrittenToken extends OffsetRange {
  readonly kind: Token;
  readonly text: string;
}

/** The parts of an item's text that are outside its regions, in text order. */
export function ownStretches(item: Item): OffsetRange[] {
  const written = item instanceof Operation ? item.regions.filter(({ length }) => length > 0) : [];
  const regions = written.sort((a, b) => a.start - b.start);
  return [item.start, ...regions.map(({ end }) => end)].map((start, index) => ({
    start,
    end: Math.max(start, regions[index]?.start ?? item.end),
  }));
}

/** The range must not start inside a string or a comment. */
export function* tokensIn(buffer: TextBuffer, { start, end }: OffsetRange): Generator<WrittenToken> {
  const excerpt = new TextBuffer(buffer.slice(start, Math.max(start, end)));
  const lexer = new Lexer(excerpt, excerpt.length);
  for (lexer.jumpTo(0); lexer.token !== 'end'; lexer.advance())
    yield { kind: lexer.token, text: lexer.spelling, start: start + lexer.start, end: start + lexer.end };
}

/** The range's text, with spaces for its comments and, unless they are kept, its strings. Offsets stay as they are. */
export function codeIn(buffer: TextBuffer, range: OffsetRange, strings: 'kept' | 'blank'): string {
  const blankBetween = (start: number, end: number): string =>
    buffer.slice(start, Math.max(start, end)).replace(/\S/g, ' ');
  let code = '';
  let from = range.start;
  for (const { text, start, end } of tokensIn(buffer, range)) {
    const quote = strings === 'kept' ? -1 : text.indexOf('"');
    code += blankBetween(from, start) + (quote < 0 ? text : text.slice(0, quote).padEnd(text.length));
    from = end;
  }
  return code + blankBetween(from, range.end);
}
