/** The order in which the host reaches two ops of one function. */
import { isCounted } from '../../interfaces/control';
import { meaningOf } from '../../interfaces/meaning';
import type { Operation } from '../../ir/operation';
import type { Region } from '../../ir/region';
import { dominanceOf } from '../../semantics/dominance';
import type { Reader } from '../../semantics/inspector';

/** A counted loop whose rounds run one after another. */
export function isForLoop(op: Operation): boolean {
  const loop = meaningOf(op).loop?.(op);
  return loop !== undefined && isCounted(loop) && !loop.isParallel;
}

/** The same, or a loop that goes on while a condition holds. */
export function isSequentialLoop(op: Operation): boolean {
  const loop = meaningOf(op).loop?.(op);
  return loop !== undefined && !(isCounted(loop) && loop.isParallel);
}

export const isRegionBranch = (op: Operation): boolean => meaningOf(op).regionBranch !== undefined;

/** Whether the host cannot reach `second` without passing `first`. */
export function dominates(reader: Reader, first: Operation, second: Operation): boolean {
  const { region } = first;
  const other = region && ancestorIn(reader, region, second);
  if (!region || !other || other === first || (region.owner.definition?.hasGraphRegions ?? true)) return false;
  const [from, to] = [region.blockOf(first), region.blockOf(other)];
  if (from === to) return first.position < other.position;
  // A change to the graph of blocks checks all ops in the region again, so only one outside it needs a watch.
  if (!ancestorIn(reader, region, reader.op)) reader.lastOp(from);
  const dominance = dominanceOf(region);
  return dominance.isReachable(to) && dominance.dominates(from, to);
}

/** Whether `second` comes after `first`, where that runs at all. Ops under separate conditions may exclude each other. */
export function precedes(reader: Reader, first: Operation, second: Operation): boolean {
  let isConditional = false;
  for (let op = first; op.region; op = reader.read(op.region.owner)) {
    const other = ancestorIn(reader, op.region, second);
    if (other) return !(isConditional && other !== second) && dominates(reader, op, other);
    const { owner } = op.region;
    if (!owner.definition || owner.definition.isIsolatedFromAbove) return false;
    isConditional ||= !isForLoop(reader.read(owner));
  }
  return false;
}

/** The op itself, or the one around it, that stands directly in `region`. */
function ancestorIn(reader: Reader, region: Region, op: Operation): Operation | undefined {
  let ancestor = op;
  while (ancestor.region !== region) {
    const { parent } = ancestor;
    if (!parent || parent.definition?.isIsolatedFromAbove) return undefined;
    ancestor = reader.read(parent);
  }
  return ancestor;
}
