/** The ops that make, measure and end an expression, and those on strings. */
import { integerOf } from '../../ir/attribute-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import * as fir from '../fir/type-queries';
import { entityOf, isEntity, isPolymorphic } from './types';
import { verifyLengthCount } from './variables';

export function registerExpressions(dialect: DialectBuilder): void {
  dialect.op(['hlfir.concat', 'hlfir.char_extremum'], { verify: verifyStrings });
  dialect.op('hlfir.index', { verify: verifySameKind });
  dialect.op('hlfir.cmpchar', { verify: verifyComparison });
  dialect.op('hlfir.elemental', { verify: verifyElemental });
  dialect.op('hlfir.eval_in_mem', { verify: verifyEvaluation });
  dialect.op('hlfir.shape_of', { verify: verifyShapeOf });
  dialect.op('hlfir.get_extent', { verify: verifyExtent });
  dialect.op('hlfir.destroy', { verify: verifyDestroy });
  dialect.op('hlfir.end_associate', { verify: verifyEndAssociate });
}

const kindOf = ({ type }: { readonly type: Type }): number | undefined => fir.kindOf(entityOf(type).element);

function verifyStrings(verifier: Verifier): void {
  const strings = verifier.op.operandGroup('strings');
  if (strings.length < 2) verifier.fail('must be provided at least two string operands');
  if (strings.some((string) => kindOf(string) !== kindOf(verifier.op.results[0])))
    verifier.fail('strings must have the same KIND as the result type');
}

function verifySameKind(verifier: Verifier): void {
  const [first, second] = verifier.op.operands;
  if (kindOf(first) !== kindOf(second)) verifier.fail('character arguments must have the same KIND');
}

function verifyComparison(verifier: Verifier): void {
  verifySameKind(verifier);
  if (verifier.op.enumKeyword('predicate')?.startsWith('u'))
    verifier.fail('expected signed predicate', { hint: 'Write eq, ne, slt, sle, sgt or sge.' });
}

function verifyElemental(verifier: Verifier): void {
  const { op } = verifier;
  if ((op.optionalOperand('mold') !== undefined) !== isPolymorphic(fir.understood(op.results[0].type)))
    verifier.fail('result must be polymorphic when mold is present and vice versa');
}

function verifyEvaluation(verifier: Verifier): void {
  const shape = verifier.op.optionalOperand('shape');
  const { rank, element } = entityOf(verifier.op.results[0].type);
  if ((shape ? fir.rankOf(fir.understood(shape.type)) : 0) !== rank)
    verifier.fail('`shape` rank must match the result rank');
  verifyLengthCount(verifier, element);
}

function verifyShapeOf(verifier: Verifier): void {
  const { operands, results } = verifier.op;
  const { rank } = entityOf(operands[0].type);
  if (rank === 0) verifier.fail('cannot get the shape of a shape-less expression');
  if (fir.rankOf(fir.understood(results[0].type)) !== rank) verifier.fail('result rank and expr rank do not match');
}

function verifyExtent(verifier: Verifier): void {
  const { op } = verifier;
  const rank = fir.rankOf(op.operands[0].type) ?? Infinity;
  if ((integerOf(op.attribute('dim')) ?? -1) >= rank)
    verifier.fail('dimension index out of bounds', { hint: `The shape has rank ${rank}, and dim counts from 0.` });
}

function verifyDestroy(verifier: Verifier): void {
  const { op } = verifier;
  if (op.attribute('finalize') && !fir.isRecord(entityOf(op.operands[0].type).element))
    verifier.fail("the element type must be finalizable, when 'finalize' is set");
}

const hasAllocatableMember = (type: Type): boolean =>
  fir.isRecord(type) &&
  fir.recordBody(type).fields.some((field) => fir.isAllocatable(field.type) || hasAllocatableMember(field.type));

function verifyEndAssociate(verifier: Verifier): void {
  const { type } = verifier.op.operands[0];
  if (!isEntity(fir.understood(type)) && (fir.isPolymorphic(type) || hasAllocatableMember(entityOf(type).element)))
    verifier.fail('that requires components deallocation must have var operand that is a Fortran entity');
}
