/** What the formatter must never change, and a way to give it work. */
import assert from 'node:assert/strict';
import { formatEdits, formattedText } from '../../server/src/features/format/format';
import { walk } from '../../server/src/ir/walk';
import { analyse } from '../support/check';

const PART = /\/\/.*|"(?:[^"\\\n]|\\.)*"|^[ \t]*|[ \t]*$|[ \t]+|[,([]/gm;
const TOKEN = /"(?:[^"\\\n]|\\.)*"|[%#!^][\w$.-]+<?|@?[\w$.]+|->|\r\n|[^ \t]/g;
const BLANKS = ['', ' ', ' ', '  ', '     ', '\t'];

/** Changes blanks at random. `below(n)` gives a whole number under `n`. */
export function scramble(text, below) {
  return text.replace(PART, (part, index) => {
    if (/^["/]/.test(part) || below(3) > 0) return part;
    const blanks = BLANKS[below(BLANKS.length)];
    if (part.trim()) return part + blanks;
    return part && index > 0 && text[index - 1] !== '\n' ? blanks || ' ' : blanks;
  });
}

export function assertOnlyLayoutChanges(text, release = 22, options = undefined) {
  const before = analyse(text, release);
  const formatted = formattedText(before, options);
  const after = analyse(formatted, release);
  assert.deepEqual(formatted.match(TOKEN), text.match(TOKEN), 'tokens');
  assert.deepEqual(meaningOf(after), meaningOf(before), 'items and diagnostics');
  assert.deepEqual(formatEdits(after, options), [], 'a second run');
  return formatted;
}

function meaningOf(analysis) {
  const line = (offset) => analysis.buffer.lineAt(offset);
  const facts = analysis.diagnostics().map(({ start, code, message }) => `${line(start)} ${code} ${message}`);
  for (const { body } of analysis.chunks) {
    walk(body, (item) => facts.push(`${line(item.start)}-${line(item.end)} ${item.name} ${item.form}`));
  }
  return facts;
}
