/** The bases and descriptors of the tensor data mover, which copies tiles between global memory and LDS. */
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { bitWidth, differ, elementTypeOrSelf, isOpaque } from '../../ir/type-queries';
import { type DialectType, I16, I32, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { registerIndexListDirectives } from '../common/index-list';
import { memRefOperand, scalarWidth } from '../common/operands';
import { integerList } from '../common/shaped';
import { requireMemorySpace } from './memory-spaces';

const ELEMENT_WIDTHS = [8, 16, 32, 64];

export function registerTensorDma(dialect: DialectBuilder): void {
  registerIndexListDirectives(dialect);
  dialect.type('amdgpu.tdm_gather_base', { verify: verifyGatherBaseType });
  dialect.op(['amdgpu.make_dma_base', 'amdgpu.make_gather_dma_base'], { verify: verifyBase });
  dialect.op('amdgpu.make_dma_descriptor', { verify: verifyDescriptor });
  dialect.op('amdgpu.make_gather_dma_descriptor', { verify: verifyGatherDescriptor });
}

function verifyGatherBaseType(type: DialectType): string | undefined {
  const element = typeParameter(type, 'elementType');
  const index = typeParameter(type, 'indexType');
  if (isOpaque(element)) return undefined;
  const width = bitWidth(element);
  if (width === undefined) return unsizedElement(element);
  if (!ELEMENT_WIDTHS.includes(width)) {
    return `element type must be 1, 2, 4, or 8 bytes wide but type ${quoteType(element)} is ${width >> 3} bytes wide.`;
  }
  if (!differ(index, I16) || !differ(index, I32)) return undefined;
  return `index type must be i16 or i32 but index type is ${quoteType(index)}.`;
}

function verifyBase(verifier: Verifier): void {
  const lds = memRefOperand(verifier.op, 'lds');
  const global = memRefOperand(verifier.op, 'global');
  requireMemorySpace(verifier, lds, 'lds memref must have workgroup address space attribute.', 'workgroup');
  requireMemorySpace(verifier, global, 'global memref must have global address space attribute.', 'global');
  const width = elementWidth(verifier, lds.element);
  if (!ELEMENT_WIDTHS.includes(width)) {
    verifier.fail(`element type must be 1, 2, 4, or 8 bytes long but type was ${width} bits long.`);
  }
}

function verifyGatherDescriptor(verifier: Verifier): void {
  const { op } = verifier;
  if (integerList(op, 'global_static_sizes').length > 2) {
    verifier.fail('tensor and tile must be at most of rank two in gather mode.');
  }
  const given = elementTypeOrSelf(op.operand('indices').type);
  const expected = typeParameter(op.operand('base').type, 'indexType');
  if (differ(given, expected)) {
    verifier.fail("indices' element type must match base's element type.", {
      hint: `The indices are ${quoteType(given)}, and the base's index type is ${quoteType(expected)}.`,
    });
  }
  verifyDescriptor(verifier);
}

function verifyDescriptor(verifier: Verifier): void {
  const { op } = verifier;
  verifyTileShape(verifier);
  const width = elementWidth(verifier, typeParameter(op.operand('base').type, 'elementType'));
  if (!ELEMENT_WIDTHS.includes(width)) {
    verifier.fail(`element type width must be 1, 2, 4 or 8 bytes, but was ${width} bits long`);
  }
  if (op.optionalOperand('atomic_barrier_address')) {
    const barrier = memRefOperand(op, 'atomic_barrier_address');
    requireMemorySpace(verifier, barrier, 'atomic barrier address must be in LDS.', 'workgroup');
  }
  if (op.optionalOperand('early_timeout') && !op.optionalOperand('workgroup_mask')) {
    verifier.fail('early timeout does not apply when workgroup_mask is not set.');
  }
}

function verifyTileShape(verifier: Verifier): void {
  const { op } = verifier;
  const strides = integerList(op, 'global_static_strides');
  if (strides.length === 0) verifier.fail('strides must not be empty.');
  if (strides.at(-1) !== 1) verifier.fail('strides for the innermost dimension must be 1.');
  const rank = integerList(op, 'global_static_sizes').length;
  if (rank > 5) verifier.fail('tensor and tile must be at most of rank 5.');
  if (rank !== strides.length) {
    verifier.fail('strides and sizes must have same rank.', {
      hint: `globalSize has rank ${rank} and globalStride rank ${strides.length}.`,
    });
  }
  const tileRank = integerList(op, 'shared_static_sizes').length;
  if (rank !== tileRank) {
    verifier.fail('tensor must have same rank as tile.', {
      hint: `globalSize has rank ${rank} and sharedSize rank ${tileRank}.`,
    });
  }
}

const elementWidth = (verifier: Verifier, element: Type): number =>
  scalarWidth(element) ?? verifier.fail(unsizedElement(element));

const unsizedElement = (element: Type): string =>
  `element type must be an integer or a float, but is ${quoteType(element)}`;

function typeParameter(base: Type, name: 'elementType' | 'indexType'): Type {
  return base.kind === 'dialect-type' ? (base.parameters[name] as Type) : notUnderstood();
}
