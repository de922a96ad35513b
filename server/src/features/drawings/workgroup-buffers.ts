/** The workgroup memory that a kernel has besides its `workgroup(...)` buffers. */
import { allocationsOf } from '../../dataflow/buffers';
import { allocatedBytesOf } from '../../hazards/launch/workgroup-memory';
import { SymbolMention } from '../../ir/item';
import { Operation } from '../../ir/operation';
import { walkFrom } from '../../ir/walk';
import { resolveSymbol, symbolsIn } from '../../semantics/symbols';

/** In bytes. */
export interface WorkgroupBuffers {
  /** The globals that it names, itself or through the functions that it calls. The back end gives it only those. */
  readonly globals: number;
  /** The rest of its module's. */
  readonly unusedGlobals: number;
  /** Allocs whose lives do not overlap may share their memory, so this is an upper bound. */
  readonly allocated: number;
}

export function workgroupBuffersOf(kernel: Operation): WorkgroupBuffers {
  const reached = new Set([kernel]);
  const allocs: Operation[] = [];
  for (const caller of reached) {
    walkFrom(caller, (op) => {
      if (!(op instanceof Operation)) return;
      if (allocationsOf(op).some(({ kind }) => kind === 'heap' || kind === 'stack')) allocs.push(op);
      for (const mention of op.mentions) {
        const named = mention instanceof SymbolMention && !mention.isDefinition && resolveSymbol(op, mention.path);
        if (named && !named.definition?.isSymbolTable) reached.add(named);
      }
    });
  }
  const siblings = kernel.symbolName !== undefined && kernel.region ? [...symbolsIn(kernel.region)] : [];
  return {
    globals: bytesOf([...reached].filter(isGlobal)),
    unusedGlobals: bytesOf(siblings.filter((op) => isGlobal(op) && !reached.has(op))),
    allocated: bytesOf(allocs),
  };
}

const isGlobal = (op: Operation): boolean => allocationsOf(op).some(({ kind }) => kind === 'global');

const bytesOf = (ops: readonly Operation[]): number => ops.reduce((sum, op) => sum + (allocatedBytesOf(op) ?? 0), 0);
