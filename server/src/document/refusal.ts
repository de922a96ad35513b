/** The texts that are not read at all, and get one diagnostic in place of a flood. */

import type { Diagnostic } from '../analysis/diagnostic';
import { excessOf } from '../analysis/size-limits';
import { binaryOf, SNIFFED_LENGTH } from '../text/binary';
import type { TextBuffer } from '../text/text-buffer';

export function refusalOf(buffer: TextBuffer): Diagnostic | undefined {
  const binary = binaryOf(buffer.slice(0, SNIFFED_LENGTH));
  if (!binary) return excessOf(buffer);
  const message = `the file is ${binary.kind}, not UTF-8 text`;
  return { start: 0, end: 1, code: 'not-text', severity: 'error', message, hint: binary.advice, notes: [] };
}
