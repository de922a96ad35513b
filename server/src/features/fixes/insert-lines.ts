/** Adds whole lines, and keeps every `expected-error` comment pointing at the line that it did. */
import { Expectations } from '../../lit/expectations';
import type { TextBuffer } from '../../text/text-buffer';
import type { Edit } from './fix';
import { insert, replace } from './item-text';

export interface NewLine {
  /** The line that it goes before. */
  readonly before: number;
  readonly text: string;
}

export const PLACE = /^(expected-\w+(?:-re)? *@)([+-]\d+|above|below)/;

export function insertLines(buffer: TextBuffer, lines: readonly NewLine[]): Edit[] {
  const lineBreak = lineBreakOf(buffer);
  const edits = [...new Set(lines.map(({ before }) => before))].map((before) => {
    const text = lines
      .filter((line) => line.before === before)
      .map((line) => line.text)
      .join(lineBreak);
    return before < buffer.lineCount
      ? insert(textStart(buffer, before), text + lineBreak)
      : insert(buffer.length, lineBreak + text);
  });
  return [...edits, ...retarget(buffer, lines)];
}

export const lineBreakOf = (buffer: TextBuffer): string => buffer.slice(buffer.lineEnd(0), buffer.lineStart(1)) || '\n';

export const indentOf = (buffer: TextBuffer, line: number): string =>
  /^\uFEFF?([ \t]*)/.exec(buffer.lineText(line))?.[1] ?? '';

/** As an expectation writes it: `+1`, `-2`. */
export const signed = (distance: number): string => (distance < 0 ? `${distance}` : `+${distance}`);

/** A byte order mark stays first. */
export const textStart = (buffer: TextBuffer, line: number): number =>
  line === 0 && buffer.slice(0, 1) === '\uFEFF' ? 1 : buffer.lineStart(line);

function retarget(buffer: TextBuffer, lines: readonly NewLine[]): Edit[] {
  const moved = (line: number): number => line + lines.filter(({ before }) => before <= line).length;
  // `@below` skips the lines of other expectations.
  const areSkipped = lines.every(({ text }) => text.includes('// expected-'));
  return new Expectations(buffer).all.flatMap(({ start, end, line: target }) => {
    const line = buffer.lineAt(start);
    if (target === undefined || moved(target) - moved(line) === target - line) return [];
    const [whole, head, place] = PLACE.exec(buffer.slice(start, end)) ?? [];
    if (!whole || (place === 'below' && areSkipped)) return [];
    return [replace({ start: start + head.length, end: start + whole.length }, signed(moved(target) - moved(line)))];
  });
}
