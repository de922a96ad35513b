/** Shows the client how far a long analysis is. The library stays silent where the client cannot show it. */

import { unescape as decodeUri } from 'node:querystring';
import { host } from '../../text/host';
import type { Connection, WorkDoneProgressReporter } from '../wire/protocol';
import type { Document } from './document';

/** A shorter analysis would only make the editor's status bar flicker. */
const QUIET_MS = 200;

interface Task {
  readonly startedAt: number;
  percentage: number;
  /** Gives undefined where the client refuses to show progress. */
  reporter?: Promise<WorkDoneProgressReporter | undefined>;
}

export class Progress {
  private readonly tasks = new Map<Document, Task>();

  constructor(
    private readonly window: Connection['window'],
    private readonly now = host.now,
  ) {}

  report(document: Document): void {
    const task = this.tasks.get(document) ?? { startedAt: this.now(), percentage: 0 };
    this.tasks.set(document, task);
    const percentage = Math.floor(document.analysis.progress * 100);
    if (this.now() - task.startedAt < QUIET_MS || percentage <= task.percentage) return;
    task.percentage = percentage;
    task.reporter ??= this.begin(document);
    void task.reporter.then((reporter) => reporter?.report(percentage));
  }

  end(document: Document): void {
    void this.tasks.get(document)?.reporter?.then((reporter) => reporter?.done());
    this.tasks.delete(document);
  }

  private async begin({ uri }: Document): Promise<WorkDoneProgressReporter | undefined> {
    const reporter = await this.window.createWorkDoneProgress().catch(() => undefined);
    reporter?.begin('Checking MLIR', 0, decodeUri(uri.slice(uri.lastIndexOf('/') + 1)));
    return reporter;
  }
}
