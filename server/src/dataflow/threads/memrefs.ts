/** Where the elements of a buffer, and of each view of it, lie. */
import { memorySpaceOf } from '../../dialects/common/buffer-meanings';
import { byteSizeOf } from '../../dialects/common/sizes';
import type { Sizes, View, ViewMap } from '../../interfaces/memory';
import type { Term } from '../../interfaces/term';
import { Operation } from '../../ir/operation';
import { stridesAndOffset } from '../../ir/strides';
import { DYNAMIC, type Type } from '../../ir/types';
import type { Use, Value } from '../../ir/value';
import type { Reader } from '../../semantics/inspector';
import { allocationsOf, MOST_VIEWS, viewBehind } from '../buffers';
import { ifUnderstood } from '../source';
import { addProduct, isUnknown, times } from './arithmetic';
import type { Buffer, Layout, PerThread } from './trace';
import type { MemRef } from './values';

export type Evaluate = (term: Term | undefined) => PerThread;

export const elementBytesOf = (type: Type): number =>
  (type.kind === 'memref' && byteSizeOf(type.element)) || Number.NaN;

const orUnknown = (number: number): number => (number === DYNAMIC ? Number.NaN : number);

const shapeOf = (type: Type): number[] => (type.kind === 'memref' && type.shape?.map(orUnknown)) || [];

function rowMajor(sizes: readonly PerThread[], last: PerThread): PerThread[] {
  const strides = sizes.map(() => last);
  for (let index = sizes.length - 2; index >= 0; index--) strides[index] = times(strides[index + 1], sizes[index + 1]);
  return strides;
}

export const addressOf = ({ offset, strides }: Layout, indices: readonly PerThread[]): PerThread =>
  indices.reduce((sum, index, dimension) => addProduct(sum, index, strides[dimension] ?? Number.NaN), offset);

/** Memory that nothing else names. Its type gives the space where `facts` do not. */
export function newBuffer(
  value: Value,
  facts: Pick<Buffer, 'kind' | 'space' | 'startsUndefined'>,
  sizes: readonly PerThread[] = shapeOf(value.type),
): MemRef {
  const { type } = value;
  const element = elementBytesOf(type);
  const isRanked = type.kind === 'memref' && type.shape !== undefined;
  const isDense = isRanked && !type.layout;
  const layout = isRanked && !isDense ? ifUnderstood(() => stridesAndOffset(type)) : undefined;
  const strides = isDense
    ? rowMajor(sizes, element)
    : sizes.map((_, dimension) => orUnknown(layout?.strides[dimension] ?? DYNAMIC) * element);
  const total = isDense ? sizes.reduce(times, element) : Number.NaN;
  const bytes = typeof total === 'number' ? total : Number.NaN;
  const space = facts.space ?? (type.kind === 'memref' && type.memorySpace ? memorySpaceOf(type) : 'global');
  const buffer = { value, space, kind: facts.kind, bytes, startsUndefined: facts.startsUndefined };
  // Where the offset is not known, bytes are counted from the first element.
  const offset = isDense ? 0 : orUnknown(layout?.offset ?? DYNAMIC) * element;
  const base = Number.isNaN(offset) ? Number.NaN : 0;
  return { kind: 'memref', buffer, base, offset: offset || 0, sizes, strides, limit: bytes, checksBounds: false };
}

export const newArgument = (value: Value): MemRef =>
  newBuffer(value, { kind: 'argument', space: undefined, startsUndefined: false });

export function viewThrough(source: MemRef, view: View, map: ViewMap, evaluate: Evaluate): MemRef {
  const { type } = view.result;
  const result = { ...source, ...mapped(source, map, elementBytesOf(type), evaluate) };
  if (view.checksBounds) result.checksBounds = true;
  // The type of an argument need not cover all the memory behind its pointer.
  const mayReachFurther = map.kind === 'strided' && source.buffer.kind === 'argument';
  const isPacked = type.kind === 'memref' && 'width' in type.element && type.element.width % 8 !== 0;
  if (mayReachFurther || (isPacked && map.kind === 'contiguous')) result.limit = Number.NaN;
  if (type.kind !== 'memref' || !type.shape) return result;
  result.sizes = shapeOf(type).map((size, dimension) => (isUnknown(size) ? (result.sizes[dimension] ?? size) : size));
  if (!type.layout && map.kind === 'same') result.strides = rowMajor(result.sizes, elementBytesOf(type));
  return result;
}

/** Outside a run: the buffer behind an operand, through all its views. Like a check, it may not understand. */
export function memRefBehind(reader: Reader, operand: Use, evaluate: Evaluate, depth = 0): MemRef | undefined {
  const value = reader.value(operand);
  if (Number.isNaN(elementBytesOf(value.type)) || depth > MOST_VIEWS) return undefined;
  const view = viewBehind(value);
  if (view) {
    const [source, map] = [memRefBehind(reader, view.source, evaluate, depth + 1), view.map()];
    return source && map && viewThrough(source, view, map, evaluate);
  }
  const { owner } = value;
  const made = owner instanceof Operation ? allocationsOf(owner).find(({ buffer }) => buffer === value) : undefined;
  if (!made?.sizes) return newArgument(value);
  return newBuffer(
    value,
    { kind: made.kind, space: made.space, startsUndefined: false },
    made.sizes.map((size) => evaluate(size)),
  );
}

function mapped(source: MemRef, map: ViewMap, element: number, evaluate: Evaluate): Partial<MemRef> {
  const all = (terms: Sizes): PerThread[] => terms.map((term) => evaluate(term));
  const pick = (from: readonly PerThread[], places: readonly number[]): PerThread[] =>
    places.map((place) => from[place] ?? Number.NaN);
  switch (map.kind) {
    case 'same':
      return {};
    case 'slice': {
      const steps = all(map.strides).map((step, dimension) => times(step, source.strides[dimension] ?? Number.NaN));
      const offset = addressOf(source, all(map.offsets));
      return { offset, sizes: pick(all(map.sizes), map.dimensions), strides: pick(steps, map.dimensions) };
    }
    case 'permutation':
      return { sizes: pick(source.sizes, map.dimensions), strides: pick(source.strides, map.dimensions) };
    case 'expansion': {
      const sizes = all(map.sizes);
      const steps = map.groups.flatMap((group, index) =>
        rowMajor(pick(sizes, group), source.strides[index] ?? Number.NaN),
      );
      return { sizes, strides: map.groups.length > 0 ? steps : rowMajor(sizes, element) };
    }
    case 'collapse': {
      // The stride of a dimension of size 1 means nothing.
      const inner = map.groups.map((group) => group.findLast((each) => source.sizes[each] !== 1) ?? group[0]);
      const sizes = map.groups.map((group) => pick(source.sizes, group).reduce(times, 1));
      return { sizes, strides: pick(source.strides, inner) };
    }
    case 'strided': {
      const strides = all(map.strides).map((stride) => times(stride, element));
      return { offset: addProduct(source.base, evaluate(map.offset), element), sizes: all(map.sizes), strides };
    }
    case 'contiguous': {
      const [offset, sizes] = [addProduct(source.offset, evaluate(map.byteShift), 1), all(map.sizes)];
      return { base: offset, offset, sizes, strides: rowMajor(sizes, element) };
    }
  }
}
