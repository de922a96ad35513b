/** `--format json`. The format is public (docs/usage.md): fields may be added, and any other change raises its version. */

import type { OffsetRange } from '../analysis/diagnostic';
import type { TextBuffer } from '../text/text-buffer';
import { type CheckedFile, type Place, placeOf, type Report } from './report';
import { jsonText } from './terminal';

const FORMAT_VERSION = 1;

interface DescribedFile {
  readonly path: string;
  readonly llvm: number;
  readonly release: object;
  readonly diagnostics: object[];
}

export function jsonReport(): Report {
  const files: DescribedFile[] = [];
  return {
    file(file): string {
      const described = describe(file);
      const earlier = file.isSequel ? files.find(({ path }) => path === file.path) : undefined;
      if (earlier) earlier.diagnostics.push(...described.diagnostics);
      else files.push(described);
      return '';
    },
    end: (summary, failures): string => jsonText({ version: FORMAT_VERSION, files, failures, summary }),
  };
}

function describe({ path, release, buffer, diagnostics }: CheckedFile): DescribedFile {
  return {
    path,
    llvm: release.release,
    release: { pinned: release.isPinned, reason: release.reason },
    diagnostics: diagnostics.map((diagnostic) => ({
      severity: diagnostic.severity,
      code: diagnostic.code,
      message: diagnostic.message,
      hint: diagnostic.hint ?? null,
      range: rangeOf(buffer, diagnostic),
      notes: diagnostic.notes.map((note) => ({ message: note.message, range: rangeOf(buffer, note) })),
    })),
  };
}

function rangeOf(buffer: TextBuffer, { start, end }: OffsetRange): { start: Place; end: Place } {
  return { start: placeOf(buffer, start), end: placeOf(buffer, end) };
}
