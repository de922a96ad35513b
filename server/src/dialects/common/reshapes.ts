/** What `expand_shape`, `collapse_shape` and `reshape` share between memrefs and tensors. */
import { elementsOf, integersOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import { differ } from '../../ir/type-queries';
import { DYNAMIC } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { dynamicCount, integerList, multiplySizes, rankedTypeOf, rankOf, type Shape, shapedTypeOf } from './shaped';

/** For each collapsed dimension, the expanded dimensions that make it up. */
export type Reassociation = readonly (readonly number[])[];

export const reassociationOf = (op: Operation): Reassociation =>
  (elementsOf(op.attribute('reassociation')) ?? notUnderstood()).map((group) => integersOf(group) ?? notUnderstood());

/** The size that a group of dimensions collapses to. */
export function groupSize(group: readonly number[], expanded: Shape): number {
  const sizes = group.map((dimension) => expanded[dimension]);
  return sizes.includes(DYNAMIC) ? DYNAMIC : sizes.reduce(multiplySizes, 1);
}

/** Checks the length of an `output_shape`, and gives it: empty in the releases that have none. */
export function verifyOutputShape(verifier: Verifier, noun: 'bounds' | 'dims'): Shape {
  const { op } = verifier;
  if (!op.definition?.declares('static_output_shape')) return [];
  const shape = integerList(op, 'static_output_shape');
  const rank = rankOf(op.results[0]);
  if (shape.length !== rank) {
    verifier.fail(
      `expected number of static shape ${noun} to be equal to the output rank (${rank}) ` +
        `but found ${shape.length} inputs instead`,
    );
  }
  const given = op.operandGroup('output_shape').length;
  if (given !== dynamicCount(shape)) {
    verifier.fail(
      'mismatch in dynamic dims in output_shape and static_output_shape: ' +
        `static_output_shape has ${dynamicCount(shape)} dynamic dims while output_shape has ${given} values`,
    );
  }
  return shape;
}

export function verifyReshapeElements(verifier: Verifier): void {
  const [source, result] = [shapedTypeOf(verifier.op.operands[0]), shapedTypeOf(verifier.op.results[0])];
  if (differ(source.element, result.element)) {
    verifier.fail(`element types of source and destination ${result.kind} types should be the same`);
  }
}

/** The `shape` operand of a `reshape` holds one size for each dimension of a ranked result. */
export function verifyShapeOperand(verifier: Verifier): void {
  const { kind, shape } = shapedTypeOf(verifier.op.results[0]);
  if (!shape) return;
  const [length] = rankedTypeOf(verifier.op.operand('shape')).shape;
  if (length === DYNAMIC) {
    verifier.fail(`cannot use shape operand with dynamic length to reshape to statically-ranked ${kind} type`);
  }
  if (length !== shape.length) {
    verifier.fail(`length of shape operand differs from the result's ${kind} rank`, {
      hint: `The length is ${length} and the rank is ${shape.length}.`,
    });
  }
}
