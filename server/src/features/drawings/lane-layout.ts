/** The elements of A, B and C that each lane holds: as formulas, and spelt out for a few lanes. */

import {
  type Coordinate,
  countOf,
  type Digit,
  type Fragment,
  heldAt,
  type LaneLayout,
} from '../../targets/lane-layouts';
import { columns, figure, type Paragraph, sentence } from '../prose';

const MATRICES = [
  ['A', 'i', 'k'],
  ['B', 'k', 'j'],
  ['C', 'i', 'j'],
] as const;

export function drawLaneLayout(layout: LaneLayout | undefined): Paragraph[] {
  if (!layout) return [sentence('Which elements each lane holds is not known for this instruction.')];
  const lanes = countOf(layout.C.lane);
  const hasBlocks = layout.A.lane.some(({ coordinate, size }) => coordinate === 'b' && size > 1);
  const formulas = MATRICES.flatMap(([name, row, column]) => {
    const coordinates: Coordinate[] = hasBlocks ? ['b', row, column] : [row, column];
    const title = name + coordinates.map((each) => `[${each}]`).join('');
    const lines = [
      ...coordinates.map((each) => `${each} = ${formula(layout[name], each)}`),
      ...conditions(layout[name]),
    ];
    return lines.map((line, index) => [index === 0 ? title : '', line]);
  });
  const samples = [0, 1, lanes / 2, lanes - 1].flatMap((lane) =>
    MATRICES.map(([name, row, column]) => {
      const held = heldBy(layout[name], lane, hasBlocks ? ['b', row, column] : [row, column]);
      return `${(name === 'A' ? `lane ${lane}` : '').padEnd(9)}${held ? name + held : `nothing of ${name}`}`;
    }),
  );
  const legend = `Element e of lane l, of ${lanes} lanes${hasBlocks ? ', in block b' : ''} (/ rounds down; D is as C):`;
  const caveat = sentence('The hardware may number k otherwise, alike in A and B, which gives the same product.');
  return [sentence(legend), columns(formulas), figure(samples), ...(layout.mayReorderK ? [caveat] : [])];
}

/** Each digit that can vary, with the expression that gives it. */
function spelt({ lane, element }: Fragment): { digit: Digit; text: string }[] {
  const of = (name: string, digits: readonly Digit[]): { digit: Digit; text: string }[] =>
    digits.map((digit, index) => {
      const below = countOf(digits.slice(0, index));
      const isHighest = below * digit.size === countOf(digits);
      return { digit, text: `${name}${below > 1 ? ` / ${below}` : ''}${isHighest ? '' : ` % ${digit.size}`}` };
    });
  return [...of('l', joined(lane)), ...of('e', joined(element))];
}

/** Neighbours that count on in one coordinate read better as one digit. */
function joined(digits: readonly Digit[]): Digit[] {
  const result: Digit[] = [];
  for (const digit of digits.filter(({ size }) => size > 1)) {
    const last = result.at(-1);
    if (last?.factor && last.coordinate === digit.coordinate && last.factor * last.size === digit.factor)
      result[result.length - 1] = { ...last, size: last.size * digit.size };
    else result.push(digit);
  }
  return result;
}

function formula(fragment: Fragment, coordinate: Coordinate): string {
  const terms = spelt(fragment)
    .filter(({ digit }) => digit.coordinate === coordinate)
    .map(({ digit: { factor = 1 }, text }) => ({ factor, text }))
    .sort((a, b) => b.factor - a.factor)
    .map(({ factor, text }) => (factor === 1 ? text : `${factor} × ${text.length > 1 ? `(${text})` : text}`));
  return terms.join(' + ') || '0';
}

const conditions = (fragment: Fragment): string[] =>
  spelt(fragment).flatMap(({ digit: { only }, text }) => (only === undefined ? [] : [`only where ${text} = ${only}`]));

/** As `[5][8..11]`. A lane holds every combination of these, since each digit moves one coordinate. */
function heldBy(fragment: Fragment, lane: number, coordinates: readonly Coordinate[]): string | undefined {
  const held = Array.from(
    { length: countOf(fragment.element) },
    (_, element) => heldAt(fragment, lane, element) ?? [],
  ).flat();
  if (held.length === 0) return undefined;
  return coordinates.map((coordinate) => `[${runs(new Set(held.map((each) => each[coordinate])))}]`).join('');
}

function runs(numbers: ReadonlySet<number>): string {
  const starts = [...numbers].filter((each) => !numbers.has(each - 1)).sort((a, b) => a - b);
  const spans = starts.map((start) => {
    let end = start;
    while (numbers.has(end + 1)) end++;
    return end === start ? `${start}` : `${start}..${end}`;
  });
  return spans.join(', ');
}
