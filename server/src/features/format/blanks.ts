/** Rewrites the blanks between tokens, in text order, and remembers how that moved the current line. */
import type { OffsetRange } from '../../analysis/diagnostic';
import type { TextBuffer } from '../../text/text-buffer';

export interface BlankEdit extends OffsetRange {
  readonly text: string;
}

export interface Line {
  /** The offset and the old column of its first token. */
  readonly start: number;
  readonly column: number;
  /** Its new indentation. */
  readonly indent: string;
  /** It starts in text that stays as it is, so it does not move with its item and nothing lines up with it. */
  readonly isFixed?: boolean;
  /** By how much each gap in it grew, and the offset at which that gap ends. */
  readonly growths: { readonly end: number; readonly by: number }[];
}

/** What to make of the text between two tokens. */
export interface GapLayout {
  /** Where the tokens share a line. */
  inline(blanks: string): string;
  /** Where the first ends its line. By default nothing is kept. */
  trailing?(blanks: string): string;
  /** For a line that starts at `column`, with a comment or with the second token. */
  indent(column: number, isComment: boolean): string;
}

const LINE = /([ \t]*)([^\r\n]*)(\r\n?|\n|$)/y;
const LINE_BREAK = /[\r\n]/;
/** FileCheck can be told to match a directive's last blanks. */
const DIRECTIVE = /[A-Z][A-Z\d_-]+(?:\{LITERAL\})?:/;

export class Blanks {
  readonly edits: BlankEdit[] = [];
  line: Line = { start: 0, column: 0, indent: '', growths: [] };

  constructor(
    private readonly buffer: TextBuffer,
    /** Whole lines. Nothing outside them is edited. */
    private readonly range: OffsetRange,
    private readonly tabWidth: number,
  ) {}

  /** Lays out `gap`, which starts at `start`: after a token, or with `startsLine` at the start of a line. */
  layOut(gap: string, start: number, layout: GapLayout, startsLine = false): void {
    if (!startsLine && !LINE_BREAK.test(gap) && !gap.includes('//')) {
      const text = layout.inline(gap);
      if (text.length !== gap.length) this.line.growths.push({ end: start + gap.length, by: text.length - gap.length });
      this.replace(start, gap, text);
      return;
    }
    for (let at = 0, isFirst = !startsLine; ; isFirst = false) {
      LINE.lastIndex = at;
      const [whole, blanks, comment, lineBreak] = LINE.exec(gap) as RegExpExecArray;
      const offset = start + at;
      if (comment) {
        if (!isFirst) this.replace(offset, blanks, layout.indent(this.widthOf(blanks), true));
        this.trim(comment, offset + blanks.length);
      } else if (isFirst) this.replace(offset, blanks, layout.trailing?.(blanks) ?? '');
      else if (lineBreak) {
        // Without the blanks, a CR before them and an LF after them would be one line break.
        if (gap[at - 1] !== '\r' || lineBreak !== '\n') this.replace(offset, blanks, '');
      } else {
        const column = this.widthOf(blanks);
        this.line = { start: offset + blanks.length, column, indent: layout.indent(column, false), growths: [] };
        this.replace(offset, blanks, this.line.indent);
      }
      if (!lineBreak) return;
      at += whole.length;
    }
  }

  /** Goes on from `offset`, after text that stays as it is. */
  skipTo(offset: number): void {
    const start = this.buffer.lineStart(this.buffer.lineAt(offset));
    if (start <= this.line.start) return;
    const indent = this.indentAt(offset);
    this.line = { start: start + indent.length, column: this.widthOf(indent), indent, isFixed: true, growths: [] };
  }

  /** The old column of the token at `offset`, if it is the first of its line. */
  columnIfFirst(offset: number): number | undefined {
    const indent = this.indentAt(offset);
    return this.buffer.positionAt(offset).character === indent.length ? this.widthOf(indent) : undefined;
  }

  private indentAt(offset: number): string {
    const before = this.buffer.slice(this.buffer.lineStart(this.buffer.lineAt(offset)), offset);
    return /^[ \t]*/.exec(before)?.[0] ?? '';
  }

  private widthOf(blanks: string): number {
    let width = 0;
    for (const blank of blanks) width += blank === '\t' ? this.tabWidth : 1;
    return width;
  }

  private trim(comment: string, start: number): void {
    let end = comment.length;
    while (comment[end - 1] === ' ' || comment[end - 1] === '\t') end--;
    if (end < comment.length && !DIRECTIVE.test(comment)) this.replace(start + end, comment.slice(end), '');
  }

  private replace(start: number, old: string, text: string): void {
    if (old === text || start < this.range.start || start > this.range.end || /[^ \t]/.test(old)) return;
    let shared = 0;
    while (shared < old.length && old[shared] === text[shared]) shared++;
    this.edits.push({ start: start + shared, end: start + old.length, text: text.slice(shared) });
  }
}
