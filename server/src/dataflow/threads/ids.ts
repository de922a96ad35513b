/** The ids and sizes that the hardware gives the threads of a launch. */
import type { GpuIndex } from '../../interfaces/control';
import { addProduct, isUnknown } from './arithmetic';
import type { Threads } from './footprint';
import type { PerThread, Triple } from './trace';
import { computed, type Held, UNKNOWN } from './values';

/** The same few lists serve every kernel. There are at most a few for each size of block. */
const lists = new Map<number, Threads>();
const digits = new Map<string, PerThread>();
const MOST_KEPT = 256;

function kept<Key, T>(cache: Map<Key, T>, key: Key, make: () => T): T {
  if (cache.size > MOST_KEPT) cache.clear();
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

export class Ids {
  /** Of the threads that run. */
  readonly shape: Triple;
  readonly threads: Threads;
  block: Triple = [0, 0, 0];
  /** The axes of the block's id that the kernel has read. */
  readonly axesRead = new Set<number>();

  /** A size is NaN where it is not known. */
  constructor(
    private readonly blockSize: Triple,
    private readonly gridSize: Triple,
    readonly subgroupSize: number | undefined,
  ) {
    const [x, y, z] = blockSize.map((size) => size || 1);
    this.shape = [x, y, z];
    this.threads = kept(lists, x * y * z, () => Array.from({ length: x * y * z }, (_, thread) => thread));
  }

  read(index: GpuIndex): Held {
    const numbers = this.numbers(index);
    if (!isUnknown(numbers)) return numbers;
    return /_id$/.test(index.kind) ? UNKNOWN : computed(`${index.kind}${index.axis}`, []);
  }

  private numbers({ kind, axis = 0 }: GpuIndex): PerThread {
    const { shape, subgroupSize, blockSize } = this;
    const count = this.threads.length;
    switch (kind) {
      case 'thread_id':
        return this.digit([1, shape[0], shape[0] * shape[1]][axis], shape[axis]);
      case 'block_dim':
        return blockSize[axis];
      case 'grid_dim':
        return this.gridSize[axis];
      case 'block_id':
        this.axesRead.add(axis);
        return this.block[axis];
      case 'global_id':
        return addProduct(
          this.numbers({ kind: 'thread_id', axis }),
          this.numbers({ kind: 'block_id', axis }),
          blockSize[axis],
        );
      case 'subgroup_size':
        return subgroupSize ?? Number.NaN;
      case 'lane_id':
      case 'subgroup_id':
      case 'num_subgroups': {
        const size = subgroupSize ?? (count <= 32 ? 32 : undefined);
        const total = blockSize[0] * blockSize[1] * blockSize[2];
        if (!size || Number.isNaN(total)) return Number.NaN;
        if (kind === 'num_subgroups') return Math.ceil(total / size);
        return kind === 'lane_id' ? this.digit(1, size) : this.digit(size, Math.ceil(total / size));
      }
      default:
        return Number.NaN;
    }
  }

  /** Each thread's number, divided by `stride`, modulo `size`. */
  private digit(stride: number, size: number): PerThread {
    const { threads } = this;
    if (size === 1) return 0;
    return kept(digits, `${threads.length} ${stride} ${size}`, () =>
      Float64Array.from(threads, (thread) => Math.floor(thread / stride) % size),
    );
  }
}
