/** Why each open lit test last failed, as diagnostics that keep in step with later edits. */
import type { Diagnostic } from '../../analysis/diagnostic';
import { runCommandsIn } from '../../lit/run-lines';
import type { Failure } from '../../project/lit/failures';
import type { TextDocumentContentChangeEvent } from '../wire/protocol';
import { movedBy } from './compiler-runs';
import type { Document } from './document';

const STALE_HINT = 'From the last run. Run the test to check again.';

export class TestFailures {
  private readonly failures = new WeakMap<Document, Diagnostic[]>();

  /** With `chunkLine`, only that line's chunk was run, and the failures of the others stay. */
  record(document: Document, failures: readonly Failure[], chunkLine: number | undefined): void {
    const { analysis } = document;
    const { buffer } = analysis;
    const lineOf = (line: number): number => Math.max(0, Math.min(line, buffer.lineCount - 1));
    const chunk = chunkLine === undefined ? undefined : analysis.chunkAt(buffer.lineStart(lineOf(chunkLine)));
    const runLines = new Set(runCommandsIn(buffer).map(({ start }) => buffer.lineAt(start)));
    const others = this.of(document).filter(
      ({ start }) => chunk && analysis.chunkAt(start) !== chunk && !runLines.has(buffer.lineAt(start)),
    );
    const fresh = failures.map(({ line, message }): Diagnostic => {
      const end = buffer.lineEnd(lineOf(line));
      const start = end - buffer.lineText(lineOf(line)).trimStart().length;
      return { start, end, code: 'test-failed', severity: 'error', message, hint: undefined, notes: [] };
    });
    this.failures.set(document, [...others, ...fresh]);
  }

  of(document: Document): Diagnostic[] {
    return this.failures.get(document) ?? [];
  }

  /** Call it before the text changes. */
  follow(document: Document, change: TextDocumentContentChangeEvent): void {
    const failures = this.of(document);
    if (failures.length === 0) return;
    const moved = 'range' in change && change.range ? failures.flatMap(movedBy(document, change)) : [];
    this.failures.set(
      document,
      moved.map((each) => ({ ...each, hint: STALE_HINT })),
    );
  }
}
