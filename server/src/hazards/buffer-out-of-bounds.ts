/** A raw buffer access that the bounds check always refuses, by the rule of MLIR's canonicalizer. */
import { constantOf } from '../dataflow/constants';
import { booleanOf, integerOf } from '../ir/attribute-queries';
import { quoteType } from '../ir/print';
import { stridesAndOffset } from '../ir/strides';
import { elementCount } from '../ir/type-queries';
import { DYNAMIC, type MemRefType } from '../ir/types';
import type { Use } from '../ir/value';
import type { Reader } from '../semantics/inspector';
import { hazard } from './hazard';

/** Offsets have 32 bits, so a larger one may wrap back into the buffer. */
const LARGEST_OFFSET = 2 ** 32 - 1;

const example = (index: number): string => `func.func @last(%buffer: memref<128xf32>) -> f32 {
  %index = arith.constant ${index} : i32
  %value = amdgpu.raw_buffer_load {boundsCheck = true} %buffer[%index] : memref<128xf32>, i32 -> f32
  return %value : f32
}`;

export const bufferOutOfBounds = hazard('buffer-out-of-bounds', {
  summary: 'A raw buffer access that is always out of bounds.',
  explanation:
    'With `boundsCheck`, a load past the end of a buffer gives zero, and a store or atomic is dropped. This is ' +
    "reported where the shape is static and the indices, `indexOffset` and `sgprOffset` are constant and reach the buffer's " +
    'number of elements. Correct the index, or take the quick fix, which rewrites the op as `--canonicalize` does.',
  bad: example(128),
  good: example(127),
  ops: ({ name }) => name.startsWith('amdgpu.raw_buffer_'),
  inspect(reader, site) {
    const { op } = reader;
    const { type } = op.operand('memref');
    if (type.kind !== 'memref' || !type.shape || type.shape.includes(DYNAMIC)) return;
    if (booleanOf(op.attribute('boundsCheck')) === false) return;
    const offset = offsetOf(reader, type);
    const count = elementCount(type.shape);
    if (offset === undefined || offset < count || offset > LARGEST_OFFSET) return;
    const effect = op.results.length > 0 ? 'always gives zero' : 'is always dropped';
    site.warn(`element ${offset} is out of bounds of ${quoteType(type)}, so this access ${effect}`, {
      hint: type.layout
        ? `The canonicalizer compares the offset, with the layout applied, to the number of elements, ${count}.`
        : `The indices and offsets must add up to less than ${count}.`,
    });
  },
});

/** In elements. Undefined where it is not constant. */
function offsetOf(reader: Reader, type: MemRefType): number | undefined {
  const { op } = reader;
  const layout = stridesAndOffset(type);
  if (!layout || layout.offset === DYNAMIC || layout.strides.includes(DYNAMIC)) return undefined;
  let offset = layout.offset + ((integerOf(op.attribute('indexOffset')) ?? 0) >>> 0);
  const terms = [...op.operandGroup('indices'), ...op.operandGroup('sgprOffset')];
  for (const [position, use] of terms.entries()) {
    const value = unsignedConstant(reader, use);
    if (value === undefined) return undefined;
    offset += value * (layout.strides[position] ?? 1);
  }
  return offset;
}

function unsignedConstant(reader: Reader, use: Use): number | undefined {
  const value = integerOf(constantOf(use, (each) => reader.definingOp(each)));
  return value === undefined ? undefined : value >>> 0;
}
