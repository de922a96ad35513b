/** Writes the trace of one block: its accesses, the barriers and waits that order them, and what is not known. */
import type { Barrier } from '../../interfaces/control';
import type { CopyOrder } from '../../interfaces/memory';
import type { Operation } from '../../ir/operation';
import { Contents } from './contents';
import { storedElement } from './elements';
import { footprintOf, type Threads } from './footprint';
import { elementBytesOf } from './memrefs';
import type { Program, Step } from './program';
import type { AccessEvent, Buffer, Iteration, UnknownWrite } from './trace';
import { type Held, identityOf, memRefOf } from './values';

/** Who runs an op, and where in the run. */
export interface Path {
  readonly threads: Threads;
  /** Why these threads may not get here. */
  readonly doubt: 'condition' | 'skipped-rounds' | undefined;
  readonly iteration: Iteration | undefined;
  readonly calls: readonly Operation[];
}

type End = { order: number; interval: number };

export const WIDEST_SUBGROUP = 64;

export class Recorder {
  readonly events: AccessEvent[] = [];
  readonly unknowns: UnknownWrite[] = [];
  readonly contents = new Contents();
  private order = 0;
  private interval = 0;
  private subgroupInterval = 0;
  /** The copies that are still going on, by group. The last group is still open. */
  private copies: End[][] = [[]];
  /** Once some threads have missed a barrier, only these are known to be in the interval. */
  private inStep: Set<number> | undefined;

  constructor(
    private readonly program: Program,
    private readonly threadCount: number,
    private readonly subgroupSize: number | undefined,
    private readonly showsDoubts: boolean,
  ) {}

  barrier(op: Operation, scope: Barrier['scope'], { threads }: Path): void {
    this.subgroupInterval++;
    if (scope === 'subgroup') return;
    // It orders other blocks too, which may then have written this one's memory.
    if (scope === 'cluster') this.unknownWrite(op, undefined, 'op');
    this.interval++;
    if (threads.length === this.threadCount) return;
    this.inStep = new Set(threads.filter((thread) => this.inStep?.has(thread) ?? true));
    this.unknownWrite(op, undefined, 'condition');
  }

  /** An op that may be a barrier or a wait, and may write any memory. */
  anything(op: Operation): void {
    this.unknownWrite(op, undefined, 'op');
    this.endCopies(this.copies.length);
    this.interval++;
    this.subgroupInterval++;
  }

  orderCopies(order: CopyOrder, { doubt }: Path): void {
    if (doubt) this.endCopies(this.copies.length);
    else if (order.kind === 'commit') this.copies.push([]);
    else this.endCopies(this.copies.length - 1 - order.pending);
  }

  unknownWrite(op: Operation, buffer: Buffer | undefined, cause: UnknownWrite['cause']): void {
    this.unknowns.push({ op, buffer, order: this.order++, interval: this.interval, cause });
  }

  access(op: Operation, { access, elements }: Step['accesses'][number], path: Path): void {
    const { program, inStep } = this;
    const memref = memRefOf(program.of(access.buffer));
    const elementBytes = elementBytesOf(access.buffer.type);
    const threads = this.threadsOf(access.by, inStep ? path.threads.filter((each) => inStep.has(each)) : path.threads);
    const isWanted = !path.doubt || (path.doubt === 'condition' && this.showsDoubts);
    const isWorthIt = memref && elements && elementBytes > 0 && threads.length > 0 && isWanted;
    const [mask, offsets] = isWorthIt && elements !== 'all' ? [elements.mask, elements.offsets] : [];
    const footprint = isWorthIt
      ? footprintOf(
          {
            memref,
            elementBytes,
            elements,
            mask: mask && program.of(mask),
            offsets: offsets && program.of(offsets),
            threads,
          },
          program.evaluate,
          program,
        )
      : undefined;
    const mayMissThreads = access.by === 'subgroup' && !this.subgroupSize;
    if (access.effect !== 'read' && (path.doubt || !footprint?.isComplete || mayMissThreads))
      this.unknownWrite(op, memref?.buffer, path.doubt ?? 'address');
    if (!memref || !footprint) return;
    const end = access.endsWith === 'token' ? { order: Infinity, interval: Infinity } : undefined;
    if (end) this.copies[this.copies.length - 1].push(end);
    const stored: Held | undefined = access.stored && program.of(access.stored);
    const event: AccessEvent = {
      op,
      access,
      buffer: memref.buffer,
      order: this.order++,
      interval: this.interval,
      subgroupInterval: this.subgroupInterval,
      iteration: path.iteration,
      calls: path.calls,
      isCertain: !path.doubt,
      threads: footprint.threads,
      starts: footprint.starts,
      pieceBytes: footprint.pieceBytes,
      elementBytes,
      indices: footprint.indices,
      layout: memref,
      outOfBounds: path.doubt ? undefined : footprint.outOfBounds,
      end,
      storedBy: (thread) => (stored === undefined ? undefined : identityOf(stored, thread)),
      storedAt: (thread, byte, work) =>
        stored === undefined ? Number.NaN : storedElement(event, stored, thread, byte, work),
    };
    this.events.push(event);
    if (stored !== undefined && !path.doubt) this.contents.store(event, stored);
  }

  private threadsOf(by: AccessEvent['access']['by'], threads: Threads): Threads {
    if (by === 'subgroup') return threads.filter((thread) => thread % (this.subgroupSize ?? WIDEST_SUBGROUP) === 0);
    return by === undefined || by === 'device-thread' ? threads : [];
  }

  /** Of the oldest groups. */
  private endCopies(groups: number): void {
    const order = this.order++;
    for (const end of this.copies.splice(0, Math.max(groups, 0)).flat())
      [end.order, end.interval] = [order, this.interval];
    if (this.copies.length === 0) this.copies = [[]];
  }
}
