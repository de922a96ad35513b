/** Finds the lines that speak to a tool, such as `// RUN: ...`. After an edit only the changed piece is read again. */
import type { Piece, TextBuffer } from '../text/text-buffer';
import type { OffsetRange } from './diagnostic';

/** The range runs from the marker to the end of its line, without trailing space. */
export interface DirectiveComment<T> extends OffsetRange {
  readonly line: number;
  readonly value: T;
}

export class DirectiveComments<T> {
  /** Places count from the piece, whose text never changes. */
  private readonly known = new WeakMap<Piece, DirectiveComment<T>[]>();

  /** `read` gets a line from its first `marker` on, and gives undefined where that is no directive. */
  constructor(
    private readonly marker: string,
    private readonly read: (text: string) => T | undefined,
  ) {}

  /** In text order. */
  in(buffer: TextBuffer): DirectiveComment<T>[] {
    const comments: DirectiveComment<T>[] = [];
    for (const piece of buffer.allPieces) {
      for (const { start, end, line, value } of this.known.get(piece) ?? this.scan(piece))
        comments.push({ start: piece.start + start, end: piece.start + end, line: piece.firstLine + line, value });
    }
    return comments;
  }

  private scan(piece: Piece): DirectiveComment<T>[] {
    const { text } = piece;
    const found: DirectiveComment<T>[] = [];
    let line = 0;
    for (let start = text.indexOf(this.marker); start >= 0; ) {
      const { lineStarts } = piece;
      while (lineStarts[line + 1] <= start) line++;
      const next = lineStarts[line + 1] ?? text.length;
      const written = text.slice(start, next).trimEnd();
      const value = this.read(written);
      if (value !== undefined) found.push({ start, end: start + written.length, line, value });
      start = text.indexOf(this.marker, next);
    }
    this.known.set(piece, found);
    return found;
  }
}
