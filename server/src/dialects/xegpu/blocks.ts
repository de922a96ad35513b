/** Accesses to a whole block of a tensor: the `_nd` ops. */
import { integersOf } from '../../ir/attribute-queries';
import { denseArrayAttribute } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, elementCount, shapeOf } from '../../ir/type-queries';
import { DYNAMIC, I64 } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';
import { integerList, printSizes, type Shape } from '../common/shaped';
import {
  type Direction,
  LAYOUT_IN_LANE_CODE,
  shapesDiffer,
  vectorShape,
  verifyCacheHints,
  verifySameElements,
  verifySourceSpace,
} from './access-rules';
import { type Descriptor, descriptorOf } from './descriptors';

const NOT_SCATTERED = 'Expects a non-scattered TensorDesc.';

export function registerBlocks(dialect: DialectBuilder): void {
  dialect.directive('OptionalDynamicIndexList', (parser, values, integers) => {
    if (!parser.accept('[')) return;
    const statics = parser.commaSeparated(() => {
      const operand = parser.optionalOperand();
      if (operand) values.operands.push(operand);
      return operand ? DYNAMIC : parser.integer();
    });
    parser.expect(']');
    integers.attribute = denseArrayAttribute(I64, statics);
  });
  dialect.op('xegpu.create_nd_tdesc', { verify: (verifier) => verifyCreation(verifier, 'const_offsets') });
  dialect.releases(22).op('xegpu.create_nd_tdesc', { verify: (verifier) => verifyCreation(verifier, 'const_shape') });
  dialect.op('xegpu.load_nd', {
    verify: (verifier) => verifyTransfer(verifier, 'read'),
    // LLVM 20 has this attribute, which changes the shape of the result.
    hasMoved: (op) => hasFlag(op, 'transpose_bit_width'),
  });
  dialect.op('xegpu.store_nd', { verify: (verifier) => verifyTransfer(verifier, 'write') });
  dialect.op('xegpu.prefetch_nd', {
    verify(verifier) {
      const block = blockOf(verifier);
      verifyCacheHints(verifier, 'read');
      verifyOffsets(verifier, block);
    },
  });
  dialect.op('xegpu.update_nd_offset', {
    verify(verifier) {
      if (blockOf(verifier).shape.length !== integerList(verifier.op, 'const_offsets').length)
        verifier.fail('Invalid number of offsets.');
    },
  });
}

function blockOf(verifier: Verifier): Descriptor {
  const block = descriptorOf(verifier.op.operandGroup('TensorDesc')[0]);
  return block.isScattered ? verifier.fail(NOT_SCATTERED) : block;
}

function verifyOffsets(verifier: Verifier, { shape }: Descriptor): void {
  const count = integersOf(verifier.op.attribute('const_offsets'))?.length;
  if (count && count !== shape.length) verifier.fail('Mismatched ranks between offsets and tensor descriptor');
}

/** `ranking` is the list that gives the rank of the source. */
function verifyCreation(verifier: Verifier, ranking: 'const_offsets' | 'const_shape'): void {
  const { op } = verifier;
  const block = descriptorOf(op.results[0]);
  const source = op.operands[0].type;
  verifySourceSpace(verifier, block);
  const lengthOf = (name: string): number | undefined => (integersOf(op.attribute(name)) ?? shapeOf(source))?.length;
  const rank = lengthOf(ranking) ?? 0;
  let others = [shapeOf(source)?.length];
  if (ranking === 'const_shape') {
    const strides = lengthOf('const_strides');
    if (source.kind === 'integer' && !(rank && strides))
      verifier.fail('expecting strides and shape to be present for integer source.');
    others = [strides, integersOf(op.attribute('const_offsets'))?.length || rank];
  }
  if (others.some((other = rank) => other !== rank))
    verifier.fail(
      'Expecting the rank of shape, strides, offsets, and source (if source is a memref) should match with each other.',
    );
  if (block.shape.length > rank)
    verifier.fail(
      'Expecting the TensorDesc rank is not greater than the ranks of shape, strides, offsets or the memref source.',
    );
  if (source.kind === 'memref' && differ(source.element, block.elementType))
    verifier.fail('TensorDesc should have the same element type with the source if it is a memref.');
  if (block.isScattered) verifier.fail(NOT_SCATTERED);
}

function verifyTransfer(verifier: Verifier, direction: Direction): void {
  const { op } = verifier;
  const isLoad = direction === 'read';
  const value = isLoad ? op.results[0] : op.operands[0];
  verifySameElements(verifier, descriptorOf(op.operandGroup('TensorDesc')[0]), value, 'value, TensorDesc');
  const block = blockOf(verifier);
  if (block.shape.length > 2) verifier.fail('Expects a 1D or 2D TensorDesc.');
  verifyCacheHints(verifier, direction);
  if (!isLoad && block.arrayLength > 1) verifier.fail('array length is not supported by store_nd.');
  if (block.shape.includes(DYNAMIC)) notUnderstood();
  const shape = vectorShape(value) ?? notUnderstood();
  const mismatch = (relation: string, hint: string): never =>
    verifier.fail(
      `${isLoad ? 'Result' : 'Value'} shape ${printSizes(shape)} is not ${relation} tensor descriptor ${quoteType(op.operandGroup('TensorDesc')[0].type)}`,
      { hint },
    );
  const count = elementCount(block.shape) * (isLoad ? block.arrayLength : 1);
  // A short flat vector is one lane's share of the block.
  if (shape.length === 1 && shape[0] < count) {
    if (block.layout) verifier.fail(LAYOUT_IN_LANE_CODE);
    if (count % shape[0]) mismatch('a valid distribution for', `A lane's share must divide ${count} elements.`);
    return;
  }
  const expected = isLoad ? loadedShape(verifier, block, shape[shape.length - 1]) : block.shape;
  if (shapesDiffer(expected, shape)) mismatch('consistent with', `Expected ${printSizes(expected)}.`);
  verifyOffsets(verifier, block);
}

function loadedShape({ op }: Verifier, block: Descriptor, packing: number): Shape {
  let { shape } = block;
  const order = integersOf(op.attribute('transpose'));
  if (order?.every((at) => at in block.shape)) shape = order.map((at) => block.shape[at]);
  if (hasFlag(op, 'packed') && block.shape.length === 2)
    shape = [Math.floor(shape[0] / packing), ...shape.slice(1), packing];
  return block.arrayLength > 1 ? [block.arrayLength, ...shape] : shape;
}
