/** Where the later lines of an item go. */
import type { TextBuffer } from '../../text/text-buffer';
import type { Line } from './blanks';

const TOKEN_START = /^[ ([{<]\S/;
const OPENER_AT_END = /[([{<]$/;

/** A line that starts under a token of the line above stays under it. Any other moves as its item's first line did. */
export function continuationIndent(column: number, first: Line, above: Line, buffer: TextBuffer): string {
  if (column < first.column) {
    return first.indent.includes('\t') ? first.indent : first.indent.slice(first.column - column);
  }
  if (!above.isFixed && column > first.column && column >= above.column && above.column >= first.column) {
    const distance = column - above.column;
    const offset = above.start + distance;
    if (distance === 0 || isAlignedAt(offset, above, buffer)) {
      const growth = above.growths.reduce((sum, { end, by }) => (end <= offset ? sum + by : sum), 0);
      return above.indent + ' '.repeat(Math.max(0, distance + growth));
    }
  }
  return first.indent + ' '.repeat(column - first.column);
}

/** Under a line that ends with an open bracket the indentation hangs, and meets a token only by chance. */
function isAlignedAt(offset: number, above: Line, buffer: TextBuffer): boolean {
  const rest = buffer.slice(offset - 1, buffer.lineEnd(buffer.lineAt(above.start)));
  return TOKEN_START.test(rest) && !OPENER_AT_END.test(rest.trimEnd());
}
