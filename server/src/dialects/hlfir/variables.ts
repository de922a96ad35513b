/** Declaring a variable, and assigning to one. */
import type { Access } from '../../interfaces/memory';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { differ } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { unknownElements, views } from '../common/buffer-meanings';
import { wrongResult } from '../common/inferred-types';
import { verifyDeclaration, verifyStorage } from '../fir/memory';
import * as fir from '../fir/type-queries';
import { kindType, wrapperType } from '../fir/types';
import { entityOf } from './types';

export function registerVariables(dialect: DialectBuilder): void {
  dialect.op('hlfir.declare', {
    verify: verifyDeclare,
    inferredTypes: declaredTypes,
    ...views(unknownElements, ({ results }) => ({ twin: results[1] })),
  });
  dialect.op('hlfir.assign', { verify: verifyAssign, accesses: assignedMemory });
}

/** The variable with all that Fortran knows of it, and its bare base. */
function declaredTypes(op: Operation): Type[] {
  const base = fir.understood(op.operand('memref').type);
  if (base.kind === 'dialect-type' && fir.isBox(base) && (fir.isPointer(base) || fir.isAllocatable(base))) {
    const plain = wrapperType(base.name, fir.valueTypeOf(base), fir.isVolatile(base));
    return [plain, plain];
  }
  const value = fir.unwrapReference(base);
  if (fir.isBox(value)) return [base, base];
  if (fir.hasDynamicLength(value)) return [kindType('fir.boxchar', fir.kindOf(value) ?? 1), base];
  const shape = op.optionalOperand('shape');
  const element = fir.unwrapSequence(value);
  const needsDescriptor =
    (shape && !fir.isFir(fir.understood(shape.type), 'fir.shape')) ||
    fir.hasDynamicExtents(value) ||
    fir.hasDynamicLength(element) ||
    fir.lengthParameterCount(element) > 0;
  return [needsDescriptor ? wrapperType('fir.box', value, fir.isVolatile(base)) : base, base];
}

function verifyDeclare(verifier: Verifier): void {
  const { op } = verifier;
  verifyStorage(verifier);
  const [variable, base] = declaredTypes(op);
  if (differ(op.results[1].type, base)) {
    verifier.fail(
      'second result type must match input memref type, unless it is a box with heap or pointer attribute',
      {
        hint: `Write ${quoteType(base)}.`,
      },
    );
  }
  if (differ(op.results[0].type, variable)) {
    const message = `first result type is inconsistent with variable properties: expected ${quoteType(variable)}`;
    verifier.fail(message, wrongResult(op));
  }
  if (op.attribute('skip_rebox') && !fir.isBox(op.operands[0].type))
    verifier.fail('skip_rebox attribute must only be set when the input is a box');
  verifyDeclaration(verifier, variable);
}

/** The op's `typeparams` must be as many as `element` has lengths. */
export function verifyLengthCount(verifier: Verifier, element: Type): void {
  const { length } = verifier.op.operandGroup('typeparams');
  if (fir.isCharacter(element)) {
    if (length !== 1) verifier.fail('must be provided one length parameter when the result is a character');
  } else if (length !== fir.lengthParameterCount(element)) {
    verifier.fail(
      fir.lengthParameterCount(element) > 0
        ? 'must be provided the same number of length parameters as in the result derived type'
        : 'must not be provided length parameters if the result type does not have length parameters',
    );
  }
}

function verifyAssign(verifier: Verifier): void {
  const { op } = verifier;
  const target = fir.understood(op.operand('lhs').type);
  const reallocates = op.attribute('realloc') !== undefined;
  if (reallocates && !(fir.isBoxAddress(target) && fir.isAllocatable(target)))
    verifier.fail('lhs must be an allocatable when `realloc` is set');
  if (op.attribute('keep_lhs_length_if_realloc') && !(reallocates && fir.isCharacter(entityOf(target).element)))
    verifier.fail(
      '`realloc` must be set and lhs must be a character allocatable when `keep_lhs_length_if_realloc` is set',
    );
}

function assignedMemory({ operands: [source, target] }: Operation): Access[] {
  if (!source || !target) return [];
  const isCopied = fir.isReference(source.type) || fir.isAnyBox(source.type);
  const write: Access = { buffer: target, effect: 'write', elements: unknownElements };
  return isCopied
    ? [{ buffer: source, effect: 'read', elements: unknownElements }, write]
    : [{ ...write, stored: source }];
}
