/** The threads of one block of a kernel, and what its id and size registers hold in each. */

import { integerOf, integersOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import type { Anchor } from '../../ir/problem';
import type { Use, Value } from '../../ir/value';
import type { Chip } from '../../targets/chips';
import type { Algebra } from './algebra';
import { add, combine, constant, exact, numberOf, type Quantity, UNKNOWN } from './quantity';

const MOST_THREADS = 1024;
const LARGEST_SIZES = [1024, 1024, 64];
/** Where the size is not known, these stand for all the ids of a dimension, with each multiple of 64 and the id before. */
const FIRST_IDS = 66;
const SIZE_ATTRIBUTES = [
  'known_block_size',
  'gpu.known_block_size',
  'nvvm.reqntid',
  'rocdl.reqd_work_group_size',
  'nvvm.maxntid',
];

type Register = 'thread' | 'size' | 'block' | 'grid' | 'global' | 'lane' | 'subgroup';

const REGISTERS: readonly (readonly [RegExp, Register])[] = [
  [/^(?:gpu\.thread_id|nvvm\.read\.ptx\.sreg\.tid\..|rocdl\.workitem\.id\..)$/, 'thread'],
  [/^(?:gpu\.block_dim|nvvm\.read\.ptx\.sreg\.ntid\..|rocdl\.workgroup\.dim\..)$/, 'size'],
  [/^(?:gpu\.block_id|nvvm\.read\.ptx\.sreg\.ctaid\..|rocdl\.workgroup\.id\..)$/, 'block'],
  [/^(?:gpu\.grid_dim|nvvm\.read\.ptx\.sreg\.nctaid\..|rocdl\.grid\.dim\..)$/, 'grid'],
  [/^gpu\.global_id$/, 'global'],
  [/^(?:gpu\.lane_id|nvvm\.read\.ptx\.sreg\.laneid)$/, 'lane'],
  [/^(?:gpu\.subgroup_id|nvvm\.read\.ptx\.sreg\.warpid)$/, 'subgroup'],
];
/** A launch's body takes three arguments of each. */
const LAUNCH_REGISTERS: readonly Register[] = ['block', 'thread', 'grid', 'size'];

/** The kernels of a file share a few shapes. */
const idsByShape = new Map<string, Quantity[]>();
const MOST_SHAPES = 64;

export class ThreadBlock {
  private sizes: readonly Quantity[] | undefined;
  private ids: readonly Quantity[] | undefined;

  constructor(
    /** A launch or a function, already read. */
    private readonly kernel: Operation,
    private readonly algebra: Algebra,
    private readonly evaluate: (use: Use) => Quantity,
    private readonly chips: () => readonly Chip[],
  ) {}

  /** Undefined for an op that reads no register. */
  registerOf(op: Operation): Quantity | undefined {
    const register = REGISTERS.find(([names]) => names.test(op.name))?.[1];
    if (!register) return undefined;
    const dimension = ['x', 'y', 'z'].indexOf(op.enumKeyword('dimension') ?? /\.([xyz])$/.exec(op.name)?.[1] ?? 'x');
    const quantity = dimension < 0 ? UNKNOWN : this.read(register, dimension, op);
    const bound = register === 'thread' ? integerOf(op.attribute('upper_bound')) : undefined;
    return bound ? combine([quantity], (id) => id % bound) : quantity;
  }

  launchArgument(argument: Value): Quantity {
    const register = LAUNCH_REGISTERS[Math.floor(argument.index / 3)];
    return register ? this.read(register, argument.index % 3, argument) : this.algebra.uniform();
  }

  read(register: Register, dimension: number, source: Anchor): Quantity {
    const { algebra } = this;
    if (register === 'block') return algebra.uniform([0, Infinity], `block${dimension}`);
    if (register === 'grid') return algebra.uniform([1, Infinity], `grid${dimension}`);
    const sizes = this.blockSizes();
    this.ids ??= this.enumerate(sizes);
    if (register === 'size') return sizes[dimension];
    const id = { ...this.ids[dimension], source };
    if (register === 'thread') return id;
    if (register === 'global')
      return add(id, algebra.multiply(this.read('block', dimension, source), sizes[dimension]));
    const [width = MOST_THREADS, height = MOST_THREADS] = sizes.map(numberOf);
    const linear = { ...combine(this.ids, (x, y, z) => x + width * (y + height * z)), source };
    // Without a chip, each id takes the subgroup size at which it varies least.
    const lanes = this.chips()[0]?.waveSize ?? (register === 'lane' ? 32 : 64);
    return combine([linear], (x) => (register === 'lane' ? x % lanes : Math.floor(x / lanes)));
  }

  private blockSizes(): readonly Quantity[] {
    if (this.sizes) return this.sizes;
    const { kernel, algebra } = this;
    const known = SIZE_ATTRIBUTES.map((name) => integersOf(kernel.attribute(name))).find(Boolean);
    const free = LARGEST_SIZES.map((most, dimension) => algebra.uniform([1, most], `size${dimension}`));
    // A launch's own sizes may be computed from registers.
    this.sizes = free;
    this.sizes = free.map((unknown, dimension) => {
      if (kernel.name !== 'gpu.launch') return known ? constant(known[dimension] ?? 1) : unknown;
      const size = this.evaluate(kernel.operand(`blockSize${'XYZ'[dimension]}`));
      return size === UNKNOWN ? unknown : size;
    });
    this.ids = undefined;
    return this.sizes;
  }

  private enumerate(sizes: readonly Quantity[]): Quantity[] {
    const known = sizes.map(numberOf);
    const counts = known.map((size, dimension) => Math.max(1, Math.min(size ?? Infinity, LARGEST_SIZES[dimension])));
    const ids = idsIn(counts);
    sizes.forEach(({ terms, numbers }, dimension) => {
      const [[symbol, coefficient] = []] = terms;
      if (symbol && terms.size === 1 && coefficient === 1 && numbers[0] === 0)
        this.algebra.idsBelow.set(symbol, ids[dimension]);
    });
    return ids;
  }
}

/** Every thread of a block of known size; otherwise a sample along each axis. */
function idsIn(counts: readonly number[]): Quantity[] {
  const key = counts.join();
  const listed = idsByShape.get(key);
  if (listed) return listed;
  const total = counts[0] * counts[1] * counts[2];
  const axes: number[][] = [[], [], []];
  const addThread = (ids: readonly number[]): void => {
    for (let axis = 0; axis < 3; axis++) axes[axis].push(ids[axis]);
  };
  if (total <= MOST_THREADS) {
    for (let z = 0; z < counts[2]; z++)
      for (let y = 0; y < counts[1]; y++) for (let x = 0; x < counts[0]; x++) addThread([x, y, z]);
  } else {
    counts.forEach((count, axis) => {
      for (let id = 0; id < count; id++)
        if (id < FIRST_IDS || (id + 1) % 64 < 2 || id === count - 1) addThread([0, 0, 0].with(axis, id));
    });
  }
  const ids = axes.map((numbers) => exact(numbers));
  if (idsByShape.size < MOST_SHAPES) idsByShape.set(key, ids);
  return ids;
}
