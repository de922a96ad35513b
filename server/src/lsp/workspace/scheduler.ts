/**
 * Runs analyses in slices between messages. Documents take turns, and no slice starts while messages are queued, so a
 * burst of edits is analysed once, for its last version, without a timer.
 */

import { reportFault } from '../../ir/faults';
import type { CancellationToken } from '../wire/protocol';
import type { Document } from './document';

const SLICE_MS = 15;

export interface SchedulerEvents {
  /** A slice ended with work left. */
  progressed(document: Document): void;
  /** The analysis is up to date with the document's version. */
  finished(document: Document): void;
  /** Our own bug stopped the analysis of this version. */
  failed(document: Document): void;
}

interface Job {
  readonly waiters: Set<(isReady: boolean) => void>;
  hasRestarted: boolean;
}

export class Scheduler {
  /** In the order of their next turns. */
  private readonly jobs = new Map<Document, Job>();
  private readonly failed = new WeakSet<Document>();
  private isTurnRequested = false;
  private sawMessage = false;

  constructor(private readonly events: SchedulerEvents) {}

  get isBusy(): boolean {
    return this.jobs.size > 0;
  }

  /** The connection hands over one queued message per turn of the event loop; a turn without one means no queue. */
  noteMessage(): void {
    this.sawMessage = true;
  }

  schedule(document: Document): void {
    this.failed.delete(document);
    if (!this.jobs.has(document)) this.jobs.set(document, { waiters: new Set(), hasRestarted: false });
    this.requestTurn();
  }

  drop(document: Document): void {
    this.end(document, false);
  }

  /** Waits for the analysis. False if the request is cancelled, the document is closed or the analysis fails. */
  async ready(document: Document, token: CancellationToken): Promise<boolean> {
    if (token.isCancellationRequested) return false;
    this.runSlice(document);
    const job = this.jobs.get(document);
    if (!job) return !this.failed.has(document);
    return new Promise((resolve) => {
      job.waiters.add(resolve);
      token.onCancellationRequested(() => resolve(false));
    });
  }

  private requestTurn(): void {
    if (this.isTurnRequested || this.jobs.size === 0) return;
    this.isTurnRequested = true;
    setImmediate(() => this.takeTurn());
  }

  private takeTurn(): void {
    this.isTurnRequested = false;
    const [next] = this.jobs.keys();
    if (next && !this.sawMessage) this.runSlice(next);
    this.sawMessage = false;
    this.requestTurn();
  }

  private runSlice(document: Document): void {
    const job = this.jobs.get(document);
    if (!job) return;
    try {
      if (document.analysis.work(SLICE_MS)) {
        this.events.finished(document);
        this.end(document, true);
      } else {
        this.jobs.delete(document);
        this.jobs.set(document, job);
        this.events.progressed(document);
      }
    } catch (error) {
      reportFault(`in the analysis of ${document.uri}`, error);
      this.recover(document, job);
    }
  }

  /** The tree cannot be trusted after an exception, but the text can: start from it, once. */
  private recover(document: Document, job: Job): void {
    document.restart();
    if (job.hasRestarted) {
      this.failed.add(document);
      this.events.failed(document);
      this.end(document, false);
    }
    job.hasRestarted = true;
  }

  private end(document: Document, isReady: boolean): void {
    for (const resolve of this.jobs.get(document)?.waiters ?? []) resolve(isReady);
    this.jobs.delete(document);
  }
}
