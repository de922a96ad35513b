/** Tells a file that is not UTF-8 text by how it starts. Editors send such files too, decoded as UTF-8 or Latin-1. */

/** The verdict depends on this many UTF-16 units alone. */
export const SNIFFED_LENGTH = 1024;

export interface Binary {
  /** To follow "the file is". */
  readonly kind: string;
  readonly advice: string;
}

const SAVE_AS_UTF8 = 'Save it as UTF-8.';
const TEXT_ONLY = 'Only MLIR in its text form is read.';
/** No MLIR starts like any of these. A byte above 127 arrives as itself or as U+FFFD. */
const SIGNATURES: readonly (readonly [start: RegExp, kind: string, advice: string])[] = [
  [/^ML[\xef\ufffd]R/, 'MLIR bytecode', "Print it as text with 'mlir-opt FILE -o text.mlir'."],
  [/^BC[\xc0\ufffd]/, 'LLVM bitcode', TEXT_ONLY],
  [/^\x7fELF/, 'an ELF binary', TEXT_ONLY],
  [/^(?:(?!\s)\p{Cc}[\x8b\ufffd]|PK)(?!\s)\p{Cc}/u, 'a compressed archive', 'Unpack it first.'],
  [
    /^(?:[\xfe\xff\ufffd]{2}\0\0[^\0]|\0\0[\xfe\xff\ufffd]{2}|(?:\0{3}[ -~]){2}|(?:[ -~]\0{3}){2})/,
    'UTF-32',
    SAVE_AS_UTF8,
  ],
  [/^(?:[\xfe\xff\ufffd]{2}(?:\0[^\0]|[^\0]\0|$)|(?:\0[\s!-~]){3}|(?:[\s!-~]\0){3})/, 'UTF-16', SAVE_AS_UTF8],
];
/** MLIR takes any byte in these. */
const STRING_OR_COMMENT = /"(?:[^"\\\r\n]|\\.)*"?|\/\/[^\r\n]*/g;
/** Not white space, not a NUL (which MLIR skips), and not the escapes and backspaces of a terminal's log. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is sought
const STRAY_CONTROL = /[\x01-\x07\x0e-\x1a\x1c-\x1f]/g;
/** Fewer are slips in a text, each with its own error. */
const FEWEST_STRAY_CONTROLS = 4;

/** Undefined for text. */
export function binaryOf(text: string): Binary | undefined {
  const opening = text.slice(0, SNIFFED_LENGTH);
  const signature = SIGNATURES.find(([start]) => start.test(opening));
  if (signature) return { kind: signature[1], advice: signature[2] };
  if (opening.search(STRAY_CONTROL) < 0) return undefined;
  const strays = opening.replace(STRING_OR_COMMENT, '').match(STRAY_CONTROL)?.length ?? 0;
  return strays >= FEWEST_STRAY_CONTROLS ? { kind: 'binary data', advice: TEXT_ONLY } : undefined;
}
