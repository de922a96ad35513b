import assert from 'node:assert/strict';
import { TextBuffer } from '../server/src/text/text-buffer';
import { seeded } from './support/edits';

describe('the text buffer', () => {
  it('keeps text and lines right through edits that cross its pieces', () => {
    const below = seeded(1);
    const filler = (length) => Array.from({ length }, () => ['a', 'bc ', '\n', '\r', '\r\n', '😀'][below(6)]).join('');
    let text = filler(30000);
    const buffer = new TextBuffer(text);
    for (let round = 0; round < 200; round++) {
      const start = round % 2 ? below(text.length) : buffer.pieceAt(below(text.length)).start;
      const end = Math.min(text.length, start + below(round % 10 ? 3 : 20000));
      const inserted = filler(below(round % 10 ? 3 : 14000));
      text = text.slice(0, start) + inserted + text.slice(end);
      buffer.replace(start, end, inserted);
      const lines = text.split(/\r\n?|\n/);
      const line = below(lines.length);
      assert.deepEqual(
        [buffer.slice() === text, buffer.lineCount, buffer.lineText(line)],
        [true, lines.length, lines[line]],
      );
    }
  });
});
