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
  for (const each of reached) {
    if (hasEffect(each, reader)) return true;
    for (const result of each.results) {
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

/** A branch or loop has the effects of its body. */
function hasEffect(op: Operation, reader: Reader): boolean {
  if (!/^(?:scf|affine)\./.test(op.name) || op.regions.length === 0) return acts(op);
  for (const region of reader.read(op).regions) {
    for (const inner of reader.walk(region)) {
      if (inner.regions.length === 0 && !inner.name.endsWith('.yield') && acts(inner)) return true;
    }
  }
  return false;
}

const acts = ({ name, results }: Operation): boolean => results.length === 0 || HAS_EFFECTS.test(name);
