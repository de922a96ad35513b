/**
 * Where the data in a block's workgroup and private memory came from. One address holds other data in another block or
 * thread, and this tells such loads apart. The first run of each store stands for its later ones.
 */
import type { Operation } from '../../ir/operation';
import type { Buffer } from './trace';
import { computed, type Held, identityOf } from './values';

export class Contents {
  private readonly seen = new Map<Buffer, Set<Operation>>();
  private readonly origins = new Map<Buffer, Held[]>();

  store(op: Operation, buffer: Buffer, stored: Held, thread: number): void {
    if (buffer.space !== 'workgroup' && buffer.space !== 'private') return;
    const seen = this.seen.get(buffer) ?? new Set();
    if (seen.has(op)) return;
    this.seen.set(buffer, seen.add(op));
    const origins = this.originsOf(buffer);
    // All loads of a block share one list for workgroup memory, so that they differ by their addresses alone.
    if (buffer.space === 'workgroup') origins.push(identityOf(stored, thread) ?? 0);
    else this.origins.set(buffer, [...origins, stored]);
  }

  /** Undefined for memory that all blocks share, and for private memory without a known store. */
  of(buffer: Buffer): Held | undefined {
    const isKnown = buffer.space === 'workgroup' || this.origins.has(buffer);
    return isKnown ? computed('contents', this.originsOf(buffer)) : undefined;
  }

  private originsOf(buffer: Buffer): Held[] {
    const origins = this.origins.get(buffer) ?? [];
    this.origins.set(buffer, origins);
    return origins;
  }
}
