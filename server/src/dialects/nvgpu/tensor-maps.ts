/** Ops on the tensor maps of the tensor memory accelerator (TMA), which copies boxes to and from shared memory. */
import { quoteType } from '../../ir/print';
import { differ, hasStaticShape } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { describedMemRef, elementWidth, parameterOf, type Ranked, ranked, requireSharedMemory } from './type-queries';

const MOST_COORDINATES = 5;
const LONGEST_SIDE = 256;

/** What the last dimension of a box must measure. */
interface RowRules {
  readonly swizzledBytes: Readonly<Record<string, number>>;
  readonly alignmentBytes?: number;
}

export function registerTensorMaps(dialect: DialectBuilder): void {
  dialect.releases(17, 17).op('nvgpu.tma.async.load', { verify: verifyLoadDestination });
  dialect.releases(17, 17).op('nvgpu.tma.create.descriptor', { verify: verifyBoxRank });
  registerForRows(dialect.releases(19, 21), {
    swizzledBytes: { swizzle_32b: 128, swizzle_64b: 128, swizzle_128b: 128 },
  });
  registerForRows(dialect.releases(22), {
    swizzledBytes: { swizzle_32b: 32, swizzle_64b: 64, swizzle_128b: 128 },
    alignmentBytes: 16,
  });
}

function registerForRows(dialect: DialectBuilder, rows: RowRules): void {
  dialect.op('nvgpu.tma.async.load', { verify: (verifier) => verifyTransfer(verifier, 'dst', rows) });
  dialect.op('nvgpu.tma.async.store', { verify: (verifier) => verifyTransfer(verifier, 'src', rows) });
  dialect.op('nvgpu.tma.create.descriptor', { verify: (verifier) => verifyCreateDescriptor(verifier, rows) });
  dialect.op('nvgpu.warpgroup.generate.descriptor', { verify: (verifier) => verifyGenerateDescriptor(verifier, rows) });
}

function verifyTransfer(verifier: Verifier, bufferOperand: string, rows: RowRules): void {
  const { op } = verifier;
  const tensorMap = op.operand('tensorMapDescriptor').type;
  verifyTensorMap(verifier, tensorMap, rows);
  const box = describedMemRef(tensorMap);
  verifyBuffer(verifier, ranked(op.operand(bufferOperand).type), box);
  if (rows.alignmentBytes) verifyRowAlignment(verifier, box, rows.alignmentBytes);
  limitCoordinates(verifier, 'coordinates');
  const count = op.operandGroup('coordinates').length;
  if (count !== box.shape.length) {
    verifier.failPlain('number of coordinates do not match with the rank of tensor descriptor map.', {
      hint: `Expected ${box.shape.length}, but got ${count}.`,
    });
  }
}

function verifyCreateDescriptor(verifier: Verifier, rows: RowRules): void {
  limitCoordinates(verifier, 'boxDimensions');
  verifyTensorMap(verifier, verifier.op.result('tensorMap').type, rows);
}

function verifyGenerateDescriptor(verifier: Verifier, rows: RowRules): void {
  const tensorMap = verifier.op.operand('tensorMap').type;
  verifyTensorMap(verifier, tensorMap, rows);
  if (parameterOf(tensorMap, 'swizzle') !== 'swizzle_128b') {
    verifier.failPlain('supports only swizzle_128b is supported for the time being');
  }
}

/** Looks at the destination alone, and not at the box that the descriptor describes. */
function verifyLoadDestination(verifier: Verifier): void {
  const destination = ranked(verifier.op.operand('dst').type);
  requireSharedMemory(
    verifier,
    destination,
    'The operation stores data to shared memory, but the destination memref does not have a memory space of 3',
  );
  limitCoordinates(verifier, 'coordinates');
  const count = verifier.op.operandGroup('coordinates').length;
  const rank = destination.shape.length;
  if (count !== rank) {
    verifier.failPlain(`Destination memref rank is ${rank} but there are  ${count} coordinates. They must match.`);
  }
}

function verifyBoxRank(verifier: Verifier): void {
  if (verifier.op.operandGroup('boxDimensions').length > MOST_COORDINATES) {
    verifier.failPlain(`Maximum ${MOST_COORDINATES} dimensional box is supported.`);
  }
  rejectInterleaving(verifier, verifier.op.result('tensorMap').type);
}

function rejectInterleaving(verifier: Verifier, tensorMap: Type): void {
  if (parameterOf(tensorMap, 'interleave') !== 'none') verifier.failPlain('Interleave options are not supported yet.');
}

function limitCoordinates(verifier: Verifier, group: string): void {
  if (verifier.op.operandGroup(group).length > MOST_COORDINATES) {
    verifier.failPlain(`Maximum ${MOST_COORDINATES} coordinates are supported.`);
  }
}

function verifyTensorMap(verifier: Verifier, tensorMap: Type, rows: RowRules): void {
  rejectInterleaving(verifier, tensorMap);
  const box = describedMemRef(tensorMap);
  requireStaticSharedMemory(verifier, box, 'the tensor map descriptor');
  const side = box.shape.find((size) => size < 1 || size > LONGEST_SIDE);
  if (side !== undefined) {
    verifier.failPlain(
      `the tensor map descriptor must have dimensions between 1 and ${LONGEST_SIDE} but it is ${side}`,
    );
  }
  const swizzled = rows.swizzledBytes[parameterOf(tensorMap, 'swizzle') as string];
  if (!swizzled || box.shape.length < 2) return;
  const bytes = rowBytes(verifier, box);
  if (bytes !== swizzled) {
    verifier.failPlain(
      `the tensormap descriptor must have last dimension of ${swizzled} bytes but it is ${bytes} bytes`,
    );
  }
}

function verifyBuffer(verifier: Verifier, buffer: Ranked, box: Ranked): void {
  if (differ(buffer.element, box.element)) {
    verifier.failPlain('the element type of tensor map descriptor and memref must be same', {
      hint: `The descriptor has ${quoteType(box.element)} and the memref ${quoteType(buffer.element)}.`,
    });
  }
  requireStaticSharedMemory(verifier, buffer, 'the destination memref');
  if (buffer.shape.length !== box.shape.length) {
    verifier.failPlain('the shape of tensor map descriptor and memref must have same rank');
  }
  if (buffer.shape.some((size, index) => size !== box.shape[index])) {
    verifier.failPlain(`memref and tensor map shapes mismatch ${quoteType(box)} != ${quoteType(buffer)}`);
  }
}

function verifyRowAlignment(verifier: Verifier, box: Ranked, alignment: number): void {
  const bytes = rowBytes(verifier, box);
  if (bytes % alignment !== 0) {
    verifier.failPlain(`the bytes in the last dimension of the tensor map must be a multiple of ${alignment}`, {
      hint: `It has ${bytes} bytes.`,
    });
  }
}

function requireStaticSharedMemory(verifier: Verifier, memRef: Ranked, subject: string): void {
  requireSharedMemory(
    verifier,
    memRef,
    `${subject} has incorrect address space, it must be shared memory address space.`,
  );
  if (!hasStaticShape(memRef)) verifier.failPlain(`${subject} must be static shaped`);
}

function rowBytes(verifier: Verifier, box: Ranked): number {
  const length = box.shape.at(-1) ?? verifier.fail('the tensor map descriptor must have at least one dimension');
  return Math.trunc((length * elementWidth(verifier, box)) / 8);
}
