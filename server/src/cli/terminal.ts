import { onFault } from '../ir/faults';
import { causeOf } from '../project/file-errors';
import { printable } from '../text/printable';
import { ExitCode } from './exit-code';
import { clearProgress } from './progress';

/** Readies a command that reports on many files: one's internal error, or a closed pipe, does not stop it. */
export function prepareTerminal(): void {
  onFault(logFault);
  // A reader such as `head` may leave early; the exit code still says what was found.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    complain(`cannot write the output: ${causeOf(error)}`);
    process.exit(ExitCode.failure);
  });
}

export function logFault(message: string): void {
  clearProgress();
  console.error(`mlir-gpu-lsp: ${message.split('\n').map(inert).join('\n')}`);
}

export function print(output: string | Buffer): void {
  if (output.length === 0) return;
  clearProgress();
  process.stdout.write(output);
}

/** JSON escapes only the first 32 of the characters that act on a terminal. */
export const jsonText = (value: object): string =>
  `${JSON.stringify(value, undefined, 2).replace(/[\x7f-\x9f\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, unicodeEscape)}\n`;

/** One line on standard error. */
export function complain(message: string): void {
  clearProgress();
  console.error(`mlir-gpu-lsp: ${inert(message)}`);
}

/** GitHub's runner takes `##[` anywhere in a line of either stream as the start of a command. */
const inert = (text: string): string => printable(text).replaceAll('##[', '## [');

const unicodeEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
