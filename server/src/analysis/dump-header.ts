/** Reads the line that `--mlir-print-ir-after-all` and its kin put before each dump. */
import type { DumpHeader } from '../ir/chunk';
import type { TextBuffer } from '../text/text-buffer';

const LONGEST_HEADER = 4096;
const OPENING = /^\s*\/\/ (?:-----\/\/|\*\*\*) IR Dump (Before|After) (.*)/;
const CLOSING = / (?:\/\/-----|\*\*\*).*/;
const TARGET = / \('([^']*)' operation(?:: @(.*))?\)$/;
/** `CSE (cse)`, or `CSE: cse{options}`. */
const ARGUMENT = / \(([\w.-]*)\)$|: ([\w.-]+)(?:\{.*)?$/;
const FAILED = / Failed$/;

/** The header on the line that starts at `start`, if it is one. */
export function dumpHeaderAt(buffer: TextBuffer, start: number): DumpHeader | undefined {
  const [line] = buffer.slice(start, start + LONGEST_HEADER).split(/[\r\n]/, 1);
  const opening = OPENING.exec(line);
  if (!opening) return undefined;
  const title = opening[2].replace(CLOSING, '').trim();
  const target = TARGET.exec(title);
  const pass = title.slice(0, target?.index);
  const argument = ARGUMENT.exec(pass);
  const name = pass.slice(0, argument?.index);
  return {
    name: name.replace(FAILED, ''),
    argument: argument?.[1] || argument?.[2],
    when: opening[1] === 'Before' ? 'before' : 'after',
    hasFailed: FAILED.test(name),
    target: target ? { name: target[1], symbol: target[2] } : undefined,
  };
}
