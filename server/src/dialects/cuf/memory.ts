/** Allocating device data, and copying to and from it. */
import { quoteType } from '../../ir/print';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { accesses, unknownElements } from '../common/buffer-meanings';
import * as fir from '../fir/type-queries';
import { verifyStream } from './kernels';

export function registerMemory(dialect: DialectBuilder): void {
  // Registered so that it keeps its keyword.
  dialect.attribute('cuf.cuda', {});
  dialect.op('cuf.alloc', {
    verify: verifyDataAttribute,
    allocations: ({ results }) =>
      results.slice(0, 1).map((buffer) => ({ buffer, type: buffer.type, kind: 'heap', space: undefined })),
  });
  dialect.op('cuf.free', { verify: verifyDataAttribute, deallocation: (op) => op.operands[0] });
  dialect.op('cuf.allocate', { verify: verifyAllocate });
  dialect.op('cuf.deallocate', { verify: verifyDeallocate });
  dialect.op('cuf.data_transfer', {
    verify: verifyTransfer,
    ...accesses(
      { buffer: 'src', effect: 'read', by: 'runtime', elements: unknownElements },
      { buffer: 'dst', effect: 'write', by: 'runtime', elements: unknownElements },
    ),
  });
}

function verifyDataAttribute(verifier: Verifier): void {
  if (verifier.op.enumKeyword('data_attr') === 'constant')
    verifier.fail('expect device, managed, pinned or unified cuda attribute');
}

/** Where the operand is there, it or what it refers to must be accepted. */
function verifyDescriptor(verifier: Verifier, name: string, expected: string, accepts = fir.isBox): void {
  const type = verifier.op.optionalOperand(name)?.type;
  if (type && !accepts(fir.unwrapReference(fir.understood(type))))
    verifier.fail(`expect ${name} to be a reference ${expected} type value`);
}

function verifyErrorMessage(verifier: Verifier): void {
  const { op } = verifier;
  verifyDescriptor(verifier, 'errmsg', 'to/or a box', (type) => fir.isFir(type, 'fir.box'));
  if (op.optionalOperand('errmsg') && !op.attribute('hasStat'))
    verifier.fail('expect stat attribute when errmsg is provided', { hint: 'Add hasStat to the attributes.' });
}

function verifyAllocate(verifier: Verifier): void {
  const { op } = verifier;
  if (op.optionalOperand('pinned') && op.optionalOperand('stream'))
    verifier.fail('pinned and stream cannot appears at the same time');
  verifyDescriptor(verifier, 'box', 'to a class or box');
  verifyDescriptor(verifier, 'source', 'to/or a class or box');
  verifyErrorMessage(verifier);
  verifyStream(verifier);
}

function verifyDeallocate(verifier: Verifier): void {
  verifyDescriptor(verifier, 'box', 'to class or box');
  verifyErrorMessage(verifier);
}

const isInMemory = (type: Type): boolean => fir.isReference(type) || fir.isAnyBox(type);

function verifyTransfer(verifier: Verifier): void {
  const { op } = verifier;
  const [source, destination] = op.operands.map(({ type }) => fir.understood(type));
  if (op.optionalOperand('shape') && ![source, destination].some(fir.isReference))
    verifier.fail('shape can only be specified on data transfer with references');
  if ([source, destination].every(isInMemory)) return;
  if (fir.isTrivial(source)) {
    const maker = verifier.definingOp(op.operands[0]);
    if (maker && maker.definition?.hasTrait('ConstantLike') !== false) return;
  }
  verifier.fail(
    `expect src and dst to be references or descriptors or src to be a constant: ${quoteType(source)} - ${quoteType(destination)}`,
  );
}
