/** Loads into and out of the local data share (LDS), which is workgroup memory. */
import { heldType } from '../../ir/attribute-queries';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { stridesAndOffset } from '../../ir/strides';
import { differ, elementCount, elementTypeOrSelf } from '../../ir/type-queries';
import { DYNAMIC, type MemRefType, type Type, vectorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { memRefOperand, scalarWidth, valueCount } from '../common/operands';
import { requireMemorySpace } from './memory-spaces';

const GATHER_WIDTHS = [8, 16, 32, 96, 128];
/** How many elements a lane gets from a transposing load, by their width in bits. */
const TRANSPOSE_LENGTHS: Readonly<Record<number, number>> = { 4: 16, 6: 16, 8: 8, 16: 4 };

export function registerLdsTransfers(dialect: DialectBuilder): void {
  dialect
    .releases(21, 21)
    .op('amdgpu.gather_to_lds', { verify: (verifier) => verifyGatherToLds(verifier, requireContiguous) });
  dialect
    .releases(22)
    .op('amdgpu.gather_to_lds', { verify: (verifier) => verifyGatherToLds(verifier, requireContiguousRows) });
  dialect.op('amdgpu.transpose_load', { verify: verifyTransposeLoad });
}

function verifyGatherToLds(verifier: Verifier, verifyLayout: typeof requireContiguous): void {
  const { op } = verifier;
  const source = memRefOperand(op, 'src');
  const destination = memRefOperand(op, 'dst');
  verifyLayout(verifier, destination);
  if (differ(source.element, destination.element)) {
    verifier.fail('source and destination element types must match', {
      hint: `The source holds ${quoteType(source.element)} and the destination ${quoteType(destination.element)}.`,
    });
  }
  const transfer = heldType(op.attribute('transferType')) ?? notUnderstood();
  const bits = valueCount(transfer) * transferredElementWidth(verifier, transfer);
  if (!GATHER_WIDTHS.includes(bits)) {
    verifier.fail('Transfering type size must be 8, 16, 32, 96 or 128 bits', {
      hint: `${quoteType(transfer)} has ${bits} bits.`,
    });
  }
  const sourceMessage = 'source memory address space must be global or fat raw buffer';
  requireMemorySpace(verifier, source, sourceMessage, 'global', 'fat_raw_buffer');
  requireMemorySpace(verifier, destination, 'destination memory address space must be Workgroup', 'workgroup');
}

function requireContiguous(verifier: Verifier, destination: MemRefType): void {
  if (isContiguousFrom(destination, 0)) return;
  verifier.fail('destination types must be contiguous', {
    hint: `The strides of ${quoteType(destination)} must be row-major, without padding.`,
  });
}

function requireContiguousRows(verifier: Verifier, destination: MemRefType): void {
  if (isContiguousFrom(destination, -1)) return;
  verifier.fail('destination type inner most dim must be contiguous', {
    hint: `The last stride of ${quoteType(destination)} must be 1.`,
  });
}

/** Whether the dimensions from `first` on, counted as `slice` does, certainly leave no gaps. */
function isContiguousFrom(memRef: MemRefType, first: number): boolean {
  if (!memRef.layout || !memRef.shape?.length) return true;
  const shape = memRef.shape.slice(first);
  const strides = stridesAndOffset(memRef)?.strides.slice(first);
  if (!strides) return false;
  return shape.every((size, dimension) => {
    const inner = shape.slice(dimension + 1);
    return !inner.includes(DYNAMIC) && (size === 1 || strides[dimension] === elementCount(inner));
  });
}

function verifyTransposeLoad(verifier: Verifier): void {
  const { op } = verifier;
  requireMemorySpace(verifier, memRefOperand(op, 'src'), 'source memory address space must be Workgroup', 'workgroup');
  const { type } = op.result('result');
  const width = transferredElementWidth(verifier, type);
  const length =
    TRANSPOSE_LENGTHS[width] ??
    verifier.fail(`Unsupported element type size for transpose load: ${width} bits`, {
      hint: 'Elements have 4, 6, 8 or 16 bits.',
    });
  if (valueCount(type) !== length) {
    verifier.fail(`Transferring type size mismatch: expected num of elements: ${length}`, {
      hint: `Use ${quoteType(vectorType([length], elementTypeOrSelf(type)))}.`,
    });
  }
}

function transferredElementWidth(verifier: Verifier, type: Type): number {
  return (
    scalarWidth(type.kind === 'vector' ? type.element : type) ??
    verifier.fail('transfer type must be an integer, a float or a vector of them', {
      hint: `mlir-opt crashes on ${quoteType(type)} here.`,
    })
  );
}
