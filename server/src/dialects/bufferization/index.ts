/** The bufferization dialect: the ops between tensors and buffers. */
import { integersOf } from '../../ir/attribute-queries';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, isOpaque, isShaped, shapesAreCompatible } from '../../ir/type-queries';
import { I1, INDEX, type Type } from '../../ir/types';
import type { Verifier, Verify } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { RegisterDialect } from '../builder';
import { wrongResult } from '../common/inferred-types';
import { hasFlag } from '../common/operands';
import { dynamicCount, rankedTypeOf, shapedTypeOf, sizesHint, verifyDynamicSizes } from '../common/shaped';
import { registerAttributes } from './attributes';

export const registerBufferization: RegisterDialect = (dialect) => {
  dialect.releases(22).hasEveryRule();
  dialect.op('bufferization.alloc_tensor', {
    parse: parseAllocTensor,
    verify: allocTensorVerifier((verifier) => verifyDynamicSizes(verifier, 'dynamic_sizes')),
  });
  dialect.releases(19, 21).op('bufferization.alloc_tensor', { verify: allocTensorVerifier(verifySizeCount) });
  dialect.op('bufferization.materialize_in_destination', {
    inferredTypes: ({ operands: [, destination] }) =>
      destination && (destination.type.kind === 'memref' ? [] : [destination.type]),
    verify: verifyMaterialize,
  });
  dialect.op('bufferization.dealloc', {
    inferResults: inferDealloc,
    inferredTypes: (op) => op.operandGroup('retained').map(() => I1),
    verify: verifyDealloc,
  });
  dialect.releases(21).op(['bufferization.to_tensor', 'bufferization.to_buffer'], {
    supersedes: ['SameOperandsAndResultShape', 'SameOperandsAndResultElementType'],
    verify: verifyConversion,
  });
  registerAttributes(dialect);
};

/** `(%size, ...) copy(%tensor) size_hint = %count {...} : type` */
function parseAllocTensor(parser: OpParser): void {
  parser.expect('(');
  const sizes = parser.operandList();
  parser.expect(')');
  const copied = parser.acceptKeyword('copy') ? parser.operandList('(', 1) : [];
  const hasHint = parser.acceptKeyword('size_hint');
  if (hasHint) parser.expect('=');
  const hint = hasHint ? [parser.operand()] : [];
  parser.optionalAttributes();
  parser.expect(':');
  const at = parser.start;
  const type = parser.type();
  if (type.kind !== 'tensor' && !isOpaque(type)) parser.failCustom('invalid kind of type specified', { at });
  parser.addOperandsOfType(sizes, INDEX);
  parser.addOperandsOfType(copied, type);
  parser.addOperandsOfType(hint, INDEX);
  parser.setOperandSegments([sizes.length, copied.length, hint.length]);
  parser.addResults([type]);
}

const allocTensorVerifier =
  (verifySizes: Verify): Verify =>
  (verifier) => {
    const { op } = verifier;
    const copied = op.optionalOperand('copy');
    if (!copied) verifySizes(verifier);
    else if (op.operandGroup('dynamic_sizes').length > 0)
      verifier.failPlain('dynamic sizes not needed when copying a tensor');
    else if (differ(copied.type, op.results[0].type)) verifier.failPlain('expected that `copy` and return type match');
  };

function verifySizeCount(verifier: Verifier): void {
  const type = rankedTypeOf(verifier.op.results[0]);
  const expected = dynamicCount(type.shape);
  if (verifier.op.operandGroup('dynamic_sizes').length !== expected)
    verifier.failPlain(`expected ${expected} dynamic sizes`, { hint: sizesHint(type) });
}

function verifyMaterialize(verifier: Verifier): void {
  const { op } = verifier;
  const [source, destination] = op.operands.map(shapedTypeOf);
  if (destination.kind === 'vector') verifier.fail("'dest' must be a tensor or a memref");
  const isBuffer = destination.kind === 'memref';
  if (isBuffer) {
    if (op.results.length > 0) verifier.fail("memref 'dest' implies zero results");
  } else {
    if (op.results.length !== 1) verifier.fail("tensor 'dest' implies exactly one tensor result");
    if (differ(destination, op.results[0].type)) verifier.fail("result and 'dest' types must match", wrongResult(op));
    if (hasFlag(op, 'restrict')) verifier.fail("'restrict' is valid only for memref destinations");
  }
  if (hasFlag(op, 'writable') !== isBuffer)
    verifier.fail("'writable' must be specified if and only if the destination is of memref type");
  if (source.shape && destination.shape && source.shape.length !== destination.shape.length)
    verifier.fail('rank mismatch between source and destination shape');
  if (!source.shape !== !destination.shape || !shapesAreCompatible(source.shape, destination.shape))
    verifier.fail('source/destination shapes are incompatible');
}

/** One flag for each retained buffer. */
function inferDealloc(parser: OpParser): Type[] {
  const [, , retained] = integersOf(parser.addedAttribute('operandSegmentSizes')) ?? notUnderstood();
  return new Array(retained).fill(I1);
}

function verifyDealloc(verifier: Verifier): void {
  const { op } = verifier;
  if (op.operandGroup('memrefs').length !== op.operandGroup('conditions').length)
    verifier.fail('must have the same number of conditions as memrefs to deallocate');
  if (op.operandGroup('retained').length !== op.results.length)
    verifier.fail('must have the same number of updated conditions (results) as retained operands');
}

function verifyConversion(verifier: Verifier): void {
  const [from, to] = [verifier.op.operands[0].type, verifier.op.results[0].type];
  if (!isShaped(from) || !isShaped(to)) return;
  const options = { code: 'type-constraint', hint: `It turns ${quoteType(from)} into ${quoteType(to)}.` } as const;
  if (from.shape && to.shape && from.shape.join() !== to.shape.join())
    verifier.failPlain('shapes do not match', options);
  if (differ(from.element, to.element)) verifier.failPlain('element types do not match', options);
}
