/** What a subgroup's access costs: turns at one bank of workgroup memory, or sectors and lines of global memory. */
import { BANK_BYTES, type Banks, type Phases, phasesOf, WIDEST_ACCESS } from '../../targets/memory-systems';
import type { Span, SubgroupAccess } from './subgroup-accesses';

export interface Conflict {
  /** The most different words that one phase wants from one bank; 1 where there is no conflict. */
  readonly degree: number;
  readonly bank: number;
  /** One for each of those words. */
  readonly lanes: readonly number[];
  readonly phases: Phases;
}

/** The bytes that a lane moves in one instruction. A longer vector takes several. */
export function widthOf({ spans }: SubgroupAccess): number {
  const longest = spans.reduce((most, { bytes }) => Math.max(most, bytes), 0);
  return Math.min(WIDEST_ACCESS, longest & -longest);
}

/** Of the op's worst instruction. Undefined where a mask or a gather leaves it open which pieces go together. */
export function conflictOf(access: SubgroupAccess, banks: Banks): Conflict | undefined {
  const positions = positionsOf(access.spans);
  const width = widthOf(access);
  if (!positions || width < 1) return undefined;
  const phases = phasesOf(banks, access.event.access.effect === 'read', width);
  let worst: Conflict | undefined;
  for (const spans of positions) {
    // The later instructions of a long vector are the first one, shifted.
    const wanted = new Map<number, { words: number[]; lanes: number[] }>();
    for (const { lane, start, bytes } of spans) {
      const end = start + Math.min(width, bytes);
      for (let word = Math.floor(start / BANK_BYTES); word * BANK_BYTES < end; word++) {
        const bank = word % banks.count;
        const key = phases.of(lane) * banks.count + bank;
        const queue = wanted.get(key) ?? { words: [], lanes: [] };
        if (queue.words.includes(word)) continue;
        wanted.set(key, queue);
        queue.words.push(word);
        const degree = queue.lanes.push(lane);
        if (degree > (worst?.degree ?? 0)) worst = { degree, bank, lanes: queue.lanes, phases };
      }
    }
  }
  return worst;
}

/** The first span of each lane, then the second, and so on. */
function positionsOf(spans: readonly Span[]): Span[][] | undefined {
  const positions: Span[][] = [];
  let position = 0;
  spans.forEach((span, index) => {
    position = spans[index - 1]?.lane === span.lane ? position + 1 : 0;
    positions[position] ??= [];
    positions[position].push(span);
  });
  const isRegular = (each: Span[]): boolean =>
    each.length === positions[0].length && each.every(({ bytes }) => bytes === each[0].bytes);
  return positions.length === 1 || positions.every(isRegular) ? positions : undefined;
}

export interface Traffic {
  /** Bytes that several lanes touch count once. */
  readonly usedBytes: number;
  /** In sectors or lines. */
  readonly touched: number;
  readonly needed: number;
}

/** For the whole op, since the cache serves a vector's later instructions. A buffer is taken to start a line. */
export function trafficOf({ spans }: SubgroupAccess, fetchSize: number): Traffic {
  let usedBytes = 0;
  let touched = 0;
  let reached = 0;
  const isSorted = spans.every(({ start }, index) => index === 0 || spans[index - 1].start <= start);
  for (const { start, bytes } of isSorted ? spans : [...spans].sort((a, b) => a.start - b.start)) {
    const end = start + bytes;
    if (end <= reached) continue;
    usedBytes += end - Math.max(start, reached);
    touched += Math.ceil(end / fetchSize) - Math.max(Math.floor(start / fetchSize), Math.ceil(reached / fetchSize));
    reached = end;
  }
  return { usedBytes, touched, needed: Math.ceil(usedBytes / fetchSize) };
}
