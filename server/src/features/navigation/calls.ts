/** Calls and kernel launches, by caller and by callee. */

import type { OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import type { Chunk } from '../../ir/chunk';
import { type Item, SymbolMention } from '../../ir/item';
import { Operation } from '../../ir/operation';
import type { Region } from '../../ir/region';
import { walk } from '../../ir/walk';
import { resolveSymbol } from '../../semantics/symbols';
import { focusOf } from '../ranges';
import { calleePathOf, firstReference, isCall } from './callee';
import { symbolNamedBy } from './symbols';

export interface Call {
  readonly op: Operation;
  readonly callee: Operation;
  readonly isLaunch: boolean;
  /** The callee's name in the call, or the op's name where an alias hides that. */
  readonly range: OffsetRange;
}

/** An op of an unknown dialect has no interfaces, so its name must tell. */
const NAMED_LIKE_A_CALL = /[._](call|invoke|launch|launch_func)$/i;

/** One walk serves every question until the next edit. */
const indexes = new WeakMap<Chunk, { readonly revision: number; readonly calls: Map<Operation, Call[]> }>();

/** In text order. */
export function callsTo(analysis: Analysis, callee: Operation): readonly Call[] {
  const { revision } = analysis;
  const chunk = analysis.chunkAt(callee.start);
  let index = indexes.get(chunk);
  if (index?.revision !== revision) {
    index = { revision, calls: groupCalls(callsIn(chunk, chunk.body), (call) => call.callee) };
    indexes.set(chunk, index);
  }
  return index.calls.get(callee) ?? [];
}

/** In text order. */
export function launchesOf(analysis: Analysis, kernel: Operation): Call[] {
  return callsTo(analysis, kernel).filter((call) => call.isLaunch);
}

/** At any depth. Indirect calls, and calls of what has no definition, are left out. */
export function callsIn(chunk: Chunk, region: Region): Call[] {
  const calls: Call[] = [];
  walk(region, (item) => {
    const call = item.mentions.length > 0 && callOf(chunk, item);
    if (call) calls.push(call);
  });
  return calls;
}

/** The nearest op around a call that has a name. */
export function callerOf({ op }: Call): Operation | undefined {
  let caller = op.parent;
  while (caller && caller.symbolName === undefined) caller = caller.parent;
  return caller;
}

export function groupCalls(calls: readonly Call[], keyOf: (call: Call) => Operation): Map<Operation, Call[]> {
  const groups = new Map<Operation, Call[]>();
  for (const call of calls) {
    const key = keyOf(call);
    const group = groups.get(key);
    if (group) group.push(call);
    else groups.set(key, [call]);
  }
  return groups;
}

function callOf(chunk: Chunk, op: Item): Call | undefined {
  if (!(op instanceof Operation) || !(isCall(op) || NAMED_LIKE_A_CALL.test(op.name))) return undefined;
  const mentions = op.mentions.filter((each) => each instanceof SymbolMention);
  const path = calleePathOf(op);
  const mention = path
    ? mentions.find((each) => each.path.length === path.length && each.path.every((step, at) => step === path[at]))
    : !op.isParsed && firstReference(op);
  const callee = mention ? symbolNamedBy(mention, chunk) : path && resolveSymbol(op, path);
  return callee && { op, callee, isLaunch: /launch/i.test(op.name), range: focusOf(mention || op) };
}
