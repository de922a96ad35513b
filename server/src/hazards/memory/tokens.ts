/** How async tokens order the ops that make and take them. */
import { Operation } from '../../ir/operation';
import { isDialectType } from '../../ir/type-queries';
import type { Use, Value } from '../../ir/value';
import type { Reader } from '../../semantics/inspector';
import { isForLoop, isRegionBranch, precedes } from './order';

export interface Awaited {
  /** The op that makes the token first, then those that it waits for, nearest first. Joins are among them. */
  readonly ops: readonly Operation[];
  /** False where there are more than were asked for, or where a token comes from an argument or an unknown op. */
  readonly isComplete: boolean;
}

/** The most uses of tokens that one question follows. */
const MOST_STEPS = 256;

export const isToken = ({ type }: Use | Value): boolean => isDialectType(type, 'gpu.async.token');

/** The token of an op that runs on a stream; undefined where the host waits for the op. */
export const tokenOf = (op: Operation): Value | undefined => (isStreamOp(op) ? op.results.find(isToken) : undefined);

/** What has finished, or through a branch or loop may have, once a token is ready. It records no dependency. */
export function whatTokenWaitsFor(token: Value, most = 32): Awaited {
  const ops: Operation[] = [];
  const tokens = new Set([token]);
  let isComplete = true;
  for (const each of tokens) {
    if (ops.length === most || tokens.size > MOST_STEPS) return { ops, isComplete: false };
    const { owner } = each;
    const isMade = !each.argumentOf && owner instanceof Operation && isStreamOp(owner);
    if (isMade) ops.push(owner);
    const sources = isMade ? owner.operands.filter(isToken) : carriedInto(each);
    isComplete &&= sources?.every((use) => use?.value) ?? false;
    for (const use of sources ?? []) if (use?.value) tokens.add(use.value);
  }
  return { ops, isComplete };
}

/**
 * Whether the work behind `token` may still run when `later` starts: certainly no token path or host wait lies between.
 * `finished` holds ops that are known to end before `later`, where the search can stop.
 */
export function isPendingAt(
  reader: Reader,
  token: Value,
  later: Operation,
  finished?: ReadonlySet<Operation>,
): boolean {
  const tokens = new Set([token]);
  let steps = MOST_STEPS;
  for (const each of tokens) {
    const uses = reader.uses(each, steps);
    if (!uses || uses.some(({ owner }) => owner === later || finished?.has(owner))) return false;
    steps -= uses.length;
    for (const use of uses.sort((a, b) => a.focusStart - b.focusStart)) {
      if (precedes(reader, later, use.owner)) continue;
      const heirs = heirsOf(reader, use);
      if (!heirs) return false;
      for (const heir of heirs) tokens.add(heir);
    }
  }
  return true;
}

const isStreamOp = (op: Operation): boolean => op.isParsed && op.definition?.declares('asyncDependencies') === true;

/** The tokens that wait for a used one. Undefined where the host waits for it, or may. */
function heirsOf(reader: Reader, use: Use): Value[] | undefined {
  const user = use.owner;
  const token = tokenOf(user);
  if (token) return [token];
  const carrier = user.definition?.isTerminator && user.parent ? reader.read(user.parent) : user;
  const isLoop = isForLoop(carrier);
  if (!user.isParsed || user.successors.length > 0 || !(isLoop || isRegionBranch(carrier))) return undefined;
  const fromEnd = user.operands.indexOf(use) - user.operands.length;
  const heirs = [carrier.results.at(fromEnd), ...(isLoop ? [carrier.regions[0]?.arguments.at(fromEnd)] : [])];
  return heirs.every((heir) => heir !== undefined) ? heirs : undefined;
}

/** The operands that a result or argument of a loop or branch takes its value from. */
function carriedInto(token: Value): (Use | undefined)[] | undefined {
  const carrier = token.argumentOf?.owner ?? token.owner;
  if (!(carrier instanceof Operation) || !carrier.isParsed) return undefined;
  const isLoop = isForLoop(carrier);
  if (!isLoop && (token.argumentOf || !isRegionBranch(carrier))) return undefined;
  const fromEnd = token.index - (token.argumentOf?.arguments ?? carrier.results).length;
  const yielded = carrier.regions.map(({ last }) =>
    last instanceof Operation ? last.operands.at(fromEnd) : undefined,
  );
  return isLoop ? [...yielded, carrier.operands.at(fromEnd)] : yielded;
}
