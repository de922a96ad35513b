/** The tree keeps no places for types and attributes, so they are found in the text of the cursor's line. */

import type { OffsetRange } from '../../analysis/diagnostic';
import type { TextBuffer } from '../../text/text-buffer';
import { STRING_OR_COMMENT } from '../reread';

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
  const text = buffer.slice(from, Math.min(buffer.lineEnd(line), offset + REACH));
  return [...text.matchAll(new RegExp(`(${STRING_OR_COMMENT.source})|${pattern.source}`, 'g'))]
    .filter(([, skipped]) => skipped === undefined)
    .map((match) => ({
      range: { start: from + match.index, end: from + match.index + match[0].length },
      groups: match.slice(2),
    }));
}
