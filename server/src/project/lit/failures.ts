/** Reads why a test failed from what its programs printed. */
import { shorten } from '../../text/printable';
import { lastWords } from '../compiler/output';

export interface Failure {
  /** From 0. */
  readonly line: number;
  readonly message: string;
}

const MOST_FAILURES = 100;
const LONGEST_LINE = 400;
const MOST_FRAMES = 8;
const ERROR = /^(?:within split at (.*?):(\d+) offset |(.*?)):(\d+):\d+: error: (.*)/;
/** FileCheck's notes about its input, the most telling first, and what we call the line that each quotes. */
const OUTPUT_NOTES: readonly [RegExp, string][] = [
  [/: note: possible intended match here$/, 'Nearest output'],
  [/: note: (?:found here|'\w+' match was here|match discarded.*)$/, 'Found in the output'],
  [/: note: scanning from here$/, 'Searched from the output'],
];
const FRAME = /^\s*#?\d+\s.*?0x[\da-f]+\s*(.*)/i;
/** The frames that report a crash stand above the one that caused it. */
const REPORTING_FRAME =
  /PrintStackTrace|SignalHandler|__restore_rt|_sigtramp|pthread_kill|\b(?:raise|gsignal|abort)\b|__assert|report_fatal_error|llvm_unreachable|libc\.so/;

/** The errors that FileCheck or a compiler placed in the file at `path`. */
export function failuresIn(log: string, path: string): Failure[] {
  const lines = log.split(/\r?\n/);
  const errors = lines.flatMap((line, index) => (line.includes(': error: ') && ERROR.test(line) ? [index] : []));
  return errors.slice(0, MOST_FAILURES).flatMap((index, at) => {
    const [, splitFile, chunkLine = '1', file, line, text] = ERROR.exec(lines[index]) ?? [];
    if ((splitFile ?? file) !== path) return [];
    const message = [text, ...outputLineIn(lines.slice(index, errors[at + 1]))];
    return {
      line: Math.max(0, Number(chunkLine) + Number(line) - 2),
      message: message.map((each) => shorten(each, LONGEST_LINE)).join('\n'),
    };
  });
}

function outputLineIn(lines: readonly string[]): string[] {
  for (const [note, name] of OUTPUT_NOTES) {
    const index = lines.findIndex((line) => note.test(line));
    if (index >= 0) return [`${name}: ${lines[index + 1]?.trim() ?? ''}`];
  }
  return [];
}

/** A failed assertion or other last words, and then the top of the stack. */
export function causeIn(log: string): string[] {
  const lines = log.split(/\r?\n/);
  const dump = lines.findIndex((line) => line.startsWith('Stack dump'));
  const frames = dump < 0 ? [] : lines.slice(dump).flatMap((line) => FRAME.exec(line)?.[1] ?? []);
  const lastReporting = frames
    .slice(0, 2 * MOST_FRAMES)
    // The C library is also at the bottom of the stack, under `main`.
    .filter((_, index, all) => !all.slice(0, index + 1).some((frame) => /\bmain\b|MlirOptMain/.test(frame)))
    .map((frame) => REPORTING_FRAME.test(frame))
    .lastIndexOf(true);
  const top = frames.slice(lastReporting + 1 < frames.length ? lastReporting + 1 : 0).slice(0, MOST_FRAMES);
  const cause = lastWords(log) ?? lines.find((line) => /error: |^UNREACHABLE/.test(line));
  return [...(cause ? [cause] : []), ...top.map((frame) => `  at ${frame}`)].map((line) => shorten(line, LONGEST_LINE));
}
