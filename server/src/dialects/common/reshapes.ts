/** What `expand_shape`, `collapse_shape` and `reshape` share between memrefs and tensors. */

import { elementsOf, integersOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import { differ } from '../../ir/type-queries';
import { DYNAMIC } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import { wrongResult } from './inferred-types';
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
      wrongResult(op),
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

export function verifyContiguousGroups(verifier: Verifier, groups: Reassociation, rank: number): void {
  const named = groups.flat().reduce((count, dimension) => Math.max(count, dimension + 1), 1);
  if (groups.length > 0 && named !== rank) {
    verifier.fail(
      `expected reassociation map #0 to have size equal to the expanded rank (${rank}), but it is ${named}.`,
    );
  }
  let next = 0;
  const broken = groups.findIndex((group) => group.some((dimension) => dimension !== next++));
  if (broken >= 0) verifier.fail(`expected reassociation map #${broken} to be valid and contiguous.`);
}

export function verifyCollapsedSizes(
  verifier: Verifier,
  groups: Reassociation,
  expanded: Shape,
  collapsed: Shape,
): void {
  groups.forEach((group, index) => {
    const size = groupSize(group, expanded);
    if (size === collapsed[index]) return;
    const expected =
      size === DYNAMIC
        ? 'dynamic since one or more of the corresponding dimensions in the expanded type is dynamic'
        : `static value of ${size}`;
    verifier.fail(`expected dimension ${index} of collapsed type to be ${expected}`, wrongResult(verifier.op));
  });
}

/** `%source [[0, 1], [2]] {attributes} : type into type`, for the releases whose tables have no format for it. */
export function parseReshape(parser: OpParser): void {
  const source = parser.operand();
  parser.addAttribute('reassociation', parser.attribute());
  parser.optionalAttributes();
  parser.addOperand(source, parser.colonType());
  parser.expectKeyword('into');
  parser.addResults([parser.type()]);
}
