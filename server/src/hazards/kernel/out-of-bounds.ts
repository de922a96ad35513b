/** The accesses of a kernel's threads that leave their memref, or the buffer behind it. */
import { type AccessEvent, inThread, type OutOfBounds } from '../../dataflow/threads/trace';
import type { Operation } from '../../ir/operation';
import type { KernelSite } from '../hazard';
import { contextNotes, nameBuffer, nameRounds, nameThread, VERBS } from './witness';

export function reportOutOfBounds(site: KernelSite): void {
  const seen = new Set<Operation>();
  const messages = new Set<string>();
  for (const run of site.runs) {
    for (const [block, { events }] of run.blocks.entries()) {
      for (const event of events) {
        const { op, outOfBounds, access, buffer } = event;
        if (!outOfBounds || seen.has(op)) continue;
        seen.add(op);
        const touch = { event, block, thread: outOfBounds.thread };
        const who = nameThread(run, touch);
        const element = `${nameBuffer(event)}[${outOfBounds.indices.map((index) => (Number.isNaN(index) ? '?' : index)).join(', ')}]`;
        // A load and a store of one element are one mistake.
        if (messages.has(who + element)) continue;
        messages.add(who + element);
        site.warn(`${who} ${VERBS[access.effect]} ${element}${nameRounds(touch)}, ${limitOf(event, outOfBounds)}`, {
          at: op,
          hint:
            buffer.kind === 'dynamic-shared' && outOfBounds.of === 'buffer'
              ? "The launch's `dynamic_shared_memory_size` counts bytes, not elements."
              : 'Guard or mask the access, or make the buffer larger.',
          notes: [
            ...(outOfBounds.of === 'buffer' ? [{ at: buffer.value, message: 'the buffer behind the view' }] : []),
            ...contextNotes(run, event),
          ],
        });
      }
    }
  }
}

function limitOf({ layout, buffer }: AccessEvent, { of, dimension, thread, byte, indices }: OutOfBounds): string {
  if (of === 'view' && dimension !== undefined) {
    if (indices[dimension] < 0) return 'but indices start at 0';
    const size = inThread(layout.sizes[dimension], thread);
    return `but ${layout.sizes.length > 1 ? `dimension ${dimension}` : 'it'} has ${size} element${size === 1 ? '' : 's'}`;
  }
  const name = buffer.kind === 'dynamic-shared' ? 'dynamic shared memory' : buffer.value.name;
  if (byte < 0) return `which lies before the start of ${name}`;
  const isPast = byte >= buffer.bytes;
  return isPast ? `which reaches byte ${byte} of ${name}, and that has ${buffer.bytes} bytes` : `which leaves ${name}`;
}
