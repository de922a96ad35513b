/** A read of workgroup or private memory that no thread has written. */
import { findUnwrittenReads } from '../../dataflow/threads/unwritten';
import type { Value } from '../../ir/value';
import { hazard } from '../hazard';
import { contextNotes, exampleKernel, nameElement, nameRounds, nameThread, UNSEEN, VERBS } from './witness';

const ADD = `%old = memref.load %tile[%thread] : memref<64xf32, 3>
%sum = arith.addf %old, %value : f32
memref.store %sum, %data[%thread] : memref<64xf32>`;

export const uninitializedRead = hazard('uninitialized-read', {
  summary: 'A thread reads workgroup or private memory that nothing has written.',
  explanation:
    'Such memory is not cleared: it holds whatever an earlier kernel left. An atomic update reads too. Only the first ' +
    'such read of a buffer is reported, and none after a write to an unknown address or an unknown op, which may have ' +
    `filled it. Workgroup memory is checked only where the block's size is known. ${UNSEEN}`,
  bad: exampleKernel(ADD),
  good: exampleKernel(`memref.store %value, %tile[%thread] : memref<64xf32, 3>\n${ADD}`),
  *inspectKernel(_reader, site) {
    const reported = new Set<Value>();
    for (const run of site.runs) {
      for (const read of yield* findUnwrittenReads(run)) {
        const { op, access, buffer } = read.event;
        if (reported.has(buffer.value)) continue;
        reported.add(buffer.value);
        const what = `${nameThread(run, read)} ${VERBS[access.effect]} ${nameElement(read, read.byte)}${nameRounds(read)}`;
        site.warn(`${what}, which ${buffer.space === 'private' ? 'it has not' : 'no thread has'} written`, {
          at: op,
          hint: 'Store a value there first, or leave the element out of the read.',
          notes: [
            { at: buffer.value, message: `this ${buffer.space} memory starts undefined` },
            ...contextNotes(run, read.event),
          ],
        });
      }
    }
  },
});
