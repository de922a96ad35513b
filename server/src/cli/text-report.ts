/** `--format text`: diagnostics as a compiler prints them. `styleText` colours them only on a terminal. */
import { styleText } from 'node:util';
import stringWidth from 'string-width';
import type { Diagnostic, OffsetRange } from '../analysis/diagnostic';
import { NEWEST_RELEASE } from '../releases/choice';
import { printable } from '../text/printable';
import type { TextBuffer } from '../text/text-buffer';
import type { CheckedFile, Report, Summary } from './report';

const COLOURS = { error: 'red', warning: 'magenta', information: 'blue', hint: 'blue', note: 'cyan' } as const;
/** How much of a long line is shown to each side of a diagnostic's start, in UTF-16 units. */
const CONTEXT = 160;
const ELLIPSIS = '...';
const INDENT = '  ';

export function textReport(): Report {
  return {
    file: (file): string =>
      releaseNote(file) + file.diagnostics.map((diagnostic) => describe(file, diagnostic)).join(''),
    end: summarize,
  };
}

function releaseNote({ path, release: { release, isPinned, reason }, isSequel }: CheckedFile): string {
  if (isSequel || (release === NEWEST_RELEASE && !isPinned)) return '';
  return `${style('bold', `${printable(path)}:`)} ${style(COLOURS.note, 'note:')} read as LLVM ${release}, ${printable(reason)}\n`;
}

function describe(file: CheckedFile, diagnostic: Diagnostic): string {
  const { severity, message, code, hint, notes } = diagnostic;
  const lines = [
    `${heading(file, diagnostic, severity)} ${style('bold', printable(message))} ${style('dim', `[${code}]`)}`,
    ...(code === 'not-text' ? [] : excerpt(file.buffer, diagnostic)),
    ...(hint?.split('\n') ?? []).map((line) => `${INDENT}${style('cyan', 'help:')} ${printable(line)}`),
    ...notes.flatMap((note) => [
      `${heading(file, note, 'note')} ${printable(note.message)}`,
      ...excerpt(file.buffer, note),
    ]),
  ];
  return `${lines.join('\n')}\n\n`;
}

function heading({ path, buffer }: CheckedFile, { start }: OffsetRange, kind: keyof typeof COLOURS): string {
  const { line, character } = buffer.positionAt(start);
  return `${style('bold', `${printable(path)}:${line + 1}:${character + 1}:`)} ${style(COLOURS[kind], `${kind}:`)}`;
}

/** The line on which a range starts, and a caret under it. */
function excerpt(buffer: TextBuffer, range: OffsetRange): string[] {
  const { line } = buffer.positionAt(range.start);
  const [lineStart, lineEnd] = [buffer.lineStart(line), buffer.lineEnd(line)];
  const start = Math.min(range.start, lineEnd);
  const [from, to] = [Math.max(lineStart, start - CONTEXT), Math.min(lineEnd, start + CONTEXT)];
  const before = (from > lineStart ? ELLIPSIS : '') + printable(buffer.slice(from, start));
  const after = printable(buffer.slice(start, to));
  // Tabs stay, so that the caret lines up whatever their width.
  const padding = before.replace(/[^\t]+/g, (run) => ' '.repeat(stringWidth(run)));
  const caret = '^'.padEnd(stringWidth(after.slice(0, range.end - start)), '~');
  return [INDENT + before + after + (to < lineEnd ? ELLIPSIS : ''), INDENT + padding + style('green', caret)];
}

export function summarize({ files, errors, warnings }: Summary): string {
  if (files === 0) return '';
  const found = [errors > 0 ? counted(errors, 'error') : 'no errors'];
  if (warnings > 0) found.push(counted(warnings, 'warning'));
  return `Checked ${counted(files, 'file')}: ${found.join(', ')}.\n`;
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function style(format: Parameters<typeof styleText>[0], text: string): string {
  return styleText(format, text, { stream: process.stdout });
}
