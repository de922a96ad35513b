/** What a value holds in the threads of a block: numbers, a memref, or data of which only the origin is known. */
import { meaningOf } from '../../interfaces/meaning';
import { isApplication, type Term } from '../../interfaces/term';
import type { Operation } from '../../ir/operation';
import { isUnknown, operate, select, toNumber } from './arithmetic';
import { type AccessEvent, type Buffer, inThread, type Layout, type PerThread } from './trace';

export interface MemRef extends Layout {
  readonly kind: 'memref';
  readonly buffer: Buffer;
  /** Its base pointer, in bytes from the start of the buffer. */
  readonly base: PerThread;
  /** The bytes of the buffer that it may touch; NaN where that is not known. */
  readonly limit: number;
  readonly checksBounds: boolean;
}

export interface Datum {
  /**
   * `computed` is a function of its inputs alone. A `choice` has a condition and two values as its inputs.
   * `mixed` has a value from other lanes, and the size of the subgroup.
   */
  readonly kind: 'computed' | 'choice' | 'mixed' | 'unknown';
  /** Tells the function from others. */
  readonly key: string;
  readonly inputs: readonly Held[];
  /** Where the inputs are this op's operands. */
  readonly op: Operation | undefined;
  /** For the contents of a buffer: what a thread finds at a byte, as `storedAt` gives it. */
  readonly elementAt?: AccessEvent['storedAt'];
}

export type Held = PerThread | MemRef | Datum;

export const UNKNOWN: Datum = { kind: 'unknown', key: '', inputs: [], op: undefined };

/** The most data that one question about a value reads. */
const MOST_READ = 512;

export const computed = (key: string, inputs: readonly Held[], op?: Operation): Datum => ({
  kind: 'computed',
  key,
  inputs,
  op,
});

export const isNumbers = (held: Held): held is PerThread => typeof held === 'number' || held instanceof Float64Array;
export const numbersOf = (held: Held): PerThread => (isNumbers(held) ? held : Number.NaN);
export const memRefOf = (held: Held): MemRef | undefined =>
  !isNumbers(held) && held.kind === 'memref' ? held : undefined;

/** `a` in the threads where the condition holds, and `b` in the others. */
export function choose(condition: Held, a: Held, b: Held): Held {
  const holds = numbersOf(condition);
  if (a === b) return a;
  if (isUnknown(holds)) return computed('choice', [condition, a, b]);
  if (typeof holds === 'number') return holds ? a : b;
  if (isNumbers(a) || isNumbers(b)) return select(holds, numbersOf(a), numbersOf(b));
  return { kind: 'choice', key: '', inputs: [holds, a, b], op: undefined };
}

/** One element of a vector of integers, such as a mask. */
export function elementOf(vector: Held, position: readonly number[], work: { steps: number }): PerThread {
  let left = MOST_READ;
  const ofHeld = (held: Held): PerThread => {
    if (isNumbers(held)) return held;
    if (held.kind !== 'computed' || !held.op || left-- < 0) return Number.NaN;
    return ofTerm(meaningOf(held.op).element?.(held.op, position), held.op, held.inputs);
  };
  const ofTerm = (term: Term | undefined, op: Operation, inputs: readonly Held[]): PerThread => {
    if (term === undefined || typeof term === 'bigint') return toNumber(term);
    if (!isApplication(term)) return ofHeld(inputs[op.operands.indexOf(term)] ?? UNKNOWN);
    const [a, b = 0, c] = term.operands.map((each) => ofTerm(each, op, inputs));
    const result = term.operator === 'select' ? select(a, b, c) : operate(term, a, b);
    work.steps += typeof result === 'number' ? 1 : result.length;
    return result;
  };
  return ofHeld(vector);
}

/** A hash of how the value came about in one thread, so equal values of one origin get one number. */
export function identityOf(value: Held, thread: number): number | undefined {
  const known = new Map<Held, number>();
  let leader = thread;
  const visit = (held: Held): number => {
    if (isNumbers(held)) return inThread(held, thread);
    if (held.kind === 'unknown' || known.size > MOST_READ) return Number.NaN;
    let hash = known.get(held);
    if (hash !== undefined) return hash;
    known.set(held, Number.NaN);
    if (held.kind === 'mixed') leader = thread - (thread % inThread(numbersOf(held.inputs[1]), thread));
    if (held.kind === 'memref') hash = mix(hashOf(held.buffer.value.name), inThread(held.offset, thread));
    else if (held.kind === 'choice') hash = visit(held.inputs[visit(held.inputs[0]) ? 1 : 2]);
    else hash = held.inputs.reduce((sum: number, input) => mix(sum, visit(input)), hashOf(held.key));
    known.set(held, hash);
    return hash;
  };
  const identity = visit(value);
  // Lanes that exchange values may end up with one, so the first lane stands for its subgroup.
  if (leader !== thread) return identityOf(value, leader);
  return Number.isNaN(identity) ? undefined : identity;
}

export function mix(hash: number, number: number): number {
  if (Number.isNaN(hash + number)) return Number.NaN;
  const mixed = Math.imul(Math.imul(hash, 0x9e3779b1) ^ number, 0x85ebca6b);
  return mixed ^ (mixed >>> 15);
}

export function hashOf(text: string): number {
  let hash = 1;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}
