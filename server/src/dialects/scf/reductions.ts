/** `scf.reduce`, which ends an `scf.parallel` with one region for each result, and `scf.reduce.return`. */
import { quoteType } from '../../ir/print';
import { differ } from '../../ir/type-queries';
import type { Verifier, Verify } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { entryArguments, isMisplaced } from '../common/region-flow';
import { lastOpOf } from './terminators';

export function registerReductions(dialect: DialectBuilder): void {
  dialect.releases(18).op('scf.reduce', { verify: verifyReduce });
  dialect.op('scf.reduce.return', {
    verify: reduceReturnVerifier((type) => `must have type ${type} (the type of the reduction inputs)`),
  });
}

function verifyReduce(verifier: Verifier): void {
  const { operands, regions } = verifier.op;
  if (regions.length !== operands.length) {
    verifier.fail(
      `expects number of reduction regions: ${regions.length} to be the same as number of reduction operands: ${operands.length}`,
    );
  }
  regions.forEach((region, index) => {
    const { type } = operands[index];
    const last = lastOpOf(verifier, region);
    const parameters = entryArguments(region);
    if (parameters.length !== 2 || parameters.some((parameter) => differ(parameter.type, type))) {
      verifier.fail(`expected two block arguments with type ${quoteType(type)} in the ${index}-th reduction region`, {
        code: 'signature-mismatch',
      });
    }
    const hasOwnError = last.definition?.isTerminator === false || isMisplaced(last);
    if (last.name === 'scf.reduce.return' || hasOwnError) return;
    verifier.fail("reduction bodies must be terminated with an 'scf.reduce.return' op", {
      code: 'missing-terminator',
      notes: [{ at: last, message: 'terminator here', isUpstream: true }],
    });
  });
}

export const reduceReturnVerifier =
  (message: (type: string) => string): Verify =>
  (verifier) => {
    const { op } = verifier;
    const { block } = op;
    if (!block || verifier.lastOp(block) !== op || block.syntaxError) return;
    const [input] = block.arguments;
    if (!input || !differ(input.type, op.operands[0].type)) return;
    // Where only the type written here is wrong, that has its own error.
    if (!differ(input.type, verifier.value(op.operands[0]).type)) return;
    verifier.fail(message(quoteType(input.type)), {
      code: 'signature-mismatch',
      hint: `It returns ${quoteType(op.operands[0].type)}.`,
    });
  };
