import { onFault } from '../ir/faults';
import { printable } from '../text/printable';

/** Readies a command that reports on many files: one's internal error, or a closed pipe, does not stop it. */
export function prepareTerminal(): void {
  onFault((message) => console.error(`mlir-gpu-lsp: ${message.split('\n').map(printable).join('\n')}`));
  // A reader such as `head` may leave early; the exit code still says what was found.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}
