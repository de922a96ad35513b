/** The least padding that rids an access of its bank conflict, found by working the conflicts out again. */
import { inThread } from '../../dataflow/threads/trace';
import { stridesAndOffset } from '../../ir/strides';
import { DYNAMIC } from '../../ir/types';
import { BANK_BYTES } from '../../targets/memory-systems';
import { widthOf } from './costs';
import type { SubgroupAccess } from './subgroup-accesses';

/** A word for each of 32 banks. More padding than that only repeats the patterns. */
export const BANK_ROW_BYTES = 32 * BANK_BYTES;

export interface Padding {
  /** False for a flat buffer, whose indices must skip the padding. */
  readonly hasRows: boolean;
  /** `added` elements go after every `after`. */
  readonly after: number;
  readonly added: number;
  /** Of the op, once padded. */
  readonly degree: number;
}

/** `all` has the kernel's accesses. Undefined where no padding helps the op and leaves the buffer's others as good. */
export function paddingFor(
  access: SubgroupAccess,
  all: readonly SubgroupAccess[],
  degreeOf: (access: SubgroupAccess) => number,
): Padding | undefined {
  const { op, buffer, elementBytes } = access.event;
  const row = rowBytesOf(access);
  const ofBuffer = all.filter(({ event }) => event.buffer === buffer);
  const own = ofBuffer.filter(({ event }) => event.op === op);
  // A view with other rows may be another tile in the same memory, which the padding does not reach.
  const others = ofBuffer.filter((each) => each.event.op !== op && rowBytesOf(each) === row);
  const after = row ?? BANK_ROW_BYTES;
  // Vectors must stay aligned, and in one piece.
  const step = [...own, ...others].reduce((most, each) => Math.max(most, widthOf(each)), elementBytes);
  if (after % step !== 0) return undefined;
  const before = others.map(degreeOf);
  let best: Padding | undefined;
  let least = Math.floor(degreeOf(access) / 2) + 1;
  for (let added = step; added <= Math.min(after, BANK_ROW_BYTES) && least > 1; added += step) {
    const degreeWith = (each: SubgroupAccess): number => degreeOf(padded(each, after, added));
    const degree = own.reduce((most, each) => (most < least ? Math.max(most, degreeWith(each)) : most), 1);
    if (degree >= least || others.some((each, index) => degreeWith(each) > Math.max(before[index], 2))) continue;
    least = degree;
    best = { hasRows: row !== undefined, after: after / elementBytes, added: added / elementBytes, degree };
  }
  return best;
}

/** Of the memref that the op names, or for a single row or column, of the buffer behind it. */
function rowBytesOf({ event, firstThread, spans }: SubgroupAccess): number | undefined {
  const { layout, elementBytes, buffer } = event;
  const strides = layout.strides.map((stride) => inThread(stride, firstThread + spans[0].lane));
  // The second shortest stride, which also finds the rows of a transposed view.
  const rows = strides.filter((stride) => stride > elementBytes);
  if (rows.length > 0 && strides.includes(elementBytes)) return Math.min(...rows);
  const { type } = buffer.value;
  const row = type.kind === 'memref' ? stridesAndOffset(type)?.strides.at(-2) : undefined;
  return row !== undefined && row !== DYNAMIC && row > 1 ? row * elementBytes : undefined;
}

function padded(access: SubgroupAccess, after: number, added: number): SubgroupAccess {
  const { buffer, layout } = access.event;
  // A tile in dynamic shared memory starts where its view does.
  const origin = buffer.kind === 'dynamic-shared' && typeof layout.offset === 'number' ? layout.offset : 0;
  const moved = (start: number): number => start + Math.floor((start - origin) / after) * added;
  return { ...access, spans: access.spans.map((span) => ({ ...span, start: moved(span.start) })) };
}
