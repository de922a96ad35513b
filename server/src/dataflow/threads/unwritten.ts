/** Finds reads of workgroup or private memory that nothing has written. */
import { Cells, groupedByBuffer, isWitness, type Touch, threadCountOf } from './cells';
import type { AccessEvent, KernelRun, UnknownWrite } from './trace';

export interface UnwrittenRead extends Touch {
  readonly byte: number;
}

/** The first for each buffer, as those after it mostly have the same cause. */
export function* findUnwrittenReads(run: KernelRun): Generator<void, UnwrittenRead[]> {
  const found: UnwrittenRead[] = [];
  for (const [block, { events, unknowns }] of run.blocks.entries()) {
    if (!events.some(({ buffer, access }) => buffer.startsUndefined && access.effect !== 'write')) continue;
    if (run.blocks.findIndex((other) => other.events === events) < block) continue;
    for (const [buffer, own] of groupedByBuffer(events.filter(({ buffer }) => buffer.startsUndefined))) {
      // The threads that were not run may write the rest.
      if (buffer.space !== 'private' && !(buffer.space === 'workgroup' && run.isWholeBlock)) continue;
      if (found.some(({ event }) => event.buffer.value === buffer.value)) continue;
      const writes = unknowns.filter((unknown) => (unknown.buffer ?? buffer) === buffer);
      const read = firstUnwritten(own, writes, run.blockSize[0] * run.blockSize[1] * run.blockSize[2]);
      if (read) found.push({ ...read, block });
      yield;
    }
  }
  return found;
}

function firstUnwritten(
  all: readonly AccessEvent[],
  unknowns: readonly UnknownWrite[],
  threadCount: number,
): Omit<UnwrittenRead, 'block'> | undefined {
  const isPrivate = all[0].buffer.space === 'private';
  // A write that misses its buffer is reported as such, and may be the one that was meant to fill it.
  const stray = all.find(({ access, outOfBounds }) => outOfBounds && access.effect !== 'read');
  const end = Math.min(unknowns[0]?.order ?? Infinity, stray?.order ?? Infinity);
  const events = all.filter(({ order, pieceBytes }) => order < end && pieceBytes > 0);
  const cells = new Cells(events);
  const copies = isPrivate ? threadCount : 1;
  const isWritten = new Uint8Array(cells.count * copies);
  for (const event of events) {
    const { starts, threads, pieceBytes } = event;
    const isWrite = event.access.effect === 'write';
    if (!isWrite && !isWitness(event)) continue;
    for (let piece = 0; piece < starts.length; piece++) {
      const thread = threads[piece];
      for (let byte = starts[piece]; byte < starts[piece] + pieceBytes; byte += cells.bytes) {
        const slot = cells.slotAt(byte) * copies + (isPrivate ? thread : 0);
        if (isWrite) isWritten[slot] = 1;
        else if (isWritten[slot] === 0) {
          const read = { event, thread, byte };
          return !isPrivate && mayBeWrittenFirst(read, all, unknowns, threadCount) ? undefined : read;
        }
      }
    }
  }
  return undefined;
}

/**
 * A later write by another thread with no barrier between is a race, and reported as one. Where subgroups take
 * different arms that each hold a barrier, the arm that is later in the trace may come first.
 */
function mayBeWrittenFirst(
  { event: read, thread, byte }: Omit<UnwrittenRead, 'block'>,
  events: readonly AccessEvent[],
  unknowns: readonly UnknownWrite[],
  threadCount: number,
): boolean {
  const isInArm = read.interval > 0 && threadCountOf(read) < threadCount;
  if (isInArm && unknowns.length > 0) return true;
  return events.some((write) => {
    const { access, interval, starts, threads, pieceBytes } = write;
    if (access.effect !== 'write' || (interval !== read.interval && !isInArm)) return false;
    const covers = Array.from(starts).some((at, i) => threads[i] !== thread && at <= byte && byte < at + pieceBytes);
    return covers && (interval === read.interval || !Array.from(threads).includes(thread));
  });
}
