/** A buffer under all its names: the memref that it starts as, and the casts and views of that. */
import { meaningOf } from '../interfaces/meaning';
import type { Access, Allocation, View } from '../interfaces/memory';
import type { Operation } from '../ir/operation';
import type { Use, Value } from '../ir/value';
import type { Reader } from '../semantics/inspector';

export interface BufferUse {
  readonly use: Use;
  readonly op: Operation;
  /** The last view on the way that may leave out some of the buffer; undefined for all of it. */
  readonly part: Value | undefined;
}

/** For a check that runs once or so for each buffer. */
export const MOST_USES = 4096;
export const MOST_VIEWS = 32;

/** How the op reads or writes the buffer; undefined where it only passes it on or stores it, or we do not know. */
export const accessOf = ({ op, use }: Pick<BufferUse, 'op' | 'use'>): Access | undefined =>
  meaningOf(op)
    .accesses?.(op)
    .find(({ buffer }) => buffer === use);

export const isFree = (op: Operation): boolean => meaningOf(op).deallocation !== undefined;

/** An op may free one operand and only read another. */
export const freesBuffer = ({ op, use }: Pick<BufferUse, 'op' | 'use'>): boolean =>
  meaningOf(op).deallocation?.(op) === use;

export const allocationsOf = (op: Operation): readonly Allocation[] => meaningOf(op).allocations?.(op) ?? [];

/** The view that makes a value. Whoever read the value from a use has a watch on its op. */
export function viewBehind(value: Value): View | undefined {
  const view = value.argumentOf ? undefined : viewOf(value.owner as Operation);
  return view?.result === value || view?.twin === value ? view : undefined;
}

/** The memref that an operand is, or is a cast or view of. */
export const bufferOf = (reader: Reader, operand: Use): Value => bufferBehind(reader, reader.value(operand));

export function bufferBehind(reader: Pick<Reader, 'value'>, start: Value): Value {
  let value = start;
  for (let step = 0; step < MOST_VIEWS; step++) {
    const view = viewBehind(value);
    if (!view) break;
    value = reader.value(view.source);
  }
  return value;
}

/** In no order, and without the views themselves or, unless asked, unparsed ops. Empty where there are more than `most`. */
export function usesOfBuffer(reader: Reader, buffer: Value, most: number, withUnparsed = false): BufferUse[] {
  const found: BufferUse[] = [];
  const parts = new Map<Value, Value | undefined>([[buffer, undefined]]);
  let left = most;
  for (const [value, part] of parts) {
    const uses = reader.uses(value, left);
    if (!uses) return [];
    left -= uses.length;
    for (const use of uses) {
      const op = use.owner;
      if (!(op.isParsed || withUnparsed) || meaningOf(op).readsDescriptorOnly) continue;
      const view = viewOf(op);
      if (view?.source === use) for (const name of namesOf(view)) parts.set(name, view.isPartial ? view.result : part);
      else found.push({ use, op, part });
    }
  }
  return found;
}

/** In text order, and the first for each op. */
export function oneForEachOp(uses: readonly BufferUse[]): BufferUse[] {
  // A use's offset takes a walk to the root, which is too slow to repeat in a sort.
  const placed = uses.map((each) => ({ each, start: each.use.focusStart }));
  const sorted = placed.sort((a, b) => a.start - b.start).map(({ each }) => each);
  return sorted.filter(({ op }, index) => op !== sorted[index - 1]?.op);
}

export const namesOf = ({ result, twin }: View): Value[] => (twin ? [result, twin] : [result]);

export const viewOf = (op: Operation): View | undefined => meaningOf(op).view?.(op);
