/** Where a memref's elements lie in the buffer behind it, through all the views between. */
import { allKnown, withOperands } from '../dialects/common/buffer-meanings';
import { byteSizeOf } from '../dialects/common/sizes';
import type { Sizes, ViewMap } from '../interfaces/memory';
import { apply, type Term } from '../interfaces/term';
import { Operation } from '../ir/operation';
import { stridesAndOffset } from '../ir/strides';
import { DYNAMIC } from '../ir/types';
import type { Use, Value } from '../ir/value';
import type { Reader } from '../semantics/inspector';
import { allocationsOf, MOST_VIEWS, viewBehind } from './buffers';

/** All but `sizes` are in bytes, from the base pointer of `buffer`. */
export interface Placement {
  readonly buffer: Value;
  /** The memref's own base pointer. */
  readonly base: Term;
  /** Its first element. */
  readonly offset: Term;
  readonly sizes: Sizes;
  readonly strides: readonly Term[];
}

/** Undefined where a stride or an offset is known only to the running program. Like a check, it may not understand. */
export function placementOf(reader: Reader, operand: Use, depth = 0): Placement | undefined {
  const value = reader.value(operand);
  const bytes = value.type.kind === 'memref' && byteSizeOf(value.type.element);
  if (!bytes || depth > MOST_VIEWS) return undefined;
  const view = viewBehind(value);
  if (!view) return wholeBuffer(value, BigInt(bytes));
  const [source, map] = [placementOf(reader, view.source, depth + 1), view.map()];
  return source && map && through(source, map, BigInt(bytes));
}

/** The byte at which an element starts. */
export const addressOf = ({ offset, strides }: Placement, indices: readonly Term[]): Term =>
  strides.reduce<Term>((sum, stride, dimension) => apply('add', sum, times(stride, indices[dimension] ?? 0n)), offset);

const times = (a: Term, b: Term): Term => (typeof a === 'bigint' && typeof b === 'bigint' ? a * b : apply('mul', a, b));

const product = (factors: Sizes): Term | undefined => (allKnown(factors) ? factors.reduce(times, 1n) : undefined);

const rowMajor = (sizes: Sizes, last: Term | undefined): Sizes =>
  sizes.map((_, dimension) => product([...sizes.slice(dimension + 1), last]));

const withStrides = (rest: Omit<Placement, 'strides'>, strides: Sizes): Placement | undefined =>
  allKnown(strides) ? { ...rest, strides } : undefined;

function wholeBuffer(buffer: Value, element: bigint): Placement | undefined {
  const { type, owner } = buffer;
  if (type.kind !== 'memref' || !type.shape) return undefined;
  const made = owner instanceof Operation ? allocationsOf(owner).find((each) => each.buffer === buffer) : undefined;
  const sizes = made?.sizes ?? withOperands(type.shape, []);
  if (!type.layout) return withStrides({ buffer, base: 0n, offset: 0n, sizes }, rowMajor(sizes, element));
  const layout = stridesAndOffset(type);
  if (!layout || [layout.offset, ...layout.strides].includes(DYNAMIC)) return undefined;
  const strides = layout.strides.map((stride) => BigInt(stride) * element);
  return { buffer, base: 0n, offset: BigInt(layout.offset) * element, sizes, strides };
}

function through(source: Placement, map: ViewMap, element: bigint): Placement | undefined {
  const { sizes, strides } = source;
  switch (map.kind) {
    case 'same':
      return source;
    case 'slice': {
      if (map.strides.length !== strides.length) return undefined;
      const kept = map.dimensions.map((dimension) => map.sizes[dimension]);
      const steps = map.dimensions.map((dimension) => times(strides[dimension], map.strides[dimension]));
      return { ...source, offset: addressOf(source, map.offsets), sizes: kept, strides: steps };
    }
    case 'permutation': {
      const permute = (terms: Sizes): Sizes => map.dimensions.map((dimension) => terms[dimension]);
      return withStrides({ ...source, sizes: permute(sizes) }, permute(strides));
    }
    case 'expansion': {
      const steps = map.groups.flatMap((group, index) =>
        rowMajor(
          group.map((each) => map.sizes[each]),
          strides[index],
        ),
      );
      return withStrides({ ...source, sizes: map.sizes }, strides.length > 0 ? steps : rowMajor(map.sizes, element));
    }
    case 'collapse': {
      const joined = map.groups.map((group) => product(group.map((each) => sizes[each])));
      // The stride of a dimension of size 1 means nothing.
      const steps = map.groups.map((group) => strides[group.findLast((each) => sizes[each] !== 1n) ?? group[0]]);
      return withStrides({ ...source, sizes: joined }, steps);
    }
    case 'strided': {
      const offset = apply('add', source.base, times(map.offset, element));
      return { ...source, offset, sizes: map.sizes, strides: map.strides.map((stride) => times(stride, element)) };
    }
    case 'contiguous': {
      const offset = apply('add', source.offset, map.byteShift);
      return withStrides({ ...source, base: offset, offset, sizes: map.sizes }, rowMajor(map.sizes, element));
    }
  }
}
