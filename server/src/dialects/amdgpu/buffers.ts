/** Raw buffer loads, stores and atomics, and the cast to a fat raw buffer. */
import { integerOf } from '../../ir/attribute-queries';
import { type Attribute, dialectAttribute, stridedLayoutAttribute } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, elementCount } from '../../ir/type-queries';
import { DYNAMIC, memRefType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag, memRefOperand } from '../common/operands';
import { requireMemorySpace } from './memory-spaces';

const RAW_BUFFER_OPS = [
  'amdgpu.raw_buffer_load',
  'amdgpu.raw_buffer_store',
  'amdgpu.raw_buffer_atomic_cmpswap',
  'amdgpu.raw_buffer_atomic_fadd',
  'amdgpu.raw_buffer_atomic_fmax',
  'amdgpu.raw_buffer_atomic_smax',
  'amdgpu.raw_buffer_atomic_umin',
];

const NOT_GLOBAL = 'Buffer ops must operate on a memref in global memory';

export function registerBuffers(dialect: DialectBuilder): void {
  dialect.releases(15, 16).op(RAW_BUFFER_OPS, { verify: verifyDefaultSpaceAccess });
  dialect.releases(17).op(RAW_BUFFER_OPS, { verify: verifyRawBufferAccess });
  dialect.releases(21, 21).op('amdgpu.fat_raw_buffer_cast', {
    verify: (verifier) => verifyFatRawBufferCast(verifier, zeroOffset),
  });
  dialect.releases(22).op('amdgpu.fat_raw_buffer_cast', {
    verify: (verifier) => verifyFatRawBufferCast(verifier, layoutWithoutOffset),
  });
}

const zeroOffset: typeof layoutWithoutOffset = (_shape, strides) => stridedLayoutAttribute(strides, 0);

function verifyDefaultSpaceAccess(verifier: Verifier): void {
  const { memorySpace } = memRefOperand(verifier.op, 'memref');
  if (memorySpace && (integerOf(memorySpace) ?? notUnderstood()) !== 0) {
    verifier.fail(NOT_GLOBAL, { hint: 'Before LLVM 17, the memref must have no memory space.' });
  }
  verifyRawBufferAccess(verifier);
}

function verifyRawBufferAccess(verifier: Verifier): void {
  const { op } = verifier;
  const buffer = memRefOperand(op, 'memref');
  requireMemorySpace(verifier, buffer, NOT_GLOBAL, 'global');
  const shape = buffer.shape ?? verifier.fail('Cannot meaningfully buffer_store to an unranked memref');
  const given = op.operandGroup('indices').length;
  if (given !== shape.length) {
    verifier.fail(`Expected ${shape.length} indices to memref`, {
      hint: `${quoteType(buffer)} takes one index for each dimension, and the op gives ${given}.`,
    });
  }
}

function verifyFatRawBufferCast(verifier: Verifier, resetOffset: typeof layoutWithoutOffset): void {
  const { op } = verifier;
  const source = memRefOperand(op, 'source');
  const shape = source.shape ?? notUnderstood();
  let { layout } = source;
  if (layout && hasFlag(op, 'resetOffset')) {
    if (layout.kind !== 'strided') {
      verifier.fail(`source type ${quoteType(source)} can't have its offset reset`, {
        hint: 'resetOffset needs the identity layout or a strided<...> one.',
      });
    }
    layout = resetOffset(shape, layout.strides);
  }
  const space = dialectAttribute(
    'amdgpu.address_space',
    { value: 'fat_raw_buffer' },
    '#amdgpu.address_space<fat_raw_buffer>',
  );
  const expected = memRefType(shape, source.element, layout, space);
  const { type } = op.result('result');
  if (differ(type, expected)) {
    const keepsStrides =
      source.layout?.kind === 'strided' &&
      !differ(type, memRefType(shape, source.element, zeroOffset(shape, source.layout.strides), space));
    verifier.fail(`expected result type to be ${quoteType(expected)} but got ${quoteType(type)}`, {
      since: keepsStrides && hasFlag(op, 'resetOffset') ? 22 : undefined,
    });
  }
}

/** Row-major strides become the identity layout, but MLIR looks for them in a dynamic shape only at rank 1. */
function layoutWithoutOffset(shape: readonly number[], strides: readonly number[]): Attribute | undefined {
  const isRowMajor =
    (shape.length <= 1 || !shape.includes(DYNAMIC)) &&
    strides.every((stride, dimension) => stride === elementCount(shape.slice(dimension + 1)));
  return isRowMajor ? undefined : stridedLayoutAttribute(strides, 0);
}
