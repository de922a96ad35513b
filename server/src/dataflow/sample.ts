/** One block of one run: what the text leaves open is given a value, so that each thread's integers can be worked out. */
import type { GpuIndex } from '../interfaces/control';
import { least, wrap } from '../interfaces/evaluate';
import type { Anchor } from '../ir/problem';

/** What a value holds in each thread. */
export interface Lanes {
  /** One for each thread, or one for all. */
  readonly numbers: readonly bigint[];
  /** Another sample may give other numbers. */
  readonly isChosen: boolean;
  /** The id that makes them differ. */
  readonly source?: Anchor;
}

export interface Choices {
  /** For parameters and loaded data. Each further parameter is `stride` more. */
  readonly number: bigint;
  readonly stride: bigint;
  /** The block's id and each loop's round, or the last where there are fewer. */
  readonly block: bigint;
  readonly round: bigint;
  /** For a block whose size is not known. */
  readonly shape: readonly number[];
}

export type Sizes = readonly (Lanes | undefined)[];

const MOST_THREADS = 1024;

export const same = (number: bigint, isChosen = false): Lanes => ({ numbers: [number], isChosen });
export const at = ({ numbers }: Lanes, thread: number): bigint => numbers[numbers.length === 1 ? 0 : thread];

export class Sample {
  /** The values given to parameters, by name. */
  readonly parameters = new Map<string, bigint>();
  /** The ids given to the block, by axis. */
  readonly blockIds = new Map<number, bigint>();
  /** The choices that were read, and so could change the outcome. */
  readonly used = new Set<keyof Choices>();
  /** Set where an op promises a smaller block than the one chosen. The sample is then no real run. */
  smallerShape: readonly number[] | undefined;
  private blockSizes: Sizes = [];
  private gridSizes: Sizes = [];
  private readonly ids = new Map<number, readonly bigint[]>();

  constructor(
    private readonly choices: Choices,
    /** Counts down by one for each number worked out. Samples of one question share it. */
    readonly budget: { work: number },
    private readonly subgroupSize: () => number | undefined,
  ) {}

  choose<Key extends keyof Choices>(key: Key): Choices[Key] {
    this.used.add(key);
    return this.choices[key];
  }

  parameter(name: string, index: number, width: number | undefined): Lanes {
    const offset = index > 0 && width ? BigInt(index) * this.choose('stride') : 0n;
    const number = wrap(width ? this.choose('number') + offset : 0n, width ?? 64);
    if (width) this.parameters.set(name, number);
    return same(number, true);
  }

  launch(block: Sizes, grid: Sizes): void {
    [this.blockSizes, this.gridSizes] = [block, grid];
    this.ids.clear();
  }

  get shape(): number[] {
    return [0, 1, 2].map((axis) => Number(this.blockSize(axis).numbers[0]));
  }

  get isShapeChosen(): boolean {
    return [0, 1, 2].some((axis) => this.blockSize(axis).isChosen);
  }

  /** The x, y and z of the thread at this place in a `Lanes`. */
  threadId(thread: number): number[] {
    const [width, height] = this.shape;
    return [thread % width, Math.floor(thread / width) % height, Math.floor(thread / (width * height))];
  }

  /** Thread by thread. Undefined where an operand is, or `rule` is in any thread. */
  combine(
    operands: readonly (Lanes | undefined)[],
    rule: (...numbers: bigint[]) => bigint | undefined,
  ): Lanes | undefined {
    if (!operands.every((each) => each !== undefined)) return undefined;
    const count = Math.max(1, ...operands.map(({ numbers }) => numbers.length));
    this.budget.work -= count;
    if (this.budget.work < 0 || operands.some(({ numbers }) => numbers.length > 1 && numbers.length < count))
      return undefined;
    const numbers: bigint[] = [];
    for (let thread = 0; thread < count; thread++) {
      const number = rule(...operands.map((each) => at(each, thread)));
      if (number === undefined) return undefined;
      numbers.push(number);
    }
    const isChosen = operands.some((each) => each.isChosen);
    if (numbers.every((each) => each === numbers[0])) return same(numbers[0], isChosen);
    return { numbers, isChosen, source: operands.find(({ source }) => source)?.source };
  }

  read({ kind, axis = 0, upperBound }: GpuIndex, source: Anchor): Lanes | undefined {
    if (
      upperBound &&
      upperBound > 0 &&
      (kind === 'thread_id' || kind === 'block_dim') &&
      !this.blockSizes[axis] &&
      this.shape[axis] > upperBound
    )
      this.smallerShape = (this.smallerShape ?? this.choices.shape).with(axis, upperBound);
    // Without a chip, each id takes the subgroup size at which it varies least.
    const lanes = (otherwise: number): bigint => BigInt(this.subgroupSize() ?? otherwise);
    switch (kind) {
      case 'block_dim':
        return this.blockSize(axis);
      case 'grid_dim':
        return this.gridSizes[axis] ?? same(this.choose('block') + 1n, true);
      case 'block_id': {
        const grid = this.gridSizes[axis];
        if (grid && grid.numbers[0] < 2n) return grid.numbers[0] === 1n ? same(0n, grid.isChosen) : undefined;
        const id = grid ? least(this.choose('block'), grid.numbers[0] - 1n) : this.choose('block');
        this.blockIds.set(axis, id);
        return same(id, true);
      }
      case 'thread_id': {
        const ids = this.threads(axis, source);
        return upperBound && upperBound > 0 ? this.combine([ids], (id) => id % BigInt(upperBound)) : ids;
      }
      case 'global_id': {
        const parts = [this.read({ kind: 'block_id', axis }, source), this.blockSize(axis), this.threads(axis, source)];
        return this.combine(parts, (block, size, thread) => block * size + thread);
      }
      case 'lane_id':
      case 'subgroup_id': {
        const size = lanes(kind === 'lane_id' ? 32 : 64);
        return this.combine([this.threads(-1, source)], (id) => (kind === 'lane_id' ? id % size : id / size));
      }
      case 'subgroup_size':
        return this.subgroupSize() ? same(lanes(0)) : undefined;
      default:
        return undefined;
    }
  }

  private blockSize(axis: number): Lanes {
    const known = this.blockSizes[axis];
    if (known) return known;
    const others = this.blockSizes.reduce((product: number, size) => product * Number(size?.numbers[0] ?? 1), 1);
    return same(
      BigInt(Math.max(1, Math.min(this.choose('shape')[axis], Math.floor(MOST_THREADS / (others || 1))))),
      true,
    );
  }

  /** The ids along an axis, or with -1 each thread's place in the block. Undefined for a block that cannot run. */
  private threads(axis: number, source: Anchor): Lanes | undefined {
    const { shape } = this;
    const count = shape[0] * shape[1] * shape[2];
    if (count > MOST_THREADS || shape.some((size) => size < 1)) return undefined;
    const isChosen = axis < 0 ? this.isShapeChosen : this.blockSize(axis).isChosen;
    const [size, stride] = axis < 0 ? [count, 1] : [shape[axis], [1, shape[0], shape[0] * shape[1]][axis]];
    if (size === 1) return same(0n, isChosen);
    const numbers =
      this.ids.get(axis) ?? Array.from({ length: count }, (_, thread) => BigInt(Math.floor(thread / stride) % size));
    this.ids.set(axis, numbers);
    return { numbers, isChosen, source };
  }
}
