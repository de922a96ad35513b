/** Ops that combine the elements along some dimensions of one vector. */

import { integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ } from '../../ir/type-queries';
import { type Type, vectorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { ELEMENT_OF_FIRST, wrongResult } from '../common/inferred-types';
import { integerList } from '../common/shaped';
import { combines, combiningKind, shapesDiffer, vectorOf } from './queries';

export function registerReductions(dialect: DialectBuilder): void {
  dialect.releases(16).op('vector.reduction', { verify: verifyReduction, ...ELEMENT_OF_FIRST });
  dialect
    .releases(16)
    .op('vector.multi_reduction', { verify: verifyMultiReduction, inferredTypes: inferMultiReduction });
  dialect.releases(16).op('vector.scan', { verify: verifyScan, inferredTypes: (op) => op.operands.map(vectorOf) });
}

function verifyReduction(verifier: Verifier): void {
  const { op } = verifier;
  const rank = vectorOf(op.operands[0]).shape.length;
  if (rank > 1) verifier.fail(`unsupported reduction rank: ${rank}`, { hint: 'Use vector.multi_reduction.' });
  const [kind, { type }] = [combiningKind(op), op.results[0]];
  if (!combines(kind, type)) verifier.fail(`unsupported reduction type '${quoteType(type)}' for kind '${kind}'`);
}

function inferMultiReduction(op: Operation): Type[] {
  const source = vectorOf(op.operands[0]);
  const reduced = integerList(op, 'reduction_dims');
  const isKept = (_: unknown, index: number): boolean => !reduced.includes(index);
  const shape = source.shape.filter(isKept);
  return [shape.length > 0 ? vectorType(shape, source.element, source.scalable.filter(isKept)) : source.element];
}

function verifyMultiReduction(verifier: Verifier): void {
  const { op } = verifier;
  const source = vectorOf(op.operands[0]);
  const [expected] = inferMultiReduction(op);
  const { type } = op.results[0];
  if (!differ(type, expected)) return;
  verifier.fail(`destination type ${quoteType(type)} is incompatible with source type ${quoteType(source)}`, {
    ...wrongResult(op),
    hint: `The reduction leaves ${quoteType(expected)}.`,
  });
}

function verifyScan(verifier: Verifier): void {
  const { op } = verifier;
  const [{ shape, element }, initial] = op.operands.map(vectorOf);
  const dimension = integerOf(op.attribute('reduction_dim')) ?? notUnderstood();
  if (dimension >= shape.length) verifier.fail(`reduction dimension ${dimension} has to be less than ${shape.length}`);
  if (initial.shape.length !== shape.length - 1) {
    verifier.fail(`initial value rank ${initial.shape.length} has to be equal to ${shape.length - 1}`);
  }
  const kept = shape.filter((_, index) => index !== dimension);
  if (shapesDiffer(initial.shape, kept)) verifier.fail('incompatible input/initial value shapes');
  const kind = combiningKind(op);
  if (!combines(kind, element)) verifier.fail(`unsupported reduction type ${quoteType(element)} for kind '${kind}'`);
}
