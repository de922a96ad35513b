/** Where one stored element came from. Two vectors, or two loads, that differ as wholes may still agree in an element. */
import { meaningOf } from '../../interfaces/meaning';
import type { Access, Elements } from '../../interfaces/memory';
import { isApplication, type Term } from '../../interfaces/term';
import type { Operation } from '../../ir/operation';
import { ifUnderstood } from '../source';
import { operate, toNumber } from './arithmetic';
import type { Touch } from './cells';
import { type AccessEvent, inThread } from './trace';
import { type Datum, type Held, hashOf, identityOf, isNumbers, memRefOf, mix, numbersOf, UNKNOWN } from './values';

/** The most data that one question about an element reads. */
const MOST_READ = 128;

type Work = { steps: number };

/** For two stores to one byte whose values, as wholes, have different origins. */
export function mayShareElement(a: Touch, b: Touch, byte: number): boolean {
  const [one, other] = [a, b].map(({ event, thread }) => event.storedAt(thread, byte, { steps: 0 }));
  if (!Number.isNaN(one + other)) return one === other;
  // The wholes say something of their elements only where they lie exactly on each other.
  const [first, second] = [a, b].map(({ event }) => event.access.stored?.type);
  return (first?.kind === 'vector' || second?.kind === 'vector') && (first !== second || startOf(a) !== startOf(b));
}

const startOf = ({ event: { layout, indices }, thread }: Pick<Touch, 'event' | 'thread'>): number =>
  indices.reduce<number>(
    (sum, index, dimension) => sum + inThread(index, thread) * inThread(layout.strides[dimension], thread),
    inThread(layout.offset, thread),
  );

/** Undefined unless each element's place follows from the indices and its position in the vector. */
function plainElementsOf(access: Access): Elements | undefined {
  const elements = ifUnderstood(access.elements);
  if (typeof elements !== 'object' || elements.offsets || elements.isCompressed || elements.offset !== undefined)
    return undefined;
  return elements.extents.every(({ dimension }) => dimension !== undefined) ? elements : undefined;
}

export function storedElement(event: AccessEvent, stored: Held, thread: number, byte: number, work: Work): number {
  const elements = plainElementsOf(event.access);
  if (!elements) return Number.NaN;
  const strides = elements.extents.map(({ dimension = 0 }) => inThread(event.layout.strides[dimension], thread));
  const position = strides.map(() => 0);
  let rest = byte - startOf({ event, thread });
  for (const axis of [...strides.keys()].sort((a, b) => strides[b] - strides[a])) {
    position[axis] = Math.floor(rest / strides[axis]);
    rest -= position[axis] * strides[axis];
  }
  return originOf(stored, thread, position, work);
}

/** A hash, like `identityOf`. The position is empty for a scalar. */
function originOf(held: Held, thread: number, position: readonly number[], work: Work): number {
  if (++work.steps > MOST_READ) return Number.NaN;
  if (isNumbers(held)) return inThread(held, thread);
  const whole = (): number => (position.length === 0 ? (identityOf(held, thread) ?? Number.NaN) : Number.NaN);
  if (held.kind === 'choice')
    return originOf(held.inputs[inThread(numbersOf(held.inputs[0]), thread) ? 1 : 2], thread, position, work);
  if (held.kind !== 'computed' || !held.op) return whole();
  const { op, inputs, key } = held;
  const meaning = meaningOf(op);
  const access = ifUnderstood(() => meaning.accesses?.(op)[0]);
  if (access) return loadedElement(held, op, access, thread, position, work);
  const isVector = (index: number): boolean => op.operands[index]?.type.kind === 'vector';
  const isRepeated = position.length > 0 && meaning.element && inputs.length === 1 && !isVector(0);
  if (isRepeated && meaning.element?.(op, position) === op.operands[0]) return originOf(inputs[0], thread, [], work);
  if (!op.definition?.hasTrait('Elementwise')) return whole();
  return inputs.reduce<number>(
    (hash, input, index) => mix(hash, originOf(input, thread, isVector(index) ? position : [], work)),
    hashOf(key),
  );
}

function loadedElement(
  { inputs }: Datum,
  op: Operation,
  access: Access,
  thread: number,
  position: readonly number[],
  work: Work,
): number {
  const numberOf = (term: Term): number => {
    if (typeof term === 'bigint') return toNumber(term);
    if (!isApplication(term)) return inThread(numbersOf(inputs[op.operands.indexOf(term)] ?? UNKNOWN), thread);
    const [a, b = 0] = term.operands.map(numberOf);
    return term.operator === 'select' ? Number.NaN : inThread(operate(term, a, b), thread);
  };
  const memref = memRefOf(inputs[op.operands.indexOf(access.buffer)] ?? UNKNOWN);
  const elements = plainElementsOf(access);
  if (!memref || elements?.extents.length !== position.length) return Number.NaN;
  const strideOf = (dimension: number): number => inThread(memref.strides[dimension] ?? Number.NaN, thread);
  let byte = inThread(memref.offset, thread);
  for (const [dimension, index] of elements.indices.entries()) byte += numberOf(index) * strideOf(dimension);
  for (const [axis, { dimension = 0 }] of elements.extents.entries()) byte += position[axis] * strideOf(dimension);
  const contents = inputs[op.operands.length];
  if (contents === undefined) return mix(hashOf(memref.buffer.value.name), byte);
  return (contents as Datum).elementAt?.(thread, byte, work) ?? Number.NaN;
}
