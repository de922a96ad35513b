/** Which ops of a chunk name each symbol, so that a function can find its callers without a walk. */
import { SymbolMention } from '../ir/item';
import type { Operation } from '../ir/operation';
import type { Watchable, Watcher } from '../ir/watch';
import type { Scope } from './scope';
import type { Worklist } from './worklist';

/** Past this the only answer is "too many", so one more or less is no news to anyone. */
const MOST_REFERRERS = 256;

export class Referrers implements Watchable {
  readonly ops = new Set<Operation>();
  watchers: Watcher[] | undefined = undefined;

  /** In text order. Undefined where there are too many. */
  list(): Operation[] | undefined {
    if (this.ops.size > MOST_REFERRERS) return undefined;
    return Array.from(this.ops, (op) => ({ op, start: op.start }))
      .sort((a, b) => a.start - b.start)
      .map(({ op }) => op);
  }
}

/** References are told apart by their last two names only: look one up to be sure what it names. */
export function referrersOf(scope: Scope, path: readonly string[]): Referrers {
  let root = scope;
  while (root.parent) root = root.parent;
  root.referrers ??= new Map();
  const key = path.slice(-2).join('::');
  const referrers = root.referrers.get(key) ?? new Referrers();
  root.referrers.set(key, referrers);
  return referrers;
}

export function updateReferrers(op: Operation, scope: Scope, isAdded: boolean, worklist: Worklist): void {
  for (const mention of op.mentions) {
    if (!(mention instanceof SymbolMention) || mention.isDefinition) continue;
    const referrers = referrersOf(scope, mention.path);
    if (!isAdded) referrers.ops.delete(op);
    if (referrers.ops.size <= MOST_REFERRERS) worklist.notify(referrers);
    if (isAdded) referrers.ops.add(op);
  }
}
