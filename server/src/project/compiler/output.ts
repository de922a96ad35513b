/** Reads the diagnostics that an MLIR tool prints. */

export interface Printed {
  readonly kind: string;
  message: string;
  /** As printed, or empty. */
  readonly location: string;
  /** In the text that the tool was given: lines and bytes, from 0. */
  readonly place: { readonly line: number; readonly byte: number } | undefined;
  readonly notes: Printed[];
}

const HEADING = /^(?:(.{1,1000}?): )??(error|warning|remark|note): (.*)$/s;
/** Before LLVM 22, lines count from the chunk's separator. */
const INPUT_LOCATION = /^(?:<stdin>|within split at <stdin>:(\d+) offset ):(\d+):(\d+)$/;
const CARET = /^\s*\^[~\s]*$/;
const NOT_ASCII = /\P{ASCII}/u;
const CRASH_REPORT = /^(?:PLEASE submit|Stack dump|LLVM ERROR)|: Assertion /;
/** A note that repeats the op, often over many lines. */
const OP_DUMP = 'see current operation';

export function parseDiagnostics(stderr: string): Printed[] {
  const diagnostics: Printed[] = [];
  const lines = stderr.split(/\r?\n/);
  let last: Printed | undefined;
  for (const [index, line] of lines.entries()) {
    // A quoted line of the source may look like anything.
    if (line === '' || CARET.test(lines[index + 1] ?? '')) continue;
    if (CARET.test(line)) {
      last = undefined;
      continue;
    }
    if (CRASH_REPORT.test(line)) break;
    const heading = HEADING.exec(line);
    // A line that is not ASCII is quoted without a caret.
    if (last?.place && NOT_ASCII.test(line) && !placeOf(heading?.[1] ?? '')) last = undefined;
    else if (heading) {
      const [, location = '', kind, message] = heading;
      last = { kind, message: message.trimEnd(), location, place: placeOf(location), notes: [] };
      if (kind !== 'note') diagnostics.push(last);
      else if (!message.startsWith(OP_DUMP)) diagnostics.at(-1)?.notes.push(last);
    } else if (last) last.message += `\n${line}`;
  }
  return diagnostics;
}

/** The line that best says why a tool failed without a diagnostic. */
export function lastWords(stderr: string): string | undefined {
  const lines = stderr.split(/\r?\n/).filter((line) => line.trim() !== '');
  const cause = lines.find((line) => /^LLVM ERROR|: Assertion /.test(line));
  return cause ?? (lines.some((line) => CRASH_REPORT.test(line) || HEADING.test(line)) ? undefined : lines[0]);
}

function placeOf(location: string): Printed['place'] {
  const match = INPUT_LOCATION.exec(location);
  if (!match) return undefined;
  const [, chunkLine = '1', line, column] = match;
  return { line: Math.max(0, Number(chunkLine) + Number(line) - 2), byte: Math.max(0, Number(column) - 1) };
}
