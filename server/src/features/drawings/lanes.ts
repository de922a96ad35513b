/** A wave as a grid, with the lane that each lane reads. */
import { figure, type Paragraph } from '../prose';

export const ROW_LANES = 16;
const CELL_WIDTH = 3;

/** Stands where a lane reads no other. */
export interface Mark {
  readonly symbol: string;
  readonly meaning: string;
}

/** The legend has only the marks that the grid shows. */
export function drawLanes(count: number, sourceOf: (lane: number) => number | Mark): Paragraph {
  const sources = Array.from({ length: count }, (_, lane) => sourceOf(lane));
  const cells = sources.map((source) => (typeof source === 'number' ? source : source.symbol));
  const lines = [line('lane', [...cells.slice(0, ROW_LANES).keys()])];
  lines.push('─'.repeat(lines[0].length));
  for (let first = 0; first < count; first += ROW_LANES) {
    const row = cells.slice(first, first + ROW_LANES);
    lines.push(line(`${first}-${first + row.length - 1}`, row));
  }
  const marks = new Set(sources.filter((source) => typeof source !== 'number'));
  return figure([...lines, ...[...marks].map(({ symbol, meaning }) => `${symbol} = ${meaning}`)]);
}

const line = (label: string, cells: readonly (number | string)[]): string =>
  label.padEnd(6) + cells.map((cell) => String(cell).padStart(CELL_WIDTH)).join('');
