/** A lit test as it stood when the user asked to run it. Later edits leave it alone. */
import { DirectiveComments } from '../../analysis/directive-comments';
import type { Analysis } from '../../document/analysis';
import { type RunCommand, runCommandsIn } from '../../lit/run-lines';

export interface LitTest {
  /** Undefined for a document that is no file. */
  readonly path: string | undefined;
  /** What `%s` holds. Each line keeps its number, and those outside the chosen chunk are empty. */
  readonly text: string;
  readonly wholeText: string;
  readonly isOneChunk: boolean;
  readonly commands: readonly RunCommand[];
  /** The line on which each command starts. */
  readonly commandLines: readonly number[];
  /** A line such as `REQUIRES: asserts`, which only the project's lit configuration can judge. */
  readonly condition: string | undefined;
}

const CONDITIONS = ['REQUIRES:', 'UNSUPPORTED:', 'XFAIL:'].map(
  (marker) => new DirectiveComments(marker, (text) => text),
);

/** With `line`, only the chunk that holds it. The analysis must be up to date. */
export function litTestOf({ buffer, chunks }: Analysis, path: string | undefined, line?: number): LitTest {
  const commands = runCommandsIn(buffer);
  const condition = CONDITIONS.flatMap((lines) => lines.in(buffer))[0]?.value;
  const commandLines = commands.map(({ start }) => buffer.lineAt(start));
  const test = { path, commands, commandLines, condition, wholeText: buffer.slice() };
  if (line === undefined || chunks.length < 2 || !runsByChunk(commands))
    return { ...test, text: test.wholeText, isOneChunk: false };
  const offset = buffer.lineStart(Math.max(0, Math.min(line, buffer.lineCount - 1)));
  const { start, end } = chunks.find((chunk) => offset < chunk.end) ?? chunks[chunks.length - 1];
  // The separator goes too: an empty chunk before it would print an empty module.
  const own = start === 0 ? buffer.slice(start, end) : buffer.slice(start, end).replace(/^[ \t]*\/\/.*/, '');
  return { ...test, text: '\n'.repeat(buffer.lineAt(start)) + own, isOneChunk: true };
}

/** Whether a chunk can be run without the others. The parts that `split-file` cuts cannot. */
export function runsByChunk(commands: readonly RunCommand[]): boolean {
  const words = commands.flatMap((command) => command.words.map(({ text }) => text));
  return words.some((word) => /^--?split[-_]input[-_]file/.test(word)) && !words.includes('split-file');
}
