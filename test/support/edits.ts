/** Random edits of the kinds that people make. */
import type { OffsetRange } from '../../server/src/analysis/diagnostic';

export type Edit = OffsetRange & { readonly text: string };
/** Gives a random whole number under `bound`. */
export type Below = (bound: number) => number;

const SNIPPETS = [
  ...'{}()<>[]"%@#!^:,=-x0 \n\t/',
  ' {',
  '\r\n',
  '// ',
  '// -----\n',
  '\n// -----\n',
  '^bb1:\n',
  'cf.br ^bb1\n',
  'other.op %c0 {\n',
  '}\n',
  ' loc(#place)',
  '#place = loc(unknown)\n',
  '%c0 = arith.constant 0 : index\n',
  'f32',
  'index',
];

export function randomEdit(text: string, below: Below): Edit {
  const pick = <T>(list: T[]) => list[below(list.length)];
  const span = (pattern: RegExp) => {
    const match = pick([...text.matchAll(pattern)]);
    return match ? { start: match.index, end: match.index + match[0].length } : { start: 0, end: 0 };
  };
  const copy = ({ start, end }: OffsetRange) => text.slice(start, end);
  const token = () => span(/[%@#!^]?[\w.]+|\S/g);
  const line = () => span(/.*\n/g);
  const stretch = () => {
    const start = below(text.length + 1);
    return { start, end: Math.min(text.length, start + below(200)) };
  };
  const before = ({ start }: OffsetRange) => ({ start, end: start });
  const character = (start: number) => ({ start, end: Math.min(text.length, start + 1) });
  const name = pick([/%\w+/g, /@\w+/g, /\^\w+/g, /[#!]\w+/g, /\b(?:[if]\d+|index)\b/g]);
  return pick([
    () => ({ ...before(stretch()), text: pick(SNIPPETS) }),
    () => ({ ...before(token()), text: pick(SNIPPETS) }),
    () => ({ ...before(line()), text: pick(SNIPPETS) }),
    () => ({ ...character(below(text.length + 1)), text: '' }),
    () => ({ ...token(), text: pick(['', copy(token())]) }),
    () => ({ ...span(name), text: copy(span(name)) }),
    () => ({ ...span(name), text: copy(span(name)) }),
    () => ({ ...span(/[{}]/g), text: '' }),
    () => ({ ...line(), text: '' }),
    () => ({ ...before(line()), text: copy(line()) }),
    () => ({ ...stretch(), text: pick(['', copy(stretch())]) }),
  ])();
}

export const applyEdit = (text: string, edit: Edit): string =>
  text.slice(0, edit.start) + edit.text + text.slice(edit.end);

export const undoOf = (text: string, edit: Edit): Edit => ({
  start: edit.start,
  end: edit.start + edit.text.length,
  text: text.slice(edit.start, edit.end),
});

/** Mulberry32. */
export function seeded(seed: number): Below {
  let state = seed;
  return (bound) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * bound);
  };
}

/** Random edits, each with the text that it leaves. About half undo an earlier one, so the text stays near valid. */
export function* editsAndUndos(original: string, below: Below, count: number): Generator<[Edit, string]> {
  let text = original;
  const undos: Edit[] = [];
  for (let made = 0; made < count; made++) {
    const undo = undos.length > 0 && below(2) === 0 ? undos.pop() : undefined;
    const edit = undo ?? randomEdit(text, below);
    if (!undo) undos.push(undoOf(text, edit));
    text = applyEdit(text, edit);
    yield [edit, text];
  }
}
