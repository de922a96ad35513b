/** Fortran's array intrinsics. What fir-opt checks only under `--strict-intrinsic-verifier` is left out. */
import { differ, isInteger, shapesAreCompatible } from '../../ir/type-queries';
import { DYNAMIC, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import * as fir from '../fir/type-queries';
import { type Entity, entityOf, isExpression, isNumeric, isPolymorphic } from './types';

const NOT_NUMERIC = 'result must be of numerical scalar type';

export function registerIntrinsics(dialect: DialectBuilder): void {
  dialect.op(['hlfir.all', 'hlfir.any'], {
    verify: (verifier) => verifyReduced(verifier, 'MASK', fir.isLogical, 'result must be of logical type'),
  });
  dialect.op('hlfir.count', { verify: verifyCount });
  dialect.op(['hlfir.sum', 'hlfir.product'], { verify: verifyNumericReduction });
  dialect.op(['hlfir.maxval', 'hlfir.minval'], { verify: verifyExtremum });
  dialect.op(['hlfir.maxloc', 'hlfir.minloc'], { verify: verifyLocation });
  dialect.op('hlfir.dot_product', { verify: verifyDotProduct });
  dialect.op('hlfir.matmul', { verify: verifyMatmul });
  dialect.op('hlfir.matmul_transpose', { verify: verifyMatmulTranspose });
  dialect.op('hlfir.transpose', { verify: verifyTranspose });
  dialect.op(['hlfir.cshift', 'hlfir.eoshift'], { verify: verifyShift });
  dialect.op('hlfir.reshape', { verify: verifyReshape });
}

const resultType = ({ op }: Verifier): Type => fir.understood(op.results[0].type);
const resultOf = (verifier: Verifier): Entity => entityOf(resultType(verifier));
const operandAt = ({ op }: Verifier, index: number): Entity => entityOf(op.operands[index].type);

function argument({ op }: Verifier, name: string): Entity | undefined {
  const operand = op.optionalOperand(name);
  return operand && entityOf(operand.type);
}

/** A reduction gives a scalar, or along one `dim` of a larger array, an expression of one rank less. */
function verifyReduced(verifier: Verifier, source: string, isScalar: (type: Type) => boolean, otherwise: string): void {
  if (isScalar(resultType(verifier))) return;
  const { rank } = operandAt(verifier, 0);
  if (!isExpression(resultType(verifier)) || rank < 2 || !argument(verifier, 'dim')) verifier.fail(otherwise);
  if (resultOf(verifier).rank === 0) verifier.fail('result must be an array');
  if (resultOf(verifier).rank !== rank - 1) verifier.fail(`result rank must be one less than ${source}`);
}

function verifyCount(verifier: Verifier): void {
  const otherwise = isExpression(resultType(verifier)) ? 'result must be of numerical array type' : NOT_NUMERIC;
  verifyReduced(verifier, 'MASK', isNumeric, otherwise);
}

/** Upstream words this as a warning, but fails the op all the same. */
function verifyMask(verifier: Verifier): void {
  const [array, mask] = [operandAt(verifier, 0), argument(verifier, 'mask')];
  if (!mask?.rank || mask.rank === array.rank) return;
  verifier.fail('MASK must be conformable to ARRAY', {
    hint: `The mask has rank ${mask.rank} and the array rank ${array.rank}.`,
  });
}

function verifyNumericReduction(verifier: Verifier): void {
  verifyMask(verifier);
  verifyReduced(verifier, 'ARRAY', isNumeric, NOT_NUMERIC);
}

function verifyExtremum(verifier: Verifier): void {
  const result = resultOf(verifier);
  verifyMask(verifier);
  if (fir.isCharacter(result.element)) {
    const isWhole = operandAt(verifier, 0).rank < 2 || !argument(verifier, 'dim');
    verifyReduced(verifier, 'ARRAY', () => isWhole && result.rank === 0, 'result must be scalar character');
  } else verifyReduced(verifier, 'ARRAY', isNumeric, NOT_NUMERIC);
}

function verifyLocation(verifier: Verifier): void {
  verifyMask(verifier);
  const [array, dim, result] = [operandAt(verifier, 0), argument(verifier, 'dim'), resultOf(verifier)];
  if (dim && array.rank === 1) {
    if (!fir.isFirInteger(resultType(verifier))) verifier.fail('result must be scalar integer');
    return;
  }
  if (!isExpression(resultType(verifier))) verifier.fail('result must be of numerical expr type');
  if (result.rank === 0) verifier.fail('result must be an array');
  if (!fir.isFirInteger(result.element)) verifier.fail('result must have integer elements');
  if (result.rank !== (dim ? array.rank - 1 : 1))
    verifier.fail(dim ? 'result rank must be one less than ARRAY' : 'result rank must be 1');
}

function verifyDotProduct(verifier: Verifier): void {
  if (operandAt(verifier, 0).rank !== 1 || operandAt(verifier, 1).rank !== 1)
    verifier.fail('both arrays must have rank 1');
  const type = resultType(verifier);
  if (!isNumeric(type) && !fir.isLogical(type)) verifier.fail('the result must be of scalar numerical or logical type');
}

const isVectorOrMatrix = ({ rank }: Entity): boolean => rank === 1 || rank === 2;

function verifyMatmul(verifier: Verifier): void {
  const [lhs, rhs] = [operandAt(verifier, 0), operandAt(verifier, 1)];
  if (![lhs, rhs].every(isVectorOrMatrix)) verifier.fail('array must have either rank 1 or rank 2');
  if (lhs.rank === 1 && rhs.rank === 1) verifier.fail('at least one array must have rank 2');
  if (fir.isLogical(lhs.element) !== fir.isLogical(rhs.element))
    verifier.fail('if one array is logical, so should the other be');
}

function verifyMatmulTranspose(verifier: Verifier): void {
  if (operandAt(verifier, 0).rank !== 2 || !isVectorOrMatrix(operandAt(verifier, 1)))
    verifier.fail('array must have either rank 1 or rank 2');
}

function verifyTranspose(verifier: Verifier): void {
  if (operandAt(verifier, 0).rank !== 2 || resultOf(verifier).rank !== 2)
    verifier.fail('input and output arrays should have rank 2');
}

/** Strings may differ in length. */
function verifySameElements(verifier: Verifier, { element: a }: Entity, { element: b }: Entity, message: string): void {
  if (!fir.isCharacter(a) || !fir.isCharacter(b)) {
    if (differ(a, b)) verifier.fail(message);
  } else if (fir.kindOf(a) !== fir.kindOf(b)) verifier.fail('character KIND mismatch');
}

function verifyShift(verifier: Verifier): void {
  const [array, result] = [operandAt(verifier, 0), resultOf(verifier)];
  const verifyRank = ({ shape, rank }: Entity, name: string): void => {
    if (shape && rank !== array.rank - 1) verifier.fail(`${name}'s rank must be 1 less than the input array's rank`);
  };
  verifySameElements(verifier, array, result, 'input and output arrays should have the same element type');
  if (array.rank !== result.rank) verifier.fail('input and output arrays should have the same rank');
  if (!shapesAreCompatible(array.shape, result.shape))
    verifier.fail("output array's shape conflicts with the input array's shape");
  verifyRank(operandAt(verifier, 1), 'SHIFT');
  const boundary = argument(verifier, 'boundary');
  if (!boundary) return;
  if (!isPolymorphic(verifier.op.operands[0].type))
    verifySameElements(verifier, array, boundary, 'ARRAY and BOUNDARY operands must have the same element type');
  verifyRank(boundary, 'BOUNDARY');
}

function verifyReshape(verifier: Verifier): void {
  const [array, shape, result] = [operandAt(verifier, 0), operandAt(verifier, 1), resultOf(verifier)];
  const verifyIntegerList = ({ rank, element }: Entity, name: string): void => {
    if (rank !== 1) verifier.fail(`${name} must be an array of rank 1`);
    if (!isInteger(element)) verifier.fail(`${name} must be an integer array`);
  };
  verifySameElements(verifier, array, result, 'ARRAY and the result must have the same element type');
  if (isPolymorphic(resultType(verifier)) !== isPolymorphic(verifier.op.operands[0].type))
    verifier.fail('ARRAY must be polymorphic iff result is polymorphic');
  verifyIntegerList(shape, 'SHAPE');
  if (shape.shape?.[0] === DYNAMIC) verifier.fail('SHAPE must have known size');
  if (shape.shape?.[0] !== result.rank) verifier.fail("SHAPE's extent must match the result rank");
  const [pad, order] = [argument(verifier, 'pad'), argument(verifier, 'order')];
  if (pad) verifySameElements(verifier, array, pad, 'ARRAY and PAD must be of the same type');
  if (order) verifyIntegerList(order, 'ORDER');
}
