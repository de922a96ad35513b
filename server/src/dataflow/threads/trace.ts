/**
 * What the threads of a kernel did. All threads of a block run each op together, so one event holds what every thread
 * touched there. That order says nothing about the hardware's: only barriers and waits order two threads.
 */
import type { Access, Allocation, MemorySpace } from '../../interfaces/memory';
import type { Operation } from '../../ir/operation';
import type { Value } from '../../ir/value';

export type Triple = readonly [number, number, number];

/** One number for all threads, or one for each. NaN where it is not known. */
export type PerThread = number | Float64Array;

export const inThread = (numbers: PerThread, thread: number): number =>
  typeof numbers === 'number' ? numbers : numbers[thread];

/** Threads are numbered along x first, which is also how they form subgroups. */
export const threadId = ([width, height]: Triple, thread: number): Triple => [
  thread % width,
  Math.floor(thread / width) % height,
  Math.floor(thread / (width * height)),
];

/** One object for each piece of memory in a run. Each block has its own workgroup memory, and each thread its private. */
export interface Buffer {
  /** Its first name in the kernel, or around a `gpu.launch`. */
  readonly value: Value;
  /** `global` for the default space, but `private` for what a thread allocates there. */
  readonly space: MemorySpace | undefined;
  readonly kind: Allocation['kind'] | 'argument';
  /** NaN where it is not known. */
  readonly bytes: number;
  /** It holds nothing until a thread of the block writes it. */
  readonly startsUndefined: boolean;
}

/** A round of a loop, within the rounds of the loops around it. */
export interface Iteration {
  /** The loop, or the branch of the header of a loop of blocks. */
  readonly loop: Operation;
  /** Counted from 0. */
  readonly round: number;
  readonly variable: Value | undefined;
  readonly value: PerThread;
  readonly outer: Iteration | undefined;
}

/** The first thread that leaves the memref which the op names, or else the buffer behind that. */
export interface OutOfBounds {
  readonly thread: number;
  readonly of: 'view' | 'buffer';
  /** Of the element that lies outside, which for a vector need not be the first. */
  readonly indices: readonly number[];
  /** For `view`: the dimension that it leaves. */
  readonly dimension: number | undefined;
  /** From the start of the buffer; NaN where it is not known. */
  readonly byte: number;
}

export interface AccessEvent {
  readonly op: Operation;
  readonly access: Access;
  readonly buffer: Buffer;
  /** Its place among the block's events and unknowns. */
  readonly order: number;
  /** Goes up at all that is, or may be, a barrier. Two events with one number have none between them. */
  readonly interval: number;
  /** The same, but barriers of a subgroup count too. It orders the threads of one subgroup. */
  readonly subgroupInterval: number;
  readonly iteration: Iteration | undefined;
  /** The calls that lead from the kernel to the op, the outermost first. */
  readonly calls: readonly Operation[];
  /** False under an unknown condition, in the first block alone. It is no witness, and a write is among the unknowns too. */
  readonly isCertain: boolean;
  /**
   * Piece `i` is `pieceBytes` bytes from byte `starts[i]` of the buffer, touched by thread `threads[i]`. A thread has
   * several pieces where its elements have gaps or a mask, and none where its address is not known or is out of bounds.
   * They come position by position, and within a position by thread. In an access by a subgroup, its first thread has all.
   */
  readonly threads: ArrayLike<number>;
  readonly starts: ArrayLike<number>;
  readonly pieceBytes: number;
  readonly elementBytes: number;
  /** As written, so of each thread's first element. */
  readonly indices: readonly PerThread[];
  /** Of the memref that the op names. The offset and strides are in bytes. */
  readonly layout: Layout;
  /** Never set where the event is not certain, or the hardware checks the bounds. */
  readonly outOfBounds: OutOfBounds | undefined;
  /** For a copy that goes on after its op: where it was, or may have been, waited for. Infinity where it never was. */
  readonly end: { readonly order: number; readonly interval: number } | undefined;
  /** Equal for two stores of one value, in any block of the run. Undefined where it is not known. Worked out on demand. */
  storedBy(thread: number): number | undefined;
  /** The same for the one element at a byte, followed through the block's own memory. NaN where it is not known. */
  storedAt(thread: number, byte: number, work: { steps: number }): number;
}

export interface Layout {
  readonly offset: PerThread;
  readonly sizes: readonly PerThread[];
  readonly strides: readonly PerThread[];
}

/** A write that may have happened anywhere in a buffer. */
export interface UnknownWrite {
  readonly op: Operation;
  /** Undefined where it may be any buffer. */
  readonly buffer: Buffer | undefined;
  readonly order: number;
  readonly interval: number;
  readonly cause: 'address' | 'condition' | 'op' | 'skipped-rounds';
}

export interface BlockTrace {
  readonly id: Triple;
  /** In order. Blocks that differ only in ids which the kernel never reads share one list. */
  readonly events: readonly AccessEvent[];
  readonly unknowns: readonly UnknownWrite[];
}

export interface KernelRun {
  readonly kernel: Operation;
  /** Undefined where nothing in the text launches the kernel. */
  readonly launch: Operation | undefined;
  /** Of the threads that were run: 1 along an axis whose size is not known. */
  readonly blockSize: Triple;
  /** False where a size is not known, so that the block may have more threads than were run. */
  readonly isWholeBlock: boolean;
  /** NaN along an axis whose size is not known. Only block 0 is run along it. */
  readonly gridSize: Triple;
  /** Block (0, 0, 0) first. None where the run is skipped. */
  readonly blocks: readonly BlockTrace[];
  /** `budget`: it takes too many steps. `size`: no GPU runs such a launch. */
  readonly skipped: 'budget' | 'size' | undefined;
  readonly steps: number;
}

export interface RunOptions {
  /** The target's. Without it, lane and subgroup ids are known only where sizes of 32 and 64 agree. */
  readonly subgroupSize?: number;
  /** For all runs of the kernel together. */
  readonly budget?: number;
  /** Stands in along the axes whose size is not known. What such a run shows is no witness. */
  readonly assumedBlockSize?: Triple;
  /** Runs as if a barrier stood before this op, to try a fix. */
  readonly barrierBefore?: Operation;
}
