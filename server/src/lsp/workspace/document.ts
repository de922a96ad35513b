import { isDeepStrictEqual } from 'node:util';
import type { Position, Range, TextDocument, TextDocumentContentChangeEvent } from 'vscode-languageserver-textdocument';
import type { OffsetRange } from '../../analysis/diagnostic';
import { Analysis } from '../../document/analysis';
import type { Environment } from '../../document/environment';
import { reportFault } from '../../ir/faults';

/** An open document. Its only text is the analysis's buffer: the library's own class copies the whole at each edit. */
export class Document implements TextDocument {
  analysis: Analysis;

  constructor(
    readonly uri: string,
    readonly languageId: string,
    public version: number,
    text: string,
    environment: Environment,
  ) {
    this.analysis = new Analysis(text, environment);
  }

  get lineCount(): number {
    return this.analysis.buffer.lineCount;
  }

  update(changes: readonly TextDocumentContentChangeEvent[], version: number): this {
    for (const change of changes) {
      if ('range' in change && change.range) this.edit(change.range, change.text);
      else this.restart(change.text);
    }
    this.version = version;
    return this;
  }

  /** True if the environment is another, which leaves diagnostics to publish again. */
  configure(environment: Environment): boolean {
    const old = this.analysis.environment;
    if (isDeepStrictEqual(environment, old)) return false;
    if (isDeepStrictEqual({ ...environment, severities: old.severities }, old)) this.analysis.environment = environment;
    else this.restart(this.getText(), environment);
    return true;
  }

  /** Drops all that is known of the text. */
  restart(text = this.getText(), environment = this.analysis.environment): void {
    this.analysis = new Analysis(text, environment);
  }

  getText(range?: Range): string {
    return range ? this.analysis.buffer.slice(...this.offsetsOf(range)) : this.analysis.buffer.slice();
  }

  positionAt(offset: number): Position {
    return this.analysis.buffer.positionAt(offset);
  }

  offsetAt(position: Position): number {
    return this.analysis.buffer.offsetAt(position);
  }

  rangeOf({ start, end }: OffsetRange): Range {
    return { start: this.positionAt(start), end: this.positionAt(end) };
  }

  locationOf(range: OffsetRange): { uri: string; range: Range } {
    return { uri: this.uri, range: this.rangeOf(range) };
  }

  getLineRange(line: number): Range {
    if (line < 0) return this.rangeOf({ start: 0, end: 0 });
    const { buffer } = this.analysis;
    const existing = Math.min(line, this.lineCount - 1);
    return this.rangeOf({ start: buffer.lineStart(existing), end: buffer.lineEnd(existing) });
  }

  getEOLCharacters(line: number): string {
    const { buffer } = this.analysis;
    return line < 0 ? '' : buffer.slice(buffer.lineEnd(line), buffer.lineStart(line + 1));
  }

  private edit(range: Range, text: string): void {
    try {
      this.analysis.edit(...this.offsetsOf(range), text);
    } catch (error) {
      // The buffer changes before the tree does, so the text is still the client's.
      reportFault(`in an edit of ${this.uri}`, error);
      this.restart();
    }
  }

  /** In order, also where the range is backwards. */
  offsetsOf(range: Range): [start: number, end: number] {
    const [start, end] = [this.offsetAt(range.start), this.offsetAt(range.end)];
    return start <= end ? [start, end] : [end, start];
  }
}
