/** The comments that set options for one file or line: `// mlir-gpu: llvm=15`. */

import type { Diagnostic, OffsetRange } from '../analysis/diagnostic';
import { DirectiveComments } from '../analysis/directive-comments';
import type { DiagnosticCode, HazardCode } from '../ir/diagnostic-codes';
import { PINNABLE_RELEASES } from '../releases/choice';
import { nearest } from '../text/nearest';
import type { TextBuffer } from '../text/text-buffer';
import { chipFault } from './chip-fault';
import { codeFault } from './codes';

const MARKER = 'mlir-gpu:';
/** A value may be a list, with spaces after its commas. */
const ENTRY = /(\w+)\s*=\s*((?:,\s+|\S)*)|\S+/g;
const COMMENTS = new DirectiveComments(MARKER, (text) =>
  [...text.slice(MARKER.length).matchAll(ENTRY)].map(
    ({ 0: { length }, 0: whole, 1: key = whole, 2: value = '', index }) => ({
      offset: MARKER.length + index,
      length,
      key,
      value,
      fault: faultOf(key, value),
    }),
  ),
);
/** Code, with its strings closed, and then the start of a comment. */
const OPENS_COMMENT = /^(?:[^"]|"(?:[^"\\]|\\.)*")*\/\/\s*$/;
const IS_ALONE = /^\s*\/\//;
const LONGEST_PREFIX = 2000;

/** For each key, what is wrong with a value. */
const KEYS = new Map<string, (value: string) => string | undefined>([
  [
    'llvm',
    (value) =>
      PINNABLE_RELEASES.some((release) => String(release) === value)
        ? undefined
        : `llvm does not take '${value}'; it takes ${PINNABLE_RELEASES.join(', ')}`,
  ],
  ['target', chipFault],
  ['ignore', (value) => (value ? codesIn(value).map(codeFault).find(Boolean) : 'ignore needs a code: ignore=CODE')],
]);

export interface Pragma extends OffsetRange {
  readonly line: number;
  /** The line that it is about: its own, or the next where the comment stands alone. */
  readonly subject: number;
  readonly key: string;
  readonly value: string;
  /** Why it is ignored. Of a list of codes, the known ones still count. */
  readonly fault: string | undefined;
}

export function pragmasIn(buffer: TextBuffer): Pragma[] {
  return COMMENTS.in(buffer).flatMap(({ start, line, value: entries }) => {
    const prefix = buffer.slice(Math.max(buffer.lineStart(line), start - LONGEST_PREFIX), start);
    if (!OPENS_COMMENT.test(prefix)) return [];
    const subject = IS_ALONE.test(prefix) ? line + 1 : line;
    return entries.map(({ offset, length, key, value, fault }) => ({
      start: start + offset,
      end: start + offset + length,
      line,
      subject,
      key,
      value,
      fault,
    }));
  });
}

/** The first valid one decides. */
export const findPragma = (pragmas: readonly Pragma[], key: string): Pragma | undefined =>
  pragmas.find((pragma) => pragma.key === key && !pragma.fault);

export function pragmaDiagnostics(pragmas: readonly Pragma[]): Diagnostic[] {
  return pragmas.flatMap(({ start, end, key, fault }) => {
    const code: DiagnosticCode = key === 'target' ? ('unknown-chip' as HazardCode) : 'invalid-pragma';
    return fault ? [{ start, end, code, severity: 'warning', message: fault, hint: undefined, notes: [] }] : [];
  });
}

/** Leaves out those that start on a line for which a comment ignores their code. */
export function withoutIgnored(
  diagnostics: Diagnostic[],
  pragmas: readonly Pragma[],
  buffer: TextBuffer,
): Diagnostic[] {
  const ignored = new Set(
    pragmas.flatMap(({ key, subject, value }) =>
      key === 'ignore' ? codesIn(value).map((code) => `${subject} ${code}`) : [],
    ),
  );
  if (ignored.size === 0) return diagnostics;
  return diagnostics.filter(({ start, code }) => !ignored.has(`${buffer.lineAt(start)} ${code}`));
}

const codesIn = (value: string): string[] => value.split(/,\s*/).filter(Boolean);

function faultOf(key: string, value: string): string | undefined {
  const check = KEYS.get(key);
  if (check) return check(value);
  const meant = nearest(key, KEYS.keys());
  return `unknown option '${key}'; ${meant ? `did you mean '${meant}'?` : `the options are ${[...KEYS.keys()].join(', ')}`}`;
}
