/**
 * Where the data in a block's workgroup and private memory came from. One address holds other data in another block or
 * thread, and this tells such loads apart. The first run of each store stands for its later ones.
 */
import type { Operation } from '../../ir/operation';
import type { AccessEvent, Buffer } from './trace';
import type { Datum, Held } from './values';

/** How many of a buffer's latest stores are searched for the one that wrote an element. */
const MOST_SEARCHED = 64;

interface History {
  readonly stores: AccessEvent[];
  readonly seen: Set<Operation>;
  origins: Held[];
  /** Stores to workgroup memory whose origins no load has asked for yet. */
  readonly unread: AccessEvent[];
}

export class Contents {
  private readonly histories = new Map<Buffer, History>();

  store(event: AccessEvent, stored: Held): void {
    const { op, buffer } = event;
    if (buffer.space !== 'workgroup' && buffer.space !== 'private') return;
    const history = this.historyOf(buffer);
    history.stores.push(event);
    if (history.seen.has(op)) return;
    history.seen.add(op);
    if (buffer.space === 'workgroup') history.unread.push(event);
    else history.origins = [...history.origins, stored];
  }

  /** Undefined for memory that all blocks share, and for private memory without a known store. */
  of(buffer: Buffer): Datum | undefined {
    if (buffer.space !== 'workgroup' && !this.histories.has(buffer)) return undefined;
    const { stores, origins, unread } = this.historyOf(buffer);
    // All loads of a block share one list for workgroup memory, so that they differ by their addresses alone.
    if (unread.length > 0)
      for (const event of unread.splice(0)) origins.push(event.storedBy(event.threads[0] ?? 0) ?? 0);
    const count = stores.length;
    const elementAt: Datum['elementAt'] = (reader, byte, work) => {
      for (let place = count - 1; place >= Math.max(0, count - MOST_SEARCHED); place--) {
        const { starts, threads, pieceBytes, storedAt } = stores[place];
        for (let piece = 0; piece < starts.length; piece++) {
          const isVisible = buffer.space === 'workgroup' || threads[piece] === reader;
          if (isVisible && starts[piece] <= byte && byte < starts[piece] + pieceBytes)
            return storedAt(threads[piece], byte, work);
        }
      }
      return Number.NaN;
    };
    return { kind: 'computed', key: 'contents', inputs: origins, op: undefined, elementAt };
  }

  private historyOf(buffer: Buffer): History {
    const history = this.histories.get(buffer) ?? { stores: [], seen: new Set(), origins: [], unread: [] };
    this.histories.set(buffer, history);
    return history;
  }
}
