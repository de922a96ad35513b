/** What `vector.transfer_read` and `vector.transfer_write` must satisfy. */
import type { AffineMap } from '../../ir/affine';
import { constantOf } from '../../ir/affine-expressions';
import { elementsOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { printAttribute, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { bitWidth, differ, elementTypeOrSelf } from '../../ir/type-queries';
import { I1, type ShapedType, type Type, type VectorType, vectorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { affineMapAttribute } from '../common/operands';
import { shapedTypeOf } from '../common/shaped';
import { verifyIndexCount } from './accesses';
import { vectorOf } from './queries';

const NEVER_VECTOR_ELEMENTS: readonly Type['kind'][] = [
  'vector',
  'tensor',
  'memref',
  'complex',
  'tuple',
  'function',
  'none',
];

export function verifyRead(verifier: Verifier): void {
  const { op } = verifier;
  const memory = shapedTypeOf(op.operands[0]);
  const map = permutationMap(op);
  verifyIndexCount(verifier, memory, op.operandGroup('indices').length);
  verifyTransfer(verifier, memory, vectorOf(op.results[0]), map);
  const padding = op.operand('padding').type;
  if (memory.element.kind === 'vector') {
    if (differ(padding, memory.element)) verifier.fail('requires source element type and padding type to match.');
  } else if (NEVER_VECTOR_ELEMENTS.includes(padding.kind)) {
    verifier.fail('requires valid padding vector elemental type');
  } else if (differ(padding, memory.element)) {
    verifier.fail('requires formal padding and source of the same elemental type');
  }
  verifyPermutation(verifier, map);
}

export function verifyWrite(verifier: Verifier): void {
  const { op } = verifier;
  const memory = shapedTypeOf(op.operands[1]);
  const map = permutationMap(op);
  verifyIndexCount(verifier, memory, op.operandGroup('indices').length);
  if (map.results.some((result) => constantOf(result) === 0)) verifier.fail('should not have broadcast dimensions');
  verifyTransfer(verifier, memory, vectorOf(op.operands[0]), map);
  verifyPermutation(verifier, map);
}

export const permutationMap = (op: Operation): AffineMap => affineMapAttribute(op, 'permutation_map');

/** A mask has the vector's dimensions in the order of memory, without the broadcast ones. */
export function transferMaskType(vector: VectorType, map: AffineMap): VectorType {
  if (map.results.length !== vector.shape.length || map.results.some(({ kind }) => kind === 'binary')) notUnderstood();
  const order: number[] = [];
  for (let dimension = 0; dimension < map.dimensions; dimension++) {
    const index = map.results.findIndex((result) => result.kind === 'dimension' && result.position === dimension);
    if (index >= 0) order.push(index);
  }
  if (order.length === 0) return vectorType([1], I1);
  return vectorType(
    order.map((index) => vector.shape[index]),
    I1,
    order.map((index) => vector.scalable[index]),
  );
}

function verifyTransfer(verifier: Verifier, memory: ShapedType, vector: VectorType, map: AffineMap): void {
  const { op } = verifier;
  if (op.attribute('masked')) verifier.fail('masked attribute has been removed. Use in_bounds instead.');
  if (memory.kind === 'vector' || !memory.shape) verifier.fail('requires source to be a memref or ranked tensor type');
  const { element } = memory;
  const [moved, stored] = [rowWidth(vector), rowWidth(element)];
  if (moved && stored && moved % stored !== 0) {
    const unit = element.kind === 'vector' ? 'minor 1-D vector of the source' : 'source element type';
    verifier.fail(
      `requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the ${unit}`,
      { hint: `${moved} bits are no multiple of ${stored}.` },
    );
  }
  const rank = vector.shape.length - (element.kind === 'vector' ? element.shape.length : 0);
  if (rank < 0) verifier.fail('requires source vector element and vector result ranks to match.');
  if (map.results.length !== rank) {
    verifier.fail('requires a permutation_map with result dims of the same rank as the vector type');
  }
  const mask = op.optionalOperand('mask');
  if (mask && element.kind === 'vector') verifier.fail('does not support masks with vector element type');
  if (map.symbols > 0) verifier.fail('requires permutation_map without symbols');
  if (map.dimensions !== memory.shape.length) {
    verifier.fail('requires a permutation_map with input dims of the same rank as the source type');
  }
  const inferred = mask && transferMaskType(vector, map);
  if (mask && inferred && differ(mask.type, inferred)) {
    verifier.fail(
      `inferred mask type (${quoteType(inferred)}) and mask operand type (${quoteType(mask.type)}) don't match`,
    );
  }
  const inBounds = elementsOf(op.attribute('in_bounds'));
  if (inBounds && inBounds.length !== rank) {
    verifier.fail(
      `expects the in_bounds attr of same rank as permutation_map results: ${printAttribute(map)} vs inBounds of size: ${inBounds.length}`,
    );
  }
}

/** The bits in a scalar, or in a vector's last dimension. Undefined where the data layout decides. */
function rowWidth(type: Type): number | undefined {
  const width = bitWidth(elementTypeOrSelf(type));
  return width && type.kind === 'vector' ? width * (type.shape.at(-1) ?? 1) : width;
}

function verifyPermutation(verifier: Verifier, { results }: AffineMap): void {
  for (const [index, result] of results.entries()) {
    if (constantOf(result) === 0) continue;
    if (result.kind !== 'dimension') {
      verifier.fail(
        'requires a projected permutation_map (at most one dim or the zero constant can appear in each result)',
      );
    }
    if (results.indexOf(result) < index) {
      verifier.fail('requires a permutation_map that is a permutation (found one dim used more than once)');
    }
  }
}
