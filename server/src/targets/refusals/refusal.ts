/** The format of the tables of valid ops that an upstream pass does not lower. */
import type { Operation } from '../../ir/operation';
import type { Reader } from '../../semantics/inspector';
import type { Pass } from '../pipeline';

/** Where a pass meets an op. */
export interface Meeting {
  readonly reader: Reader;
  /** The refusing pass, with its options. */
  readonly pass: Pass;
  readonly earlier: readonly Pass[];
  readonly later: readonly Pass[];
  readonly release: number;
}

export interface Refusal {
  /** Composite pipelines are expanded, so name their parts. */
  readonly pass: string | readonly string[];
  /** The first and last release that it is known of. The text's own release counts. */
  readonly releases: readonly [first: number, last?: number];
  readonly ops: readonly string[];
  /**
   * `device`, where not given, is code in a `gpu.module`, or in a `gpu.launch` that an earlier pass outlines.
   * `host` is all other code. A `gpu.module` itself is device code.
   */
  readonly side?: 'device' | 'host';
  /**
   * Finishes "PASS cannot lower 'OP'", as in "with f64 elements", and may be empty. A function gives undefined or
   * false for an op that the pass takes.
   */
  readonly what: string | ((op: Operation, meeting: Meeting) => string | undefined | false);
  /**
   * The pass succeeds and leaves the op. That is reported only where the pipeline goes on to compile or run the
   * code, and no later pass may rewrite the op.
   */
  readonly isLeft?: boolean;
  /** Earlier passes that remove the problem. One that is not in `REWRITES`, or rewrites the op there, always does. */
  readonly unlessAfter?: readonly string[];
  /** Passes that leave these ops as they are, though `REWRITES` gives them their dialect. */
  readonly survives?: readonly string[];
  /** What to do about it, in whole sentences. */
  readonly hint: string;
}
