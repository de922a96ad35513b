/** The verifier of `scf.parallel`. */
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { differ } from '../../ir/type-queries';
import { INDEX } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Verifier } from '../../semantics/verifier';
import { entryArguments, firstPassedMismatch } from '../common/region-flow';
import { expectTerminator } from './terminators';

export function verifyParallel(verifier: Verifier): void {
  verifyInductionVariables(verifier);
  verifyReductions(
    verifier,
    expectTerminator(verifier, verifier.op.regions[0], 'scf.reduce', 'expects body to terminate with'),
  );
  verifySteps(verifier);
}

/** Call it last, because a step that an unknown op defines ends the verifier. */
export function verifySteps(verifier: Verifier): void {
  for (const step of verifier.op.operandGroup('step')) verifyStep(verifier, step);
}

export function verifyResultCount(verifier: Verifier, what: string, count: number): void {
  const { length } = verifier.op.results;
  if (count === length) return;
  verifier.fail(`expects number of results: ${length} to be the same as number of ${what}: ${count}`, {
    code: 'signature-mismatch',
  });
}

export function verifyInductionVariables(verifier: Verifier): void {
  const [body] = verifier.op.regions;
  const steps = verifier.op.operandGroup('step');
  if (steps.length === 0) verifier.fail('needs at least one tuple element for lowerBound, upperBound and step');
  const variables = entryArguments(body);
  if (variables.length !== steps.length) {
    verifier.fail(
      `expects the same number of induction variables: ${variables.length} as bound and step values: ${steps.length}`,
    );
  }
  if (variables.some(({ type }) => differ(type, INDEX))) {
    verifier.fail('expects arguments for the induction variable to be of index type');
  }
}

function verifyReductions(verifier: Verifier, reduce: Operation): void {
  const { op } = verifier;
  const { results } = op;
  verifyResultCount(verifier, 'reductions', reduce.regions.length);
  verifyResultCount(verifier, 'initial values', op.operandGroup('initVals').length);
  if (reduce.operands.length !== results.length) return;
  const index = firstPassedMismatch(verifier, reduce.operands, results);
  if (index < 0) return;
  verifier.fail(
    `expects type of ${index}-th reduction operand: ${quoteType(reduce.operands[index].type)} ` +
      `to be the same as the ${index}-th result type: ${quoteType(results[index].type)}`,
    { at: reduce, code: 'signature-mismatch' },
  );
}

function verifyStep(verifier: Verifier, step: Use): void {
  const source = verifier.definingOp(step);
  const constant = source?.definition?.hasTrait('ConstantLike') ? source.attribute('value') : undefined;
  if (!source || constant?.kind !== 'integer-attr') return;
  const value = BigInt.asIntN(64, constant.value);
  if (value > 0n) return;
  verifier.fail('constant step operand must be positive', { notes: [{ at: source, message: `the step is ${value}` }] });
}
