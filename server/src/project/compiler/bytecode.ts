/** MLIR bytecode as text, printed by the user's compiler. */

import { causeOf } from '../file-errors';
import { describeFailure } from './findings';
import { parseDiagnostics } from './output';
import { runCompiler } from './process';

export async function printBytecode(
  program: string,
  path: string,
  signal: AbortSignal,
): Promise<{ text: string } | { fault: string }> {
  const { readFile, stat } = require('node:fs/promises') as typeof import('node:fs/promises');
  let input: Uint8Array;
  try {
    if (!(await stat(path)).isFile()) return { fault: 'it is not a regular file' };
    input = await readFile(path, { signal });
  } catch (error) {
    return { fault: causeOf(error) };
  }
  const args = ['--allow-unregistered-dialect'];
  const outcome = await runCompiler({ program, args, input, keepsOutput: true, signal });
  if (outcome.hasSucceeded) return { text: outcome.stdout };
  const error = outcome.fault ? undefined : parseDiagnostics(outcome.stderr).find(({ kind }) => kind === 'error');
  return { fault: error ? `${program} says: ${error.message}` : describeFailure(program, outcome) };
}
