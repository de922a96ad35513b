/** Who must be verified again when something that they read changes. */
import type { Item } from './item';

/** Work apart from any item's checks, which is done again when it is woken. */
export interface Sleeper {
  /** False once it no longer listens. */
  readonly isInTree: boolean;
  wake(): void;
}

export type Watcher = Item | Sleeper;

export interface Watchable {
  watchers: Watcher[] | undefined;
}

const FIRST_SWEEP = 16;

export function watch(subject: Watchable, watcher: Watcher): void {
  const { watchers } = subject;
  if (!watchers) subject.watchers = [watcher];
  else if (watchers[watchers.length - 1] !== watcher) {
    const count = watchers.push(watcher);
    if (count >= FIRST_SWEEP && (count & (count - 1)) === 0) sweep(subject, watchers);
  }
}

/**
 * Drops removed and repeated watchers, but only if a quarter go: otherwise the next few additions would sweep again.
 */
function sweep(subject: Watchable, watchers: Watcher[]): void {
  const live = new Set(watchers.filter((watcher) => watcher.isInTree));
  if (live.size <= watchers.length * 0.75) subject.watchers = [...live];
}
