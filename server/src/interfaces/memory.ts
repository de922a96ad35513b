/**
 * The interfaces of ops that make, view, read or write buffers. Which buffer an op touches is cheap to ask. Which
 * elements is a function of its own, which gives undefined for a form that it cannot describe.
 */
import type { Operation } from '../ir/operation';
import type { Type } from '../ir/types';
import type { Use, Value } from '../ir/value';
import type { Term } from './term';

export type MemorySpace = 'global' | 'workgroup' | 'private' | 'constant';

/** One for each dimension; undefined where only the running program knows it. */
export type Sizes = readonly (Term | undefined)[];

export interface Allocation {
  /** Not given for a global, which other ops name by its symbol. */
  readonly buffer?: Value;
  readonly type: Type;
  /** All `dynamic-shared` buffers of a kernel are the same memory, whose size the launch gives. */
  readonly kind: 'heap' | 'stack' | 'global' | 'attribution' | 'dynamic-shared';
  /** Undefined for the default space, and for one that we do not know. */
  readonly space: MemorySpace | undefined;
  readonly sizes?: Sizes;
  /** It holds known values before anything is stored to it. */
  readonly isInitialized?: boolean;
  readonly isConstant?: boolean;
  /** The host cannot load from it or store to it. */
  readonly isDeviceOnly?: boolean;
}

/** Index `i` of the view is `offsets[d] + i × strides[d]` in the source's dimension `d`. The others stay at their offsets. */
export interface SliceMap {
  readonly kind: 'slice';
  readonly offsets: readonly Term[];
  readonly sizes: readonly Term[];
  readonly strides: readonly Term[];
  /** For each dimension of the view, its `d`. */
  readonly dimensions: readonly number[];
}

export type ViewMap =
  | SliceMap
  /** Each element keeps its indices. */
  | { readonly kind: 'same' }
  /** For each dimension of the view, that of the source. */
  | { readonly kind: 'permutation'; readonly dimensions: readonly number[] }
  /** For each dimension of the source, those of the view that it is split into. */
  | { readonly kind: 'expansion'; readonly groups: readonly (readonly number[])[]; readonly sizes: Sizes }
  /** For each dimension of the view, those of the source that it joins. */
  | { readonly kind: 'collapse'; readonly groups: readonly (readonly number[])[] }
  /** In elements, from the source's base pointer: the source's own offset and strides do not count. */
  | { readonly kind: 'strided'; readonly offset: Term; readonly sizes: Sizes; readonly strides: readonly Term[] }
  /** Row by row with no gaps, from `byteShift` bytes after the source's first element. */
  | { readonly kind: 'contiguous'; readonly byteShift: Term; readonly sizes: Sizes };

export interface View {
  readonly source: Use;
  readonly result: Value;
  /** Another result that names the same elements. */
  readonly twin?: Value;
  /** It may leave out some of its source. */
  readonly isPartial?: boolean;
  /** The hardware drops an access through it that is out of bounds. */
  readonly checksBounds?: boolean;
  readonly map: () => ViewMap | undefined;
}

/** One dimension of the vector or matrix that an access moves. */
export interface Extent {
  readonly size: Term;
  /** The buffer's dimension along which it runs; undefined where one element is repeated. */
  readonly dimension: number | undefined;
  /** In place of a dimension: the distance of its steps in memory, in elements. */
  readonly stride?: Term;
  /** Steps past the end of the buffer's dimension are left out. */
  readonly isClipped?: boolean;
}

export interface Elements {
  /** Of the first element. */
  readonly indices: readonly Term[];
  /** None for a single element. */
  readonly extents: readonly Extent[];
  /** In elements, added to the address that the indices give. */
  readonly offset?: Term;
  /** A vector with a further offset for each position, in place of the extents' steps. */
  readonly offsets?: Use;
  /** A vector that says which positions take part. It may be an operand of the op around this one. */
  readonly mask?: Use;
  /** The positions that the mask keeps lie next to each other in memory. */
  readonly isCompressed?: boolean;
  /** The hardware drops what lies outside the buffer. */
  readonly checksBounds?: boolean;
}

export interface Access {
  readonly buffer: Use;
  /** An `update` reads and writes in one atomic step. */
  readonly effect: 'read' | 'write' | 'update';
  /**
   * Where not given, whichever thread runs the op, on the host or the device. A `subgroup` makes one access between
   * its threads, and the `runtime` copies or fills memory on the host's behalf. An `engine` is hardware that
   * copies on its own. TableGen's effects leave it `unknown`.
   */
  readonly by?: 'device-thread' | 'subgroup' | 'runtime' | 'engine' | 'unknown';
  /** The value that a write stores as it is. */
  readonly stored?: Use;
  /** It goes on after the op, until a wait for the op's `token`, the hardware's `counter`, an OpenACC `queue`,
   * a DMA `tag` or an `mbarrier`. */
  readonly endsWith?: 'token' | 'counter' | 'queue' | 'tag' | 'mbarrier';
  readonly elements: () => Elements | 'all' | undefined;
}

/** What an op does to the accesses that are still going on. */
export type CopyOrder =
  /** Closes a group of the copies since the last one. */
  | { readonly kind: 'commit' }
  /** Waits for all but the newest `pending` groups. */
  | { readonly kind: 'wait'; readonly pending: number };

export interface MemoryInterfaces {
  readonly allocations?: (op: Operation) => readonly Allocation[];
  /** The buffer that it frees. */
  readonly deallocation?: (op: Operation) => Use | undefined;
  /** The symbol of the global that its result is. */
  readonly globalAddress?: (op: Operation) => readonly string[] | undefined;
  readonly view?: (op: Operation) => View | undefined;
  readonly accesses?: (op: Operation) => readonly Access[];
  readonly copyOrder?: (op: Operation) => CopyOrder;
  /** It asks for a buffer's shape or address, and does not touch its memory. */
  readonly readsDescriptorOnly?: boolean;
  /** Its result is the size of its first operand, along the dimension that its second gives. */
  readonly givesSize?: boolean;
}
