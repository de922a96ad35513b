/** What the verifiers of memref and tensor ops share. */
import { integersOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { printSize, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { isShaped, shapeOf } from '../../ir/type-queries';
import { DYNAMIC, type ShapedType, type Type } from '../../ir/types';
import type { Verifier, Verify } from '../../semantics/verifier';
import { castVerifier } from './casts';

export type Shape = readonly number[];
export type Ranked<T extends ShapedType = ShapedType> = T & { readonly shape: Shape };

interface Typed {
  readonly type: Type;
}

// The table has checked the kinds of these types, except for one that it cannot see into.
export const shapedTypeOf = ({ type }: Typed): ShapedType => (isShaped(type) ? type : notUnderstood());
export const rankedTypeOf = ({ type }: Typed): Ranked => (shapeOf(type) ? (type as Ranked) : notUnderstood());
export const rankOf = (value: Typed): number => rankedTypeOf(value).shape.length;

export const integerList = (op: Operation, name: string): readonly number[] =>
  integersOf(op.attribute(name)) ?? notUnderstood();

export const dynamicCount = (sizes: Shape): number => sizes.filter((size) => size === DYNAMIC).length;

export const printSizes = (sizes: Shape): string => `[${sizes.map(printSize).join(', ')}]`;

export const addSizes = (a: number, b: number): number => (a === DYNAMIC || b === DYNAMIC ? DYNAMIC : exactly(a + b));

/** Zero times anything is zero, even where that is dynamic. */
export function multiplySizes(a: number, b: number): number {
  if (a === 0 || b === 0) return 0;
  return a === DYNAMIC || b === DYNAMIC ? DYNAMIC : exactly(a * b);
}

/** Checks that an op which makes a memref or tensor has one operand in `group` for each `?` of its result. */
export function verifyDynamicSizes(verifier: Verifier, group: string): void {
  const type = rankedTypeOf(verifier.op.results[0]);
  const [given, expected] = [verifier.op.operandGroup(group).length, dynamicCount(type.shape)];
  if (given === expected) return;
  verifier.fail(`incorrect number of dynamic sizes, has ${given}, expected ${expected}`, { hint: sizesHint(type) });
}

export const sizesHint = (type: Type): string => `Give one size for each '?' in ${quoteType(type)}.`;

/** Checks that the op's `indices` match the rank of its operand `base`. */
export function indexCountVerifier(base: string, message: (rank: number, count: number) => string): Verify {
  return (verifier) => {
    const accessed = verifier.op.operand(base);
    const [rank, count] = [rankOf(accessed), verifier.op.operandGroup('indices').length];
    if (rank === count) return;
    verifier.fail(message(rank, count), { hint: `${quoteType(accessed.type)} has rank ${rank}, not ${count}.` });
  };
}

/** A cast between the kinds of type that `typeOf` gives. */
export const shapedCastVerifier = <T extends ShapedType>(
  typeOf: (value: Typed) => T,
  rule: (source: T, result: T) => string | undefined,
): Verify => castVerifier((from, to) => rule(typeOf({ type: from }), typeOf({ type: to })));

/** Past 2^53 our numbers are rounded, so nothing can be concluded from them. */
const exactly = (value: number): number => (Number.isSafeInteger(value) ? value : notUnderstood());
