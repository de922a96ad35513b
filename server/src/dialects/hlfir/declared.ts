/** What a declaration must say of its variable's lengths, shape and storage. */
import { integerOf } from '../../ir/attribute-queries';
import { differ } from '../../ir/type-queries';
import { DYNAMIC, I8 } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import * as fir from '../fir/type-queries';
import { entityOf } from './types';

export function verifyDeclaredVariable(verifier: Verifier): void {
  const { op } = verifier;
  const base = op.operands[0].type;
  const isBoxed = fir.isBox(fir.unwrapReference(base));
  const variable = entityOf(op.results[0].type);
  const given = op.operandGroup('typeparams').length;
  if (fir.isCharacter(variable.element)) {
    if (given > 1) verifier.fail('of character entity must have at most one length parameter');
    if (given === 0 && !isBoxed)
      verifier.fail('must be provided exactly one type parameter when its base is a character that is not a box');
  } else if (fir.isRecord(variable.element)) {
    const needed = fir.lengthParameterCount(variable.element);
    if (given < needed && !isBoxed)
      verifier.fail('must be provided all the derived type length parameters when the base is not a box');
    if (given > needed) verifier.fail('has too many length parameters');
  } else if (given > 0) verifier.fail('of numeric, logical, or assumed type entity must not have length parameters');
  if (!variable.shape) return;
  const shape = op.optionalOperand('shape')?.type;
  if (shape && fir.isBoxAddress(base)) verifier.fail('for box address must not have a shape operand');
  if (!isBoxed && (!shape || fir.isFir(shape, 'fir.shift')))
    verifier.fail('of array entity with a raw address base must have a shape operand that is a shape or shapeshift');
  if (shape && fir.rankOf(fir.understood(shape)) !== variable.rank)
    verifier.fail('has conflicting shape and base operand ranks');
}

/** The common block or equivalence that holds the variable. */
export function verifyStorage(verifier: Verifier): void {
  const storage = verifier.op.optionalOperand('storage');
  const offset = integerOf(verifier.op.attribute('storage_offset')) ?? 0;
  if (!storage) {
    if (offset !== 0) verifier.fail('storage offset specified without the storage reference');
    return;
  }
  const bytes = fir.unwrapReference(fir.understood(storage.type));
  const shape = fir.sequenceShape(bytes);
  if (shape?.length !== 1) verifier.fail('storage must be a vector');
  if (shape[0] === DYNAMIC) verifier.fail('storage must have known extent');
  if (differ(fir.unwrapSequence(bytes), I8)) verifier.fail('storage must be an array of i8 elements');
  if (offset > shape[0]) verifier.fail('storage offset exceeds the storage size');
}
