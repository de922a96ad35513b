/**
 * Which elements of A, B and C each lane holds in a matrix instruction. Sources: the formulas of AMD's matrix
 * instruction calculator for CDNA1 to 3, RDNA3 and RDNA4, and `mma_traits_sm80.hpp` of CUTLASS for `mma.sync`.
 * For gfx950 and gfx1250, the layouts with which IREE feeds them.
 */

/** Of A[i][k], B[k][j] and C[i][j]. `b` numbers the blocks that are multiplied at once. */
export type Coordinate = 'i' | 'j' | 'k' | 'b';

/**
 * A digit in base `size` of a lane's or an element's number. It adds `factor` times its value to a coordinate. A digit
 * that moves none either repeats the same values, or must be `only` for the place to hold anything.
 */
export interface Digit {
  readonly size: number;
  readonly coordinate?: Coordinate;
  readonly factor?: number;
  readonly only?: number;
}

/** The lowest digit first. */
export interface Fragment {
  readonly lane: readonly Digit[];
  readonly element: readonly Digit[];
}

export interface LaneLayout extends Readonly<Record<'A' | 'B' | 'C', Fragment>> {
  /** The hardware may number k otherwise, alike in A and B, which gives the same product. */
  readonly mayReorderK?: boolean;
}

export interface Shape {
  readonly m: number;
  readonly n: number;
  readonly k: number;
  readonly blocks: number;
}

export const countOf = (digits: readonly Digit[]): number => digits.reduce((count, { size }) => count * size, 1);

/** Undefined for a place that the instruction does not use. */
export function heldAt(fragment: Fragment, lane: number, element: number): Record<Coordinate, number> | undefined {
  const held = { i: 0, j: 0, k: 0, b: 0 };
  let rest = lane + countOf(fragment.lane) * element;
  for (const { size, coordinate, factor = 1, only } of [...fragment.lane, ...fragment.element]) {
    if (only !== undefined && rest % size !== only) return undefined;
    if (coordinate) held[coordinate] += factor * (rest % size);
    rest = Math.floor(rest / size);
  }
  return held;
}

const digit = (coordinate: Coordinate, size: number, factor = 1): Digit => ({ coordinate, size, factor });

export function mfmaLayout({ m, n, k, blocks }: Shape, resultBits: number): LaneLayout {
  const groups = 64 / (m * blocks);
  const source = (across: Coordinate): Fragment => ({
    lane: [digit(across, m), digit('b', blocks), digit('k', groups, k / groups)],
    element: [digit('k', k / groups)],
  });
  // A lane holds runs of rows of one column. Blocks too small to fill the wave lie side by side in it.
  const run = resultBits === 64 ? 1 : 4;
  const beside = Math.ceil((64 * run) / (m * n));
  const runs = 64 / (n * beside);
  const C = {
    lane: [digit('j', n), digit('b', beside), digit('i', runs, run)],
    element: [digit('i', run), digit('i', m / (run * runs), run * runs), digit('b', blocks / beside, beside)],
  };
  return { A: source('i'), B: source('j'), C };
}

/** A 16-bit result takes one half of each register, which `half` chooses. */
export function rdna3Layout(lanes: number, resultBits: number, half: number): LaneLayout {
  const rows = lanes / 16;
  const source = (across: Coordinate): Fragment => ({
    lane: [digit(across, 16), { size: rows }],
    element: [digit('k', 16)],
  });
  const C = {
    lane: [digit('j', 16), digit('i', rows)],
    element: [...(resultBits === 16 ? [{ size: 2, only: half }] : []), digit('i', 16 / rows, rows)],
  };
  return { A: source('i'), B: source('j'), C };
}

export function rdna4Layout(lanes: number, k: number, sourceBits: number): LaneLayout {
  // With 64 lanes, the upper 32 take the second half of what a lane of 32 holds.
  const spread = (lane: Digit[], low: Digit, high: Digit): Fragment =>
    lanes === 32 ? { lane, element: [low, high] } : { lane: [...lane, high], element: [low] };
  const source = (across: Coordinate): Fragment => {
    if (sourceBits === 16) return spread([digit(across, 16), digit('k', 2, 4)], digit('k', 4), digit('k', 2, 8));
    const lane = [digit(across, 16), digit('k', 2, k / 2)];
    // One register already holds all that a lane has, so the upper lanes get nothing.
    if (sourceBits * k === 64) return { lane: [...lane, { size: lanes / 32, only: 0 }], element: [digit('k', 8)] };
    return spread(lane, digit('k', k / 4), digit('k', 2, k / 4));
  };
  const C = spread([digit('j', 16), digit('i', 2, 8)], digit('i', 4), digit('i', 2, 4));
  return { A: source('i'), B: source('j'), C };
}

export function gfx1250Layout(k: number): LaneLayout {
  const halves = (across: Coordinate, along: Coordinate, length: number): Fragment => ({
    lane: [digit(across, 16), digit(along, 2, length / 2)],
    element: [digit(along, length / 2)],
  });
  return { A: halves('i', 'k', k), B: halves('j', 'k', k), C: halves('j', 'i', 16), mayReorderK: true };
}

/** By the bits of a source element. */
const MMA_SHAPES: Readonly<Record<number, readonly string[]>> = {
  4: ['8x8x32', '16x8x32', '16x8x64'],
  8: ['8x8x16', '16x8x16', '16x8x32'],
  16: ['16x8x8', '16x8x16'],
  32: ['16x8x4', '16x8x8'],
  64: ['8x8x4'],
};

/** Undefined for a shape that sm_80 does not have. */
export function mmaLayout({ m, n, k }: Shape, sourceBits: number): LaneLayout | undefined {
  if (!MMA_SHAPES[sourceBits]?.includes(`${m}x${n}x${k}`)) return undefined;
  const packed = Math.ceil(32 / sourceBits);
  const [tilesDown, tilesAlong] = [digit('i', m / 8, 8), digit('k', k / (4 * packed), 4 * packed)];
  return {
    A: { lane: [digit('k', 4, packed), digit('i', 8)], element: [digit('k', packed), tilesDown, tilesAlong] },
    B: { lane: [digit('k', 4, packed), digit('j', 8)], element: [digit('k', packed), tilesAlong] },
    C: { lane: [digit('j', 4, 2), digit('i', 8)], element: [digit('j', 2), tilesDown] },
  };
}
