/** What the ops that run on streams do to a buffer. */

import { accessOf, type BufferUse, freesBuffer, isFree, usesOfBuffer, viewBehind } from '../../dataflow/buffers';
import { isNeverReached } from '../../dataflow/ranges';
import { meaningOf } from '../../interfaces/meaning';
import { symbolPathOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import type { Value } from '../../ir/value';
import type { Reader } from '../../semantics/inspector';
import { tokenOf } from './tokens';

export interface StreamAccess extends BufferUse {
  /** `op` itself, or the `gpu.launch` around it. */
  readonly issuer: Operation;
  readonly token: Value;
  /** Of the use. It takes a walk to the root, which is too slow to repeat in a sort. */
  readonly start: number;
}

const MOST_USES_IN_KERNEL = 256;

/** In text order. */
export function streamAccessesOf(reader: Reader, buffer: Value, most: number): StreamAccess[] {
  const accesses: StreamAccess[] = [];
  for (const { op, use, part } of usesOfBuffer(reader, buffer, most)) {
    const own = tokenOf(op);
    const issuer = own ? op : launchAround(reader, op, buffer);
    const token = own ?? (issuer && tokenOf(issuer));
    if (issuer && token) accesses.push({ op, use, part, issuer, token, start: use.focusStart });
  }
  return accesses.sort((a, b) => a.start - b.start);
}

export const isTransfer = (op: Operation): boolean =>
  meaningOf(op)
    .accesses?.(op)
    .some(({ by }) => by === 'runtime') ?? false;

const isStore = (each: BufferUse): boolean => (accessOf(each)?.effect ?? 'read') !== 'read';

/** Whether it frees or overwrites all that its operand names. */
export const destroys = (each: BufferUse): boolean => freesBuffer(each) || (isTransfer(each.op) && isStore(each));

/** Whether a kernel has a store to the buffer. Calls are not followed. */
export function kernelStores(reader: Reader, access: BufferUse): boolean {
  const { op, use } = access;
  const isLiveStore = (each: BufferUse): boolean => isStore(each) && !isNeverReached(reader, each.op);
  if (op.name !== 'gpu.launch_func') return isLiveStore(access);
  const path = symbolPathOf(op.attribute('kernel'));
  const kernel = path && reader.lookUpSymbol(path);
  const body = kernel?.regions[0];
  if (!body?.entryBlock) return false;
  const operands = op.operandGroup(op.definition?.declares('kernelOperands') ? 'kernelOperands' : 'operands');
  const parameter = body.arguments[operands.indexOf(use)];
  if (!parameter) return false;
  // In the generic form a label declares the parameters, and may change without the kernel.
  if (parameter.owner !== kernel) reader.lastOp(body.entryBlock);
  return usesOfBuffer(reader, parameter, MOST_USES_IN_KERNEL).some(isLiveStore);
}

/** Whether some memory is certainly touched by both. A kernel may keep to any part of what it is given. */
export function overlap(reader: Reader, transfer: BufferUse, other: BufferUse): boolean {
  if (isFree(transfer.op) || !transfer.part || transfer.part === other.part) return true;
  return isTransfer(other.op) && (!other.part || slicesOverlap(reader, transfer.part, other.part));
}

function slicesOverlap(reader: Reader, first: Value, second: Value): boolean {
  const [a, b] = [first, second].map((part) => denseSliceOf(reader, part));
  if (!a || !b || a.source !== b.source) return false;
  return a.offsets.every(
    (offset, axis) => offset < b.offsets[axis] + b.sizes[axis] && b.offsets[axis] < offset + a.sizes[axis],
  );
}

/** A slice with constant bounds and no gaps. */
function denseSliceOf(reader: Reader, part: Value): { source: Value; offsets: number[]; sizes: number[] } | undefined {
  const view = viewBehind(part);
  const map = view?.map();
  if (!view || map?.kind !== 'slice' || map.strides.some((stride) => stride !== 1n)) return undefined;
  if ([...map.offsets, ...map.sizes].some((term) => typeof term !== 'bigint')) return undefined;
  return { source: reader.value(view.source), offsets: map.offsets.map(Number), sizes: map.sizes.map(Number) };
}

function launchAround(reader: Reader, op: Operation, buffer: Value): Operation | undefined {
  for (let { region } = op; region && region !== buffer.region; region = region.parent) {
    if (reader.read(region.owner).name === 'gpu.launch') return region.owner;
  }
  return undefined;
}
