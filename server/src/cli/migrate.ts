/** The `migrate` command: carries files to a newer LLVM release. */
import { createTwoFilesPatch } from 'diff';
import { migrateDocument } from '../features/migration/engine';
import { causeOf } from '../project/file-errors';
import { printable } from '../text/printable';
import type { MigrateCommand } from './command-line';
import { ExitCode } from './exit-code';
import { analysisToRewrite } from './format';
import { readInputs } from './inputs';
import { replaceFile } from './replace-file';
import { complain, prepareTerminal, print } from './terminal';

export async function migrate({ paths, settings, to, action }: MigrateCommand): Promise<ExitCode> {
  prepareTerminal();
  let hasFailed = false;
  let isUnfinished = false;
  for await (const input of readInputs(paths)) {
    const isFilter = 'text' in input && input.isStandardInput && action === 'write';
    try {
      if (!('text' in input)) throw new Error(input.message);
      const { text, left } = migrateDocument(analysisToRewrite(input, settings), to);
      const path = printable(input.path);
      const old = input.bytes.toString();
      if (isFilter) print(text);
      else if (text !== old && action === 'write') await replaceFile(input.path, Buffer.from(text), input.bytes);
      else if (text !== old) {
        print(
          action === 'check'
            ? `${path}\n`
            : createTwoFilesPatch(path, path, old, text, undefined, undefined, { context: 3 }),
        );
        isUnfinished ||= action === 'check';
      }
      for (const { line, oldLine, reason } of left)
        console.error(`${path}:${action === 'write' ? line : oldLine}: left: ${printable(reason)}`);
      isUnfinished ||= left.length > 0;
    } catch (error) {
      complain(`cannot migrate ${input.path}: ${causeOf(error)}`);
      hasFailed = true;
      // An editor puts a filter's output in place of its input.
      if (isFilter) print(input.bytes);
    }
  }
  if (hasFailed) return ExitCode.failure;
  return isUnfinished ? ExitCode.errorsFound : ExitCode.clean;
}
