/** Copies into shared memory, and loads of matrix fragments out of it. */
import { booleanOf, integerOf } from '../../ir/attribute-queries';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { stridesAndOffset } from '../../ir/strides';
import { differ } from '../../ir/type-queries';
import type { MemRefType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag, memRefOperand, unsignedAttribute } from '../common/operands';
import { elementWidth, type Ranked, ranked, requireSharedMemory } from './type-queries';

const COPY_BYTES = [4, 8, 16];
const BYPASS_BYTES = 16;
const REGISTER_BITS = 32;
const SHARED_ATTRIBUTE = 'a memory space attribute of IntegerAttr(3) or gpu::AddressSpaceAttr(Workgroup)';

export function registerCopies(dialect: DialectBuilder): void {
  registerForSharedSpace(dialect.releases(15, 15), 'memory space 3');
  registerForSharedSpace(dialect.releases(16), SHARED_ATTRIBUTE);
  dialect.releases(17).op('nvgpu.device_async_copy', {
    verify(verifier) {
      verifyAsyncCopy(verifier, SHARED_ATTRIBUTE);
      verifyCopySize(verifier, ranked(verifier.op.operand('dst').type));
    },
  });
}

/** `space` is how messages name shared memory. */
function registerForSharedSpace(dialect: DialectBuilder, space: string): void {
  dialect.op('nvgpu.device_async_copy', { verify: (verifier) => verifyAsyncCopy(verifier, space) });
  dialect.op('nvgpu.ldmatrix', { verify: (verifier) => verifyLoadMatrix(verifier, space) });
}

function verifyAsyncCopy(verifier: Verifier, space: string): void {
  const source = memRefOperand(verifier.op, 'src');
  const destination = memRefOperand(verifier.op, 'dst');
  requireUnitStride(verifier, source, 'source');
  requireUnitStride(verifier, destination, 'destination');
  requireSharedMemory(verifier, destination, `destination memref must have ${space}`);
  if (differ(source.element, destination.element)) {
    verifier.failPlain('source and destination must have the same element type', {
      hint: `The source holds ${quoteType(source.element)} and the destination ${quoteType(destination.element)}.`,
    });
  }
  requireIndices(verifier, ranked(source), 'srcIndices', 'source');
  requireIndices(verifier, ranked(destination), 'dstIndices', 'destination');
}

function requireUnitStride(verifier: Verifier, memRef: MemRefType, role: string): void {
  if (!memRef.layout) return;
  const strides = stridesAndOffset(memRef)?.strides;
  if (!strides || (strides.at(-1) ?? 1) !== 1)
    verifier.failPlain(`${role} memref most minor dim must have unit stride`);
}

function requireIndices(verifier: Verifier, { shape }: Ranked, group: string, role: string): void {
  const count = verifier.op.operandGroup(group).length;
  if (count !== shape.length) verifier.fail(`expected ${shape.length} ${role} indices, got ${count}`);
}

function verifyCopySize(verifier: Verifier, destination: Ranked): void {
  const count = integerOf(verifier.op.attribute('dstElements')) ?? notUnderstood();
  const width = elementWidth(verifier, destination);
  const bytes = Math.trunc((count * width) / 8);
  const countFor = (size: number): number => Math.trunc((size * 8) / width);
  if (!COPY_BYTES.includes(bytes)) {
    const counts = COPY_BYTES.map(countFor).filter(Boolean).join(', ');
    verifier.failPlain(
      `Requested copy elements is ${count} with width ${width}. But copy elements could be one of ${counts}.`,
      { hint: `A copy moves 4, 8 or 16 bytes, not ${bytes}.` },
    );
  }
  if (hasFlag(verifier.op, 'bypassL1') && bytes !== BYPASS_BYTES) {
    verifier.fail(
      `bypassL1 does not satify alignment for ${quoteType(destination)} with destination element ${count}. ` +
        `Unset bypassL1, or set destination element to ${countFor(BYPASS_BYTES)}`,
    );
  }
}

function verifyLoadMatrix(verifier: Verifier, space: string): void {
  const { op } = verifier;
  const result = ranked(op.result('res').type);
  const width = elementWidth(verifier, result);
  requireSharedMemory(verifier, op.operand('srcMemref').type, `expected nvgpu.ldmatrix srcMemref must have ${space}`);
  if (width > REGISTER_BITS) verifier.failPlain('nvgpu.ldmatrix works for 32b or lower');
  if (booleanOf(op.attribute('transpose')) && width !== 16) {
    verifier.failPlain('nvgpu.ldmatrix transpose works only at 16b granularity');
  }
  if (result.shape.length !== 2) verifier.failPlain('results must be 2 dimensional vector');
  const [rows, columns] = result.shape;
  const perRegister = Math.trunc(REGISTER_BITS / width);
  if (columns !== perRegister) {
    verifier.failPlain(`expected vector register shape[1] = ${perRegister}`, {
      hint: `Each row of the result is one ${REGISTER_BITS}-bit register.`,
    });
  }
  const tiles = unsignedAttribute(op, 'numTiles');
  if (rows !== tiles) {
    verifier.failPlain('expected vector register shape[0] and numTiles to match', {
      hint: `shape[0] is ${rows} and numTiles is ${tiles}.`,
    });
  }
}
