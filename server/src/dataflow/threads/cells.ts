/** Numbers the parts of a buffer that some events touch, so that a search can keep its notes in typed arrays. */
import type { AccessEvent } from './trace';

/** One thread's part in an event. */
export interface Touch {
  readonly event: AccessEvent;
  readonly thread: number;
  readonly block: number;
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/** A cell is the longest stretch that every piece either covers or leaves alone. */
export class Cells {
  readonly bytes: number = 0;
  /** No slot is this high. */
  readonly count: number;
  private readonly first: number = Infinity;
  /** Only where the pieces lie far apart. */
  private readonly slots: Map<number, number> | undefined;

  constructor(events: readonly AccessEvent[]) {
    let [bytes, first, end, touched] = [0, Infinity, 0, 0];
    for (const { starts, pieceBytes } of events) {
      bytes = gcd(pieceBytes, bytes);
      touched += starts.length * pieceBytes;
      for (let piece = 0; piece < starts.length; piece++) {
        const start = starts[piece];
        if (start % bytes !== 0) bytes = gcd(bytes, Math.abs(start));
        if (start < first) first = start;
        if (start + pieceBytes > end) end = start + pieceBytes;
      }
    }
    this.bytes = bytes;
    this.first = first;
    this.slots = end - first > 2 * touched ? new Map() : undefined;
    this.count = touched > 0 ? Math.ceil((this.slots ? touched : end - first) / bytes) : 0;
  }

  slotAt(byte: number): number {
    const cell = (byte - this.first) / this.bytes;
    if (!this.slots) return cell;
    let slot = this.slots.get(cell);
    if (slot === undefined) {
      slot = this.slots.size;
      this.slots.set(cell, slot);
    }
    return slot;
  }
}

export function groupedByBuffer(events: Iterable<AccessEvent>): Map<AccessEvent['buffer'], AccessEvent[]> {
  const groups = new Map<AccessEvent['buffer'], AccessEvent[]>();
  for (const event of events) {
    const group = groups.get(event.buffer);
    if (group) group.push(event);
    else groups.set(event.buffer, [event]);
  }
  return groups;
}

/** Whether it surely happened, and in a way that the trace describes. */
export const isWitness = ({ isCertain, access, starts, pieceBytes }: AccessEvent): boolean =>
  isCertain && access.by !== 'unknown' && starts.length > 0 && pieceBytes > 0;

export const threadCountOf = ({ threads }: AccessEvent): number => new Set(Array.from(threads)).size;
