/** Watches files that need not exist. Polling, unlike `fs.watch`, survives a folder's removal and works on network mounts. */
import { unwatchFile, watchFile } from 'node:fs';

const INTERVAL_MS = 500;

export class FileWatcher {
  private paths: ReadonlySet<string> = new Set();

  constructor(private readonly onChange: () => void) {}

  /** Watches these and no others, without keeping the process alive. */
  watch(paths: ReadonlySet<string>): void {
    for (const path of this.paths) if (!paths.has(path)) unwatchFile(path, this.onChange);
    for (const path of paths) {
      if (!this.paths.has(path)) watchFile(path, { persistent: false, interval: INTERVAL_MS }, this.onChange);
    }
    this.paths = paths;
  }
}
