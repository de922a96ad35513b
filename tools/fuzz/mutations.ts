/** What the fuzzer does to a text besides the everyday edits of `randomEdit`. */
import { type Below, type Edit, randomEdit } from '../../test/support/edits';

const NUMBERS = '0 1 -1 2 3 64 1025 4294967296 9223372036854775807 -9223372036854775808 0x 0xFF 1.5 1e999 ?'.split(' ');
const TYPES = [
  ...'i0 i1 si8 f16 index none !other.type !undefined tuple<> complex<f32> !llvm.ptr !gpu.async.token'.split(' '),
  ...'memref<f32> memref<*xf32> memref<0x?xi8,3> tensor<*xf32> vector<f32> vector<[4]xf32> vector<2x2xi1>'.split(' '),
  '() -> ()',
];
const ATTRIBUTES = [
  ...'unit true "" [] [[]] {} @a::@b #other.attribute #undefined array<i32> array<i64:-1,9> -1 1.0 f32'.split(' '),
  'dense<> : tensor<0xi32>',
  'dense<1> : vector<2xi32>',
  'affine_map<() -> ()>',
];
const CHARACTERS = ['\r', '\uFEFF', '\0', '\\', 'é', '漢', '😀', '\uD83D', '\u2028', '`', '$', '#1', ':2', '::', '->'];
const NAMES = ['__proto__', 'constructor', 'toString', '0', '"a b"', '""'];
const LINES = [
  '// RUN: mlir-opt %s -split-input-file -verify-diagnostics',
  '// expected-error @+1 {{op}}',
  '// expected-note-re @above {{a{{.*}}}}',
  '// CHECK: %[[A:.*]] = [[A]]',
  '// -----// IR Dump After CSE (cse) //----- //',
  "// -----// IR Dump Before CSE (cse) ('func.func' operation: @f) //----- //",
  '// mlir-gpu: llvm=15',
  '// mlir-gpu: target=gfx1100',
  '// mlir-gpu: ignore',
  '{-# dialect_resources: { builtin: { blob: "0x04000000" } } #-}',
];

export const pickFrom = <T>(list: readonly T[], below: Below): T => list[below(list.length)];

/** A sample, at times beside another or with other line ends. One that is only a body gets a function around it. */
export function withSurroundings(sample: () => string, below: Below): string {
  const whole = (): string => {
    const text = sample();
    if (/\b(func|module)\b/.test(text) || below(5) === 0) return text;
    const parameters = [...freeValues(text)].map(([name, type]) => `${name}: ${type}`).join(', ');
    return below(2) === 0
      ? `func.func @f(${parameters}) {\n${text}\n  return\n}\n`
      : `gpu.module @m {\n gpu.func @k(${parameters}) kernel {\n${text}\n  gpu.return\n }\n}\n`;
  };
  const text = below(6) === 0 ? whole() + pickFrom(['\n', '\n// -----\n'], below) + whole() : whole();
  return below(10) === 0 ? text.replaceAll('\n', pickFrom(['\r\n', '\r'], below)) : text;
}

/** Spreads a text over several of the buffer's pieces, and a region over several runs of items. */
export function lengthened(text: string, below: Below): string {
  const lines = text.split('\n');
  const filler = Array.from({ length: 50 + below(100) }, (_, index) => `  %filler${index} = "other.op"() : () -> i1`);
  lines.splice(below(lines.length), 0, ...filler);
  lines.splice(below(lines.length), 0, `// ${'='.repeat(below(9000))}`);
  return lines.join('\n');
}

export function mutation(text: string, sample: () => string, below: Below): Edit {
  const pick = <T>(list: readonly T[]): T => pickFrom(list, below);
  const match = (pattern: RegExp, source = text): Edit => {
    const found = pick([...source.matchAll(pattern)]);
    return { start: found?.index ?? 0, end: found ? found.index + found[0].length : 0, text: found?.[0] ?? '' };
  };
  const replace = (pattern: RegExp, by: string): Edit => ({ ...match(pattern), text: by });
  const borrow = (pattern: RegExp): Edit => replace(pattern, match(pattern, sample()).text);
  const start = below(text.length + 1);
  if (below(5) < 2) return randomEdit(text, below);
  return pick([
    () => ({ start, end: text.length, text: '' }),
    () => ({ start, end: start + text.slice(start).search(/$/m), text: '' }),
    () => ({ start, end: start, text: pick(CHARACTERS) }),
    () => replace(/(?<![\w%])\d+|(?<=x)\d+/g, pick(NUMBERS)),
    () => replace(/\b(?:[if]\d+|index)\b|\b(?:memref|vector|tensor)<[^<>]*>/g, pick(TYPES)),
    () => replace(/(?<=\w = )(?:\[[^\]]*\]|[^,{}%\n]+)(?=[,}])/g, pick(ATTRIBUTES)),
    () => replace(/(?<=[%@^#!.])\w+/g, pick(NAMES)),
    () => replace(/(?<=\()[^()]*(?=\))|(?<=\[)[^[\]]*(?=\])|(?<=\{)[^{}]*(?=\})|(?<=<)[^<>]*(?=>)/g, ''),
    () => replace(/, [^,()[\]{}<>\n]+/g, ''),
    () => replace(/^/gm, `${pick(LINES)}\n`),
    () => replace(/^/gm, match(/.+\n?/g, sample()).text),
    () => borrow(/\b[a-z]+\.[\w.]+/g),
    () => borrow(/!?[\w.]+<[^<>]*>/g),
    () => genericForm(match(/(?<=^\s*|= )[a-z]+\.[\w.]+ .*[^{\s]$/gm), pick),
  ])();
}

/** Each value that is used and not defined, with the first type after its use. */
function freeValues(text: string): Map<string, string> {
  const uses = text.matchAll(/(%\w+)\b(?=(?:.*? : \(?(!?[\w.]+(?:<[^<>]*>)?))?)/g);
  const types = new Map(Array.from(uses, ([, name, type]): [string, string] => [name, type ?? 'index']).reverse());
  for (const [name] of text.matchAll(/%\w+(?= =|:)/g)) types.delete(name);
  return types;
}

/** The generic form gets past an op's own parser, so its verifier meets what that parser would never build. */
function genericForm(op: Edit, pick: <T>(list: readonly T[]) => T): Edit {
  const operands = (op.text.match(/%\w+/g) ?? []).slice(pick([0, 0, 1]));
  const types = op.text.match(/\b(?:[if]\d+|index)\b|\b(?:memref|vector|tensor)<[^<>]*>/g) ?? ['index'];
  const signature = `(${operands.map(() => pick(types)).join(', ')}) -> ${pick(['()', pick(types)])}`;
  return { ...op, text: `"${op.text.split(' ')[0]}"(${operands.join(', ')}) ${pick(['', '', '({}) '])}: ${signature}` };
}
