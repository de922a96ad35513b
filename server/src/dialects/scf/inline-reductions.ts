/** `scf.parallel` whose body has one `scf.reduce` for each result among its ops, and ends with `scf.yield`. */
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ } from '../../ir/type-queries';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { entryArguments, firstPassedMismatch } from '../common/region-flow';
import { verifyInductionVariables, verifyResultCount, verifySteps } from './parallel-check';
import { reduceReturnVerifier } from './reductions';
import { expectTerminator, lastOpOf } from './terminators';

export function registerInlineReductions(dialect: DialectBuilder): void {
  dialect.op('scf.parallel', { verify: verifyParallel, checksTerminators: true });
  dialect.op('scf.reduce', { parse: parseReduce, verify: verifyReduce });
  dialect.op('scf.reduce.return', {
    verify: reduceReturnVerifier((type) => `needs to have type ${type} (the type of the enclosing ReduceOp)`),
  });
}

/** `(%value) : type { ... }` */
function parseReduce(parser: OpParser): void {
  parser.expect('(');
  const operand = parser.operand();
  parser.expect(')');
  parser.addOperand(operand, parser.colonType());
  parser.region();
}

function verifyParallel(verifier: Verifier): void {
  const { op } = verifier;
  const [body] = op.regions;
  verifyInductionVariables(verifier);
  const exit = expectTerminator(verifier, body, 'scf.yield', 'expects body to terminate with');
  if (exit.operands.length > 0) verifier.fail("not allowed to have operands inside 'scf.parallel'", { at: exit });
  const reductions = [...verifier.opsOf(body.entryBlock ?? notUnderstood())].filter(
    ({ name }) => name === 'scf.reduce',
  );
  verifyResultCount(verifier, 'reductions', reductions.length);
  verifyResultCount(verifier, 'initial values', op.operandGroup('initVals').length);
  const reduced = reductions.map(({ isParsed, operands }) => (isParsed && operands[0]) || notUnderstood());
  const index = firstPassedMismatch(verifier, reduced, op.results);
  if (index >= 0) {
    const [given, expected] = [reduced[index].type, op.results[index].type].map(quoteType);
    verifier.fail(`expects type of reduce: ${given} to be the same as result type: ${expected}`, {
      at: reductions[index],
      code: 'signature-mismatch',
    });
  }
  verifySteps(verifier);
}

function verifyReduce(verifier: Verifier): void {
  const [{ type }] = verifier.op.operands;
  const [body] = verifier.op.regions;
  if (!verifier.lastOp(body.entryBlock ?? notUnderstood()))
    verifier.fail('the block inside reduce should not be empty');
  const parameters = entryArguments(body);
  if (parameters.length !== 2 || parameters.some((parameter) => differ(parameter.type, type))) {
    verifier.fail(`expects two arguments to reduce block of type ${quoteType(type)}`, { code: 'signature-mismatch' });
  }
  if (lastOpOf(verifier, body).name === 'scf.reduce.return') return;
  verifier.fail("the block inside reduce should be terminated with a 'scf.reduce.return' op", {
    code: 'missing-terminator',
  });
}
