/** The word at the cursor, and its place in the tree. */

import type { OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import type { Chunk } from '../../ir/chunk';
import type { Item } from '../../ir/item';
import { Operation } from '../../ir/operation';
import type { Region } from '../../ir/region';

export interface Site {
  readonly analysis: Analysis;
  readonly chunk: Chunk;
  /** The whole word with its sigil, or a string's content. */
  readonly range: OffsetRange;
  /** The part of it before the cursor. */
  readonly typed: string;
  readonly isInString: boolean;
  /** The line before the word. */
  readonly lead: string;
  readonly region: Region;
  /** The region's last item that starts before the word. */
  readonly item: Item | undefined;
}

const LONGEST_WORD = 256;
/** An unclosed string ends with the text. */
export const STRING_OR_COMMENT = /"(?:[^"\\\r\n]|\\.)*("?)|\/\/.*/g;
const WORD = /(?:%[\w$.-]+#\d*|[%^#!][\w$.-]*|@?[\w$.]*)$/;

/** Undefined in a comment or a number, and in text that is not read as IR. */
export function siteAt(analysis: Analysis, offset: number): Site | undefined {
  const { buffer } = analysis;
  const chunk = analysis.chunkAt(offset);
  const line = buffer.lineAt(offset);
  const before = buffer.slice(buffer.lineStart(line), offset);
  const after = buffer.slice(offset, Math.min(buffer.lineEnd(line), offset + LONGEST_WORD));
  const last = [...before.matchAll(STRING_OR_COMMENT)].at(-1);
  if (chunk.role === 'log' || last?.[0].startsWith('//')) return undefined;
  const isInString = last?.[1] === '';
  const typed = last && isInString ? before.slice(last.index + 1) : wordEnding(before.slice(-LONGEST_WORD));
  if (!isInString && /^\d/.test(typed)) return undefined;
  const rest = (isInString || /^[%^#!]/.test(typed) ? /^[\w$.-]*(?:#\d+)?/ : /^[\w$.]*/).exec(after)?.[0] ?? '';
  const range = { start: offset - typed.length, end: offset + rest.length };
  const lead = before.slice(0, before.length - typed.length).slice(-LONGEST_WORD);
  return { analysis, chunk, range, typed, isInString, lead, ...placeOf(chunk.body, range.start) };
}

/** The code after the word, without a comment or blanks at its end. */
export function restOfLine({ analysis: { buffer }, range }: Site): string {
  const rest = buffer.slice(range.end, buffer.lineEnd(buffer.lineAt(range.end)));
  return rest.replace(STRING_OR_COMMENT, (found) => (found.startsWith('//') ? '' : found)).trimEnd();
}

/** The `4x?x` before an element type is no part of it. */
function wordEnding(text: string): string {
  const word = WORD.exec(text)?.[0] ?? '';
  const followsSize = /[?*\]]/.test(text.charAt(text.length - word.length - 1));
  return word.replace(followsSize ? /^x(?:\d+x)*/ : /^(?:\d+x)+/, '');
}

function placeOf(region: Region, offset: number): Pick<Site, 'region' | 'item'> {
  const item = region.itemAt(offset - 1 - region.start);
  const holds = ({ start, end, isClosed }: Region): boolean => start < offset && offset < end + Number(!isClosed);
  const inner = item instanceof Operation && item.regions.find(holds);
  return inner ? placeOf(inner, offset) : { region, item };
}
