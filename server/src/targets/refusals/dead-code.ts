/** The lowerings erase an op whose results lead nowhere before they can refuse it. */
import type { Operation } from '../../ir/operation';
import type { Reader } from '../../semantics/inspector';
import type { Refusal } from './refusal';

type Test = Exclude<Refusal['what'], string>;

/** How many ops are followed from one op. Past that, it is taken to be needed. */
const MOST_OPS = 64;

/** Ops with results that stay when those are unused. */
const HAS_EFFECTS = /\.call$|atomic|^gpu\.(?:memcpy|memset|all_reduce|subgroup_reduce)$/;

/** The same test, for ops that are not erased first. */
export const ifKept =
  (test: Test): Test =>
  (op, meeting) => {
    const what = test(op, meeting);
    return typeof what === 'string' && isKept(op, meeting.reader) && what;
  };

function isKept(op: Operation, reader: Reader): boolean {
  const reached = new Set([op]);
  for (const { name, results } of reached) {
    if (results.length === 0 || HAS_EFFECTS.test(name)) return true;
    for (const result of results) {
      const uses = reader.uses(result, MOST_OPS);
      if (!uses || reached.size > MOST_OPS) return true;
      for (const { owner } of uses) {
        if (!owner.definition) return true;
        reached.add(owner.name.endsWith('.yield') && owner.parent ? reader.read(owner.parent) : owner);
      }
    }
  }
  return false;
}
