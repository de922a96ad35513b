/** The workgroup memory that a kernel has besides its `workgroup(...)` buffers. */
import { allocationsOf } from '../../dataflow/buffers';
import { bytesOf, workgroupUseOf } from '../../hazards/launch/workgroup-memory';
import { Operation } from '../../ir/operation';
import type { Region } from '../../ir/region';
import { walk } from '../../ir/walk';
import { resolveSymbol, symbolsIn } from '../../semantics/symbols';

/** In bytes. */
export interface WorkgroupBuffers {
  /** The globals that it names, itself or through the functions that it calls. The back end gives it only those. */
  readonly globals: number;
  /** The rest of its module's. */
  readonly unusedGlobals: number;
  /** The most that its allocs take at one time. */
  readonly allocated: number;
}

export function workgroupBuffersOf(kernel: Operation): WorkgroupBuffers {
  const lookUpSymbol = (path: readonly string[], from = kernel): Operation | undefined => resolveSymbol(from, path);
  const { globals, allocs } = workgroupUseOf({ walk: opsIn, lookUpSymbol }, kernel);
  const used = new Set(globals);
  const siblings = kernel.symbolName !== undefined && kernel.region ? [...symbolsIn(kernel.region)] : [];
  return {
    globals: bytesOf(globals),
    unusedGlobals: bytesOf(siblings.filter((op) => isGlobal(op) && !used.has(op))),
    allocated: bytesOf(allocs),
  };
}

const isGlobal = (op: Operation): boolean => allocationsOf(op).some(({ kind }) => kind === 'global');

function opsIn(region: Region): Operation[] {
  const ops: Operation[] = [];
  walk(region, (item) => (item instanceof Operation ? ops.push(item) : false));
  return ops;
}
