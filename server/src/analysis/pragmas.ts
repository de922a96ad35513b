/** The comments that set options for one file: `// mlir-gpu: llvm=15`. */
import { nearest } from '../text/nearest';
import type { TextBuffer } from '../text/text-buffer';
import type { Diagnostic, OffsetRange } from './diagnostic';
import { DirectiveComments } from './directive-comments';
import { PINNABLE_RELEASES } from './release/choice';

const MARKER = 'mlir-gpu:';
const COMMENTS = new DirectiveComments(MARKER, (text) => [
  ...text.slice(MARKER.length).matchAll(/(\w+)\s*=\s*(\S*)|\S+/g),
]);
/** Code, with its strings closed, and then the start of a comment. */
const OPENS_COMMENT = /^(?:[^"]|"(?:[^"\\]|\\.)*")*\/\/\s*$/;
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
  ['target', () => undefined],
]);

export interface Pragma extends OffsetRange {
  readonly line: number;
  readonly key: string;
  readonly value: string;
  /** Why it is ignored. */
  readonly fault: string | undefined;
}

export function pragmasIn(buffer: TextBuffer): Pragma[] {
  return COMMENTS.in(buffer).flatMap(({ start, line, value: entries }) => {
    if (!OPENS_COMMENT.test(buffer.slice(Math.max(buffer.lineStart(line), start - LONGEST_PREFIX), start))) return [];
    return entries.map(({ 0: text, 1: key = text, 2: value = '', index }) => {
      const from = start + MARKER.length + index;
      return { start: from, end: from + text.length, line, key, value, fault: faultOf(key, value) };
    });
  });
}

/** The first valid one decides. */
export const findPragma = (pragmas: readonly Pragma[], key: string): Pragma | undefined =>
  pragmas.find((pragma) => pragma.key === key && !pragma.fault);

export function pragmaDiagnostics(pragmas: readonly Pragma[]): Diagnostic[] {
  return pragmas.flatMap(({ start, end, fault }) =>
    fault
      ? [{ start, end, code: 'invalid-pragma', severity: 'warning', message: fault, hint: undefined, notes: [] }]
      : [],
  );
}

function faultOf(key: string, value: string): string | undefined {
  const check = KEYS.get(key);
  if (check) return check(value);
  const meant = nearest(key, KEYS.keys());
  return `unknown option '${key}'; ${meant ? `did you mean '${meant}'?` : `the options are ${[...KEYS.keys()].join(', ')}`}`;
}
