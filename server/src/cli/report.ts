import type { Diagnostic } from '../analysis/diagnostic';
import type { ReleaseChoice } from '../analysis/release/choice';
import type { TextBuffer } from '../text/text-buffer';
import type { Failure } from './inputs';

export interface CheckedFile {
  readonly path: string;
  readonly release: ReleaseChoice;
  readonly buffer: TextBuffer;
  readonly diagnostics: readonly Diagnostic[];
}

export interface Summary {
  files: number;
  errors: number;
  warnings: number;
}

/** One output format of `check`. Each method gives the text to write to standard output. */
export interface Report {
  file(file: CheckedFile): string;
  end(summary: Summary, failures: readonly Failure[]): string;
}
