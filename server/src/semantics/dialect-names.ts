/** An op of an unknown dialect is not checked, so a slip in a dialect's name would hide it. */
import { dialectOf } from '../ir/dialect-name';
import type { Operation } from '../ir/operation';
import { nearest } from '../text/nearest';
import { report } from './report';
import type { Rules } from './rules';

const MOST_REMEMBERED = 1000;
/** For each unknown dialect, the known ones that it may be a slip for. */
const slips = new WeakMap<Rules, Map<string, readonly string[]>>();

export function checkDialectName(op: Operation, rules: Rules): void {
  const written = dialectOf(op.name);
  const meant = dialectsNear(written, rules)
    .map((dialect) => dialect + op.name.slice(written.length))
    .find((name) => rules.op(name));
  if (!meant) return;
  const message = `dialect '${written}' is not known, so this op is not checked`;
  report(op, {
    code: 'misspelt-dialect',
    severity: 'warning',
    at: op,
    message,
    meant,
    hint: `did you mean '${meant}'?`,
  });
}

function dialectsNear(written: string, rules: Rules): readonly string[] {
  let known = slips.get(rules);
  if (!known || known.size > MOST_REMEMBERED) {
    known = new Map();
    slips.set(rules, known);
  }
  let near = known.get(written);
  if (!near) {
    const isKnown = rules.dialectNames.includes(written) || rules.isOfOtherRelease(written);
    near = isKnown ? [] : rules.dialectNames.filter((dialect) => isSlipFor(written, dialect));
    known.set(written, near);
  }
  return near;
}

/** Projects name a dialect after the one that it resembles, and give it the same ops: `tpu`, `ptensor`, `gpux`. */
function isSlipFor(written: string, dialect: string): boolean {
  if (!nearest(written, [dialect], 1)) return false;
  const isSwap = [...written].sort().join() === [...dialect].sort().join();
  if (isSwap) return true;
  const isVariant = written.slice(1) === dialect.slice(1) || written.endsWith(dialect) || written.startsWith(dialect);
  return dialect.length > 3 && !isVariant && !/[\d_]/.test(written);
}
