/** Finds in the document what the compiler printed. */
import type { Diagnostic, OffsetRange } from '../../analysis/diagnostic';
import { shorten } from '../../text/printable';
import type { TextBuffer } from '../../text/text-buffer';
import type { Printed } from './output';

const TOKEN = /^(?:"[^"]*"|[%@^#!]?[\w$.-]+|\S)/u;
const FILE_LOCATION = /^(.*)(:\d+:\d+)$/;
const LONGEST_MESSAGE = 2000;
const MOST_NOTES = 20;

export function placeDiagnostic(printed: Printed, buffer: TextBuffer): Diagnostic {
  const range = rangeOf(printed, buffer) ?? firstLine(buffer);
  return {
    ...range,
    code: 'compiler',
    severity: printed.kind === 'error' || printed.kind === 'warning' ? printed.kind : 'hint',
    message: messageOf(printed),
    hint: undefined,
    notes: printed.notes
      .slice(0, MOST_NOTES)
      .map((note) => ({ ...(rangeOf(note, buffer) ?? range), message: messageOf(note) })),
  };
}

/** For what has no place of its own. */
export function firstLine(buffer: TextBuffer): OffsetRange {
  return { start: 0, end: buffer.lineEnd(0) };
}

function messageOf({ message, place, location }: Printed): string {
  const isElsewhere = !place && FILE_LOCATION.test(location);
  return shorten(isElsewhere ? `${location}: ${message}` : message, LONGEST_MESSAGE);
}

function rangeOf({ place, location }: Printed, buffer: TextBuffer): OffsetRange | undefined {
  if (!place) return mentionOf(location, buffer);
  const line = Math.min(place.line, buffer.lineCount - 1);
  const text = buffer.lineText(line);
  const column = Math.min(text.length, Buffer.from(text).toString('utf8', 0, place.byte).length);
  const start = buffer.lineStart(line) + column;
  return { start, end: start + (TOKEN.exec(text.slice(column))?.[0].length ?? 0) };
}

/** Where the text spells out a location in another file. */
function mentionOf(location: string, buffer: TextBuffer): OffsetRange | undefined {
  const match = FILE_LOCATION.exec(location);
  if (!match) return undefined;
  const written = `"${match[1]}"${match[2]}`;
  for (const { start, text } of buffer.allPieces) {
    for (let at = text.indexOf(written); at >= 0; at = text.indexOf(written, at + 1)) {
      const end = at + written.length;
      if (!/\d/.test(text.charAt(end))) return { start: start + at, end: start + end };
    }
  }
  return undefined;
}
