/** Searches an item's text, which is all that is known of one that did not parse. Comments read as spaces. */

import type { OffsetRange } from '../../analysis/diagnostic';
import { codeIn, ownStretches } from '../../analysis/written-tokens';
import type { Item } from '../../ir/item';
import type { Operation } from '../../ir/operation';
import type { TextBuffer } from '../../text/text-buffer';
import type { Edit } from './fix';

export interface Match extends OffsetRange {
  /** The whole match, then its groups. */
  readonly groups: readonly string[];
}

/** More than any op without regions that is worth rewriting. */
const LONGEST_OP = 4096;

/** Matches a pattern that starts with `^` just after an op's name. */
export function matchAfterName(buffer: TextBuffer, op: Operation, pattern: RegExp): Match | undefined {
  const start = op.focusEnd;
  const groups = pattern.exec(codeIn(buffer, { start, end: Math.min(op.end, start + LONGEST_OP) }, 'kept'));
  return groups ? { start, end: start + groups[0].length, groups } : undefined;
}

/** Each match of a global pattern outside the item's regions and strings. */
export function matchesIn(buffer: TextBuffer, item: Item, pattern: RegExp): Match[] {
  return ownStretches(item).flatMap((stretch) => matchesBetween(buffer, stretch, pattern));
}

/** Each match of a global pattern outside strings. */
export function matchesBetween(buffer: TextBuffer, { start, end }: OffsetRange, pattern: RegExp): Match[] {
  const code = codeIn(buffer, { start, end }, 'blank');
  return Array.from(code.matchAll(pattern), (groups) => ({
    start: start + groups.index,
    end: start + groups.index + groups[0].length,
    groups,
  }));
}

export const replace = ({ start, end }: OffsetRange, text: string): Edit => ({ start, end, text });

export const insert = (offset: number, text: string): Edit => ({ start: offset, end: offset, text });

/** Takes its lines too, where nothing else is on them. */
export function remove(buffer: TextBuffer, { start, end }: OffsetRange): Edit {
  const lines = {
    start: buffer.lineStart(buffer.positionAt(start).line),
    end: buffer.lineStart(buffer.positionAt(end).line + 1),
  };
  const isAlone = (buffer.slice(lines.start, start) + buffer.slice(end, lines.end)).trim() === '';
  return replace(isAlone ? lines : { start, end }, '');
}
