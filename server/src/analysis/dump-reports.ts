/** Finds what `--mlir-timing`, `--mlir-pass-statistics` and `--dump-pass-pipeline` print among a compiler's IR. */
import type { TextBuffer } from '../text/text-buffer';

/** A report opens with a ruled title, with a JSON list of times, or with the size of the pipeline. */
const OPENING =
  /^\uFEFF?(?:===-+===(?:\r\n?|\n) +\.\.\. .* report \.\.\.|\[(?:\r\n?|\n)\{"(?:wall|user)": |Pass Manager with \d+ passes:)/;
/** Any line of an opening. */
const OPENING_LINE = /^\uFEFF?(?:===-+===$| +\.\.\. .* report \.\.\.|\[$|\{"(?:wall|user)": |Pass Manager with )/gm;
const LONGEST_OPENING = 256;

/** The first line of IR after a report. A pipeline's `builtin.module(` is none. */
export const IR_AFTER_REPORT = /^(?:module\b|"[\w.]+"\(|[a-z_]\w*\.[\w.]+ |[#!][\w.$-]+ = )/;

export const isReportAt = (buffer: TextBuffer, start: number): boolean =>
  OPENING.test(buffer.slice(start, start + LONGEST_OPENING));

/** Where the lines start that may be part of a report's opening. */
export function reportLinesIn(lines: string): number[] {
  const mayHold = ['===-', ' report ...', '[\n', '[\r', '{"', 'Pass Manager'].some((sign) => lines.includes(sign));
  return mayHold || lines.endsWith('[') ? Array.from(lines.matchAll(OPENING_LINE), ({ index }) => index) : [];
}
