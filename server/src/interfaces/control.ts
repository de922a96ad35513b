/** The interfaces of ops that compute integers or decide what runs. Each gives undefined for a form that it cannot describe. */
import type { Operation } from '../ir/operation';
import type { Region } from '../ir/region';
import type { Use, Value } from '../ir/value';
import type { Term } from './term';

export type Axis = 0 | 1 | 2;

/** An id or a size that the hardware gives each thread, named as in the `gpu` dialect. */
export interface GpuIndex {
  // biome-ignore format: a line for each level reads better
  readonly kind:
    | 'thread_id' | 'block_dim' | 'block_id' | 'grid_dim' | 'global_id'
    | 'lane_id' | 'subgroup_id' | 'subgroup_size' | 'num_subgroups'
    | 'cluster_id' | 'cluster_dim' | 'cluster_block_id' | 'cluster_dim_blocks';
  /** Not given for lanes and subgroups. */
  readonly axis?: Axis;
  /** The op's promise: an id stays below it, and a size does not pass it. */
  readonly upperBound?: number;
}

export interface Barrier {
  /** Who waits for whom. `some` is a number of threads that the op chooses. */
  readonly scope: 'workgroup' | 'subgroup' | 'cluster' | 'some';
  /** The hardware counts the subgroups that arrive at any barrier, so they need not all be at the same op. */
  readonly countsSubgroups?: boolean;
}

/** `variable` runs from `lower`, by `step`, while it is below `upper`. */
export interface Induction {
  readonly variable: Value;
  readonly lower: Term;
  readonly upper: Term;
  readonly step: Term;
  readonly isUnsigned?: boolean;
}

/**
 * A loop whose rounds are counted. Its body is its first region. The operands of the body's terminator are the next
 * round's `carried` values, and after the last round the op's results.
 */
export interface CountedLoop {
  /** The outermost first. */
  readonly inductions: readonly Induction[];
  readonly carried: readonly { readonly argument: Value; readonly initial: Use }[];
  /** Its rounds may run in any order, or be shared among threads. Its results are then not its terminator's operands. */
  readonly isParallel?: boolean;
}

/**
 * A loop that runs `before`, whose terminator's first operand says whether to go on. The other operands go to `after`,
 * or else become the results. The terminator of `after` gives `before` its next arguments.
 */
export interface ConditionalLoop {
  readonly initial: readonly Use[];
  readonly before: Region;
  readonly after: Region;
}

export type Loop = CountedLoop | ConditionalLoop;

export const isCounted = (loop: Loop): loop is CountedLoop => 'inductions' in loop;

/** Of a list of choices, the first whose condition holds is taken. One with no condition always holds. */
export interface Choice {
  readonly condition?: Term;
}

/** A region that runs once. Its terminator's operands are the op's results. Where no arm is taken, nothing runs. */
export interface Arm extends Choice {
  readonly region: Region;
}

export interface Edge extends Choice {
  /** Its place among the op's successors. */
  readonly successor: number;
  /** For the block's arguments. */
  readonly operands: readonly Use[];
}

export interface ControlInterfaces {
  /** The value of the result at this place. `operand` gives an operand's value where that is a constant. */
  readonly integer?: (op: Operation, result: number, operand: (use: Use) => bigint | undefined) => Term | undefined;
  /** One element of its result, a vector of integers. An operand that is a vector stands for its element there. */
  readonly element?: (op: Operation, position: readonly number[]) => Term | undefined;
  /** What a result of the op, or an argument of its body, holds. */
  readonly gpuIndex?: (op: Operation, value: Value) => GpuIndex | undefined;
  readonly barrier?: (op: Operation) => Barrier;
  /** Whether it may hold a barrier or a wait. Where not given, an op may that has no result and no other interface. */
  readonly maySynchronize?: boolean;
  /** Its region runs once, and the access there names the op's mask. */
  readonly masksRegion?: boolean;
  readonly loop?: (op: Operation) => Loop | undefined;
  readonly regionBranch?: (op: Operation) => readonly Arm[] | undefined;
  readonly branch?: (op: Operation) => readonly Edge[] | undefined;
  /**
   * How its results differ between the threads of a block, where no other interface says: `never`, `with-operands`
   * (just where an operand does), or `at-most-with-operands` (not unless an operand does, and perhaps not then).
   */
  readonly varies?: 'never' | 'with-operands' | 'at-most-with-operands';
  /** For `varies`: what its results depend on, where that is not simply its operands. */
  readonly inputs?: (op: Operation) => readonly (Term | undefined)[];
  /** Its first result comes from its first operand in other lanes of the subgroup. */
  readonly mixesLanes?: boolean;
  /** Its region runs in the first lane of each subgroup alone. */
  readonly runsInFirstLane?: boolean;
  /** A thread that gets here ends the whole kernel. */
  readonly aborts?: boolean;
}
