/** A buffer under all its names: the memref that it starts as, and the casts and views of that. */
import type { Operation } from '../../ir/operation';
import type { Use, Value } from '../../ir/value';
import type { Reader } from '../../semantics/inspector';

export interface BufferUse {
  readonly use: Use;
  readonly op: Operation;
  /** The last view on the way that may leave out some of the buffer; undefined for all of it. */
  readonly part: Value | undefined;
}

/** For a check that runs once or so for each buffer. */
export const MOST_USES = 4096;
const MOST_VIEWS = 32;

const names = (dialect: string, mnemonics: string): string[] =>
  mnemonics.split(' ').map((each) => `${dialect}.${each}`);

const PARTIAL_VIEWS = new Set(names('memref', 'subview view reinterpret_cast extract_strided_metadata'));
/** The first result of each names the memory of its first operand. */
const VIEWS = new Set([
  ...PARTIAL_VIEWS,
  ...names('memref', 'cast memory_space_cast reshape expand_shape collapse_shape transpose assume_alignment'),
  ...names('linalg', 'expand_shape collapse_shape'),
  'vector.type_cast',
  'amdgpu.fat_raw_buffer_cast',
]);
/** These read the descriptor, and not the memory. */
const QUERIES = new Set([...names('memref', 'dim rank extract_aligned_pointer_as_index'), 'std.rank']);

const STORES = new Set([
  ...names('memref', 'store atomic_rmw generic_atomic_rmw'),
  ...names('std', 'atomic_rmw generic_atomic_rmw'),
  ...names('affine', 'store vector_store'),
  ...names('vector', 'store transfer_write maskedstore scatter compressstore'),
]);
const LOADS = new Set([
  'memref.load',
  ...names('affine', 'load vector_load'),
  ...names('vector', 'load transfer_read maskedload gather expandload'),
]);

/** Whether the memref is what the op stores, and not where. */
const isStoredValue = ({ op, use }: BufferUse): boolean =>
  (op.name === 'memref.store' || op.name === 'affine.store') && use === op.operands[0];

export const isLoad = ({ op }: BufferUse): boolean => LOADS.has(op.name);
export const isStore = (each: BufferUse): boolean => STORES.has(each.op.name) && !isStoredValue(each);
export const isFree = ({ name }: Operation): boolean => name === 'gpu.dealloc' || name === 'memref.dealloc';

/** The memref that an operand is, or is a cast or view of. */
export function bufferOf(reader: Reader, operand: Use): Value {
  let use = operand;
  for (let step = 0; step < MOST_VIEWS; step++) {
    const { owner, argumentOf } = reader.value(use);
    const view = !argumentOf && (owner as Operation);
    if (!view || !isView(view)) break;
    use = view.operands[0];
  }
  return reader.value(use);
}

/** In no order, and without the views themselves and unparsed ops. Empty where there are more than `most`. */
export function usesOfBuffer(reader: Reader, buffer: Value, most: number): BufferUse[] {
  const found: BufferUse[] = [];
  const parts = new Map<Value, Value | undefined>([[buffer, undefined]]);
  let left = most;
  for (const [value, part] of parts) {
    const uses = reader.uses(value, left);
    if (!uses) return [];
    left -= uses.length;
    for (const use of uses) {
      const op = use.owner;
      if (!op.isParsed || QUERIES.has(op.name)) continue;
      if (!isView(op) || use !== op.operands[0]) found.push({ use, op, part });
      else if (op.results.length > 0) parts.set(op.results[0], PARTIAL_VIEWS.has(op.name) ? op.results[0] : part);
    }
  }
  return found;
}

/** In text order, and the first for each op. */
export function oneForEachOp(uses: readonly BufferUse[]): BufferUse[] {
  const sorted = uses.toSorted((a, b) => a.use.focusStart - b.use.focusStart);
  return sorted.filter(({ op }, index) => op !== sorted[index - 1]?.op);
}

const isView = (op: Operation): boolean => VIEWS.has(op.name) && op.isParsed && op.operands.length > 0;
