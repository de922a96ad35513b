/** The verifiers of `scf.forall` and its terminator. */
import { elementsOf, integersOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, isOpaque, typesOf } from '../../ir/type-queries';
import { DYNAMIC, INDEX } from '../../ir/types';
import type { Verifier, Verify } from '../../semantics/verifier';
import { firstMismatch } from '../common/function-queries';
import { entryArguments } from '../common/region-flow';

const BOUNDS = [
  ['lower bound', 'LowerBound'],
  ['upper bound', 'UpperBound'],
  ['step', 'Step'],
] as const;

export function verifyForall(verifier: Verifier): void {
  const { op } = verifier;
  verifySharedOutputs(verifier);
  verifyBounds(verifier, rankOf(op));
  if (op.definition?.hasTrait('DestinationStyleOpInterface')) verifyResults(verifier);
}

/** The body's arguments, the results and the mapping. */
export function verifySharedOutputs(verifier: Verifier): void {
  const { op } = verifier;
  const rank = rankOf(op);
  const outputs = op.operandGroup('outputs');
  if (op.results.length !== outputs.length) {
    verifier.fail(`produces ${op.results.length} results, but has only ${outputs.length} outputs`);
  }
  const parameters = entryArguments(op.regions[0]);
  if (parameters.length !== rank + outputs.length) {
    verifier.fail(`region expects ${rank} arguments`, {
      hint: `It has ${parameters.length}, for ${rank} dimensions and ${outputs.length} shared outputs.`,
    });
  }
  const variable = parameters.slice(0, rank).findIndex(({ type }) => differ(type, INDEX));
  if (variable >= 0) verifier.fail(`expects ${variable}-th block argument to be an index`);
  const output = firstMismatch(parameters.slice(rank), typesOf(outputs));
  if (output >= 0) {
    verifier.fail(`type mismatch between ${output}-th output and corresponding block argument`, {
      code: 'signature-mismatch',
      hint: `They are ${quoteType(outputs[output].type)} and ${quoteType(parameters[rank + output].type)}.`,
    });
  }
  verifyMapping(verifier, rank);
}

/** `combines` says which ops may stand in the terminator, and `wanted` is how the release's message names them. */
export function inParallelVerifier(wanted: string, combines: (op: Operation) => boolean): Verify {
  return (verifier) => {
    const [body] = verifier.op.regions;
    if (!body.first) return;
    for (const op of verifier.opsOf(body.entryBlock ?? notUnderstood())) {
      if (!op.definition) continue;
      if (!combines(op)) {
        verifier.fail(`expected only ${wanted} ops`, { notes: [{ at: op, message: `'${op.name}' is not one` }] });
      }
      if (op.isParsed) verifyDestination(verifier, op);
    }
  };
}

const rankOf = (forall: Operation): number =>
  forall.definition?.declares('num_threads')
    ? forall.operandGroup('num_threads').length
    : (integersOf(forall.attribute('staticLowerBound')) ?? notUnderstood()).length;

function verifyMapping(verifier: Verifier, rank: number): void {
  const mapping = elementsOf(verifier.op.attribute('mapping'));
  if (!mapping?.length) return;
  // An attribute that we do not know may be a mask or a dimension.
  const known = mapping.filter((entry) => entry.kind === 'dialect-attr');
  const masks = known.filter(({ name }) => name === 'gpu.mask').length;
  if (rank < known.length - masks || rank > mapping.length - masks) {
    verifier.fail('mapping attribute size must match op rank', {
      code: 'invalid-attribute',
      hint: `The loop has ${rank} dimensions, and the mapping names ${mapping.length - masks}.`,
    });
  }
  if (masks > 1)
    verifier.fail('"mapping" supports at most one device masking attribute', { code: 'invalid-attribute' });
}

function verifyBounds(verifier: Verifier, rank: number): void {
  const { op } = verifier;
  for (const [role, name] of BOUNDS) {
    const statics = integersOf(op.attribute(`static${name}`)) ?? notUnderstood();
    if (statics.length !== rank) verifier.failPlain(`expected ${rank} ${role} values, got ${statics.length}`);
    const dynamic = statics.filter((value) => value === DYNAMIC).length;
    if (op.operandGroup(`dynamic${name}`).length !== dynamic) {
      verifier.failPlain(`expected ${dynamic} dynamic ${role} values`);
    }
  }
}

function verifyResults(verifier: Verifier): void {
  const { operands, results } = verifier.op;
  const tensors = results.filter(({ type }) => type.kind === 'tensor' || isOpaque(type)).length;
  if (tensors !== results.length) {
    verifier.fail(
      `expected the number of tensor results (${tensors}) to be equal to the number of output tensors (${results.length})`,
    );
  }
  const first = operands.length - results.length;
  const index = firstMismatch(operands.slice(first), typesOf(results));
  if (index < 0) return;
  verifier.fail(
    `expected type of operand #${first + index} (${quoteType(operands[first + index].type)}) ` +
      `to match type of corresponding result (${quoteType(results[index].type)})`,
    { code: 'signature-mismatch' },
  );
}

function verifyDestination(verifier: Verifier, op: Operation): void {
  const forall = verifier.parent();
  if (!forall.definition?.declares('outputs')) return;
  const destination = verifier.value(op.operand('dest'));
  if (entryArguments(forall.regions[0]).includes(destination, rankOf(forall))) return;
  verifier.fail('may only insert into an output block argument', {
    at: op,
    hint: "The destination must be one of the loop's 'shared_outs'.",
  });
}
