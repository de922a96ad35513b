/** A wave as a grid, with a cell for each lane. */
import { figure, type Paragraph } from '../prose';

export const ROW_LANES = 16;
const CELL_WIDTH = 3;
const WIDEST_ROW = 53;

/** Stands where a lane has nothing to show. */
export interface Mark {
  readonly symbol: string;
  readonly meaning: string;
}

/** The legend has only the marks that the grid shows. Wide cells make shorter rows. */
export function drawLanes(count: number, cellOf: (lane: number) => number | string | Mark): Paragraph {
  const contents = Array.from({ length: count }, (_, lane) => cellOf(lane));
  const cells = contents.map((content) => (typeof content === 'object' ? content.symbol : String(content)));
  const width = Math.max(CELL_WIDTH, ...cells.map(({ length }) => length + 1));
  const rowLanes = [ROW_LANES, 8, 4].find((lanes) => lanes * width <= WIDEST_ROW) ?? 2;
  const line = (label: string, row: readonly (number | string)[]): string =>
    label.padEnd(6) + row.map((cell) => String(cell).padStart(width)).join('');
  const lines = [line('lane', [...cells.slice(0, rowLanes).keys()])];
  lines.push('─'.repeat(lines[0].length));
  for (let first = 0; first < count; first += rowLanes) {
    const row = cells.slice(first, first + rowLanes);
    lines.push(line(`${first}-${first + row.length - 1}`, row));
  }
  const marks = new Set(contents.filter((content) => typeof content === 'object'));
  return figure([...lines, ...[...marks].map(({ symbol, meaning }) => `${symbol} = ${meaning}`)]);
}
