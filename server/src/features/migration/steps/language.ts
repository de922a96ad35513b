/** Changes to the language itself: aliases, dialect bodies, arrays and segment sizes. */
import { left, respell, type SpellingSite, type Step } from '../step';

const SEGMENT_ELEMENTS =
  /("?\b(?:operand|result)_segment_sizes"?\s*=\s*)dense<\s*(\[?)([\d\s,]*)\]?\s*>\s*:\s*(?:vector|tensor)<\s*(\d{1,3})\s*x\s*i32\s*>/;

export const LANGUAGE_STEPS: readonly Step[] = [
  respell(15, /(![\w$.-]+\s*=\s*)type\b[ \t]*/, '$1'),
  respell(15, /([!#][\w$]+)<\s*"((?:[^"\\\n]|\\.)*)"\s*>/, unquoteBody),
  respell(16, SEGMENT_ELEMENTS, (_, { groups: [, head, bracket, elements, count] }) => {
    const sizes = bracket ? elements.trim() : Array(Number(count)).fill(elements.trim()).join(', ');
    return head + denseArray('i32', sizes);
  }),
  respell(16, /\[\s*:\s*([if]\d+)\b([^\]]*)\]/, (_, { groups }) => denseArray(groups[1], groups[2].trim())),
  respell(16, /(?<![\w$.!#])opaque<\s*"([^"]*)"\s*,\s*"(0x\w*)"\s*>/, (_, { groups: [, dialect, bytes] }) =>
    ['_', 'elided_large_const'].includes(dialect) && bytes === '0xDEADBEEF'
      ? 'dense_resource<__elided__>'
      : left('only its dialect can decode an opaque elements attribute'),
  ),
  respell(17, /("?)(?<![\w$.%@^#!-])(operand|result)_segment_sizes("?\s*=)/, '$1$2SegmentSizes$3'),
];

export const denseArray = (element: string, values: string): string =>
  values ? `array<${element}: ${values}>` : `array<${element}>`;

/** A body that could not stand bare keeps its quotes, in which an unknown dialect still accepts it. */
function unquoteBody(_: string, { groups: [, dialect, quoted] }: SpellingSite): string | undefined {
  const body = quoted.replace(/\\(?:22|")/g, '"');
  const bare = body.replace(/"[^"\\]*"|->/g, '');
  return body !== '' && !/["\\]|\/\//.test(bare) && isBalanced(bare) ? `${dialect}<${body}>` : undefined;
}

function isBalanced(text: string): boolean {
  const open: number[] = [];
  for (const character of text) {
    if ('([{<'.includes(character)) open.push('([{<'.indexOf(character));
    else if (')]}>'.includes(character) && open.pop() !== ')]}>'.indexOf(character)) return false;
  }
  return open.length === 0;
}
