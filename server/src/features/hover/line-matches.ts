/** The tree keeps no places for types and attributes, so they are found in the text of the cursor's line. */

import type { OffsetRange } from '../../analysis/diagnostic';
import { codeIn } from '../../analysis/written-tokens';
import type { TextBuffer } from '../../text/text-buffer';

export interface LineMatch {
  readonly range: OffsetRange;
  readonly groups: readonly string[];
}

/** A line may be megabytes long. */
export const REACH = 2000;

/** The matches near `offset` that are outside strings and comments. */
export function matchesOnLine(buffer: TextBuffer, offset: number, pattern: RegExp): LineMatch[] {
  const { line, character } = buffer.positionAt(offset);
  const from = offset - Math.min(character, REACH);
  const range = { start: from, end: Math.min(buffer.lineEnd(line), offset + REACH) };
  const [code, withoutStrings] = [codeIn(buffer, range, 'kept'), codeIn(buffer, range, 'blank')];
  const search = new RegExp(pattern.source, 'g');
  const matches: LineMatch[] = [];
  for (let match = search.exec(code); match; match = search.exec(code)) {
    const { index, 0: text } = match;
    // A match may hold a string, but not start in one.
    if (text === '' || withoutStrings[index] !== code[index]) search.lastIndex = index + 1;
    else matches.push({ range: { start: from + index, end: from + index + text.length }, groups: match.slice(1) });
  }
  return matches;
}
