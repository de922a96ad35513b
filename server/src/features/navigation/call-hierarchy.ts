import type { OffsetRange } from '../../analysis/diagnostic';
import type { Analysis } from '../../document/analysis';
import type { Operation } from '../../ir/operation';
import { describeSymbol, type SymbolEntry } from '../structure/outline';
import { type Call, callerOf, callsIn, callsTo, groupCalls } from './calls';
import { subjectAt } from './subject';

export interface CallEdge {
  /** The other end. A call that stands in nothing named is its own caller. */
  readonly entry: SymbolEntry;
  readonly ranges: readonly OffsetRange[];
}

/** The function or kernel that is named at the cursor. */
export function callableAt(analysis: Analysis, offset: number): SymbolEntry | undefined {
  const op = symbolAt(analysis, offset);
  if (!op) return undefined;
  const entry = describeSymbol(analysis.buffer, op);
  return entry.kind === 'function' || entry.kind === 'kernel' || callsTo(analysis, op).length > 0 ? entry : undefined;
}

export function incomingCalls(analysis: Analysis, offset: number): CallEdge[] {
  const op = symbolAt(analysis, offset);
  return edges(analysis, op ? callsTo(analysis, op) : [], (call) => callerOf(call) ?? call.op);
}

export function outgoingCalls(analysis: Analysis, offset: number): CallEdge[] {
  const op = symbolAt(analysis, offset);
  const calls = op?.regions.flatMap((region) => callsIn(analysis.chunkAt(offset), region)) ?? [];
  const own = calls.filter((call) => callerOf(call) === op);
  return edges(analysis, own, (call) => call.callee);
}

function symbolAt(analysis: Analysis, offset: number): Operation | undefined {
  const subject = subjectAt(analysis, offset);
  return subject?.kind === 'symbol' ? subject.op : undefined;
}

function edges({ buffer }: Analysis, calls: readonly Call[], endOf: (call: Call) => Operation): CallEdge[] {
  return [...groupCalls(calls, endOf)].map(([op, group]) => {
    const entry = describeSymbol(buffer, op);
    return { entry: entry.isNamed ? entry : { ...entry, name: op.name }, ranges: group.map(({ range }) => range) };
  });
}
