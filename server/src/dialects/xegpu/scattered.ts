/** Gathers and scatters, through a descriptor or through offsets into a buffer. */
import { integerOf } from '../../ir/attribute-queries';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, elementCount, elementTypeOrSelf, isOfDialect } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';
import { printSizes, type Shape } from '../common/shaped';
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

type Typed = { readonly type: Type };

const SCATTERED = 'Expects a scattered TensorDesc.';

/** One entry for each lane. */
const withoutChunks = (shape: Shape, chunkSize: number): Shape => (chunkSize > 1 ? shape.slice(0, -1) : shape);

export function registerScattered(dialect: DialectBuilder): void {
  dialect.op('xegpu.create_tdesc', { verify: verifyCreation });
  dialect.op('xegpu.load', { verify: (verifier) => verifyTransfer(verifier, 'read') });
  dialect.op('xegpu.store', { verify: (verifier) => verifyTransfer(verifier, 'write') });
  dialect.op('xegpu.prefetch', {
    verify(verifier) {
      const [source] = verifier.op.operands;
      verifyAddressing(verifier, source, 'read');
      const isPointer = source.type.kind === 'integer';
      if (isPointer !== hasFlag(verifier.op, 'offset_align_byte'))
        verifier.fail(`offset_align_byte ${isPointer ? 'is required' : 'only allowed'} with integer source.`);
    },
  });
  dialect.op('xegpu.atomic_rmw', {
    verify(verifier) {
      const { operands, results } = verifier.op;
      const descriptor = descriptorOf(operands[0]);
      const values = [operands[2], results[0]];
      const names = 'tensorDesc, value, result';
      for (const value of values) verifySameElements(verifier, descriptor, value, names);
      if (values.some((value) => shapesDiffer(vectorShape(value) ?? [], descriptor.shape)))
        verifier.fail(`failed to verify that all of {${names}} have same shape`);
    },
  });
  dialect.op('xegpu.update_offset', {
    verify(verifier) {
      const [base, offsets] = verifier.op.operands;
      const { shape, chunkSize } = scatteredOf(verifier, base);
      if (shapesDiffer(withoutChunks(shape, chunkSize), vectorShape(offsets) ?? []))
        verifier.fail('Offsets should match TensorDesc except the chunk size dim.');
    },
  });
}

function scatteredOf(verifier: Verifier, value: Typed): Descriptor {
  const descriptor = descriptorOf(value);
  return descriptor.isScattered ? descriptor : verifier.fail(SCATTERED);
}

function verifyCreation(verifier: Verifier): void {
  const { operands, results } = verifier.op;
  // Since LLVM 22 the table says this first.
  if (operands[0].type.kind === 'memref' && (operands[0].type.shape?.length ?? 0) > 1)
    verifier.fail('Expecting the source is a 1D memref or pointer (uint64_t).');
  const descriptor = scatteredOf(verifier, results[0]);
  verifySourceSpace(verifier, descriptor);
  const lanes = vectorShape(operands[1]) ?? notUnderstood();
  const expected = descriptor.chunkSize > 1 ? [...lanes, descriptor.chunkSize] : lanes;
  if (shapesDiffer(expected, descriptor.shape))
    verifier.fail(`Incorrect TensorDesc shape. Expected is ${printSizes(expected)}`);
}

/** Gives the descriptor, where the base is one. */
function verifyAddressing(verifier: Verifier, base: Typed, direction: Direction): Descriptor | undefined {
  const descriptor = isOfDialect(base.type) || base.type.kind === 'unknown' ? descriptorOf(base) : undefined;
  const hasOffsets = verifier.op.operandGroup('offsets').length > 0;
  if (hasOffsets === (descriptor !== undefined))
    verifier.fail(hasOffsets ? 'offsets not allowed.' : 'Expects offsets.');
  if (descriptor && !descriptor.isScattered) verifier.fail(SCATTERED);
  verifyCacheHints(verifier, direction);
  return descriptor;
}

function verifyTransfer(verifier: Verifier, direction: Direction): void {
  const { op } = verifier;
  const [value, base] = direction === 'read' ? [op.results[0], op.operands[0]] : op.operands;
  const descriptor = verifyAddressing(verifier, base, direction);
  const element = elementTypeOrSelf(value.type);
  if (base.type.kind === 'memref' && differ(base.type.element, element))
    verifier.failPlain('Value should have the same element type as MemRef.');
  const chunkSize = descriptor?.chunkSize ?? integerOf(op.attribute('chunk_size')) ?? 1;
  const shape = vectorShape(value);
  const mask = vectorShape(op.operandGroup('mask')[0]);
  if (!shape && chunkSize > 1) verifier.fail('Expecting chunk size == 1 for scalar result');
  if (!descriptor) verifyBufferShapes(verifier, shape, mask, chunkSize);
  else if (!shape) {
    if (mask) verifier.fail('Expecting a vector type result.');
  } else {
    if (differ(element, descriptor.elementType))
      verifier.fail('Value should have the same element type as TensorDesc.');
    if (shapesDiffer(withoutChunks(descriptor.shape, chunkSize), mask ?? [1]))
      verifier.fail('Mask should match TensorDesc except the chunk size dim.');
    if (!shapesDiffer(shape, [chunkSize])) {
      if (descriptor.layout) verifier.fail(LAYOUT_IN_LANE_CODE);
    } else if (shapesDiffer(shape, descriptor.shape))
      verifier.fail(
        `Value shape ${printSizes(shape)} is neither a valid distribution for SIMT nor consistent with the tensor descriptor for SIMD ${quoteType(base.type)}`,
      );
  }
}

function verifyBufferShapes(
  verifier: Verifier,
  shape: Shape | undefined,
  mask: Shape | undefined,
  chunkSize: number,
): void {
  const offsets = vectorShape(verifier.op.operandGroup('offsets')[0]);
  if (!shape) {
    if (mask || offsets) verifier.fail('Expecting scalar mask and offsets.');
    return;
  }
  if (offsets && !mask) verifier.fail('Expecting a vector type mask.');
  const isOneChunk = !mask || (chunkSize > 1 && shape.length === 1);
  if (isOneChunk && elementCount(shape) !== chunkSize)
    verifier.fail(`value elements must match chunk size ${chunkSize}`);
  if (!mask) return;
  const isOneLane = elementCount(mask) === 1 && (chunkSize > 1 || elementCount(shape) === 1);
  if (!isOneLane && shapesDiffer(withoutChunks(shape, chunkSize), mask))
    verifier.fail('Mask should match value except the chunk size dim.');
}
