/** Ops whose result type follows from their kind: a warp's shuffles, votes and reductions, and launch queries. */
import { quoteType } from '../../ir/print';
import { differ, isInteger } from '../../ir/type-queries';
import { F32, I1, I32, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';

import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';
import { isTrue, keyword, members, resultType, understood } from './queries';

const VALIDITY_FLAG = 'return_value_and_is_valid';

export function registerCollectives(dialect: DialectBuilder): void {
  dialect.op('nvvm.shfl.sync.bfly', { parse: parseButterfly, verify: verifyValidityFlag });
  dialect.releases(14, 21).op('nvvm.shfl.sync', { verify: verifyValidityFlag });
  dialect.releases(22).op('nvvm.shfl.sync', { verify: verifyShuffle });
  dialect.op('nvvm.vote.ballot.sync', { parse: parseBallot });
  dialect.op('nvvm.match.sync', { verify: verifyMatch });
  dialect.op('nvvm.vote.sync', { verify: verifyVote });
  dialect.releases(22).op('nvvm.redux.sync', { verify: verifyReduction });
  dialect.op('nvvm.clusterlaunchcontrol.query.cancel', { verify: verifyCancelQuery });
}

function parseButterfly(parser: OpParser): void {
  const operands = parser.operandList();
  parser.optionalAttributes();
  const result = parser.colonType();
  parser.addResults([result]);
  const value = parser.addedAttribute(VALIDITY_FLAG) ? members(understood(result))?.[0] : undefined;
  parser.addOperands(operands, [I32, value ?? result, I32, I32], parser.nameStart);
}

function parseBallot(parser: OpParser): void {
  const operands = parser.operandList();
  parser.optionalAttributes();
  parser.addResults([parser.colonType()]);
  parser.addOperands(operands, [I32, I1], parser.nameStart);
}

function verifyValidityFlag(verifier: Verifier): void {
  if (verifier.op.attribute(VALIDITY_FLAG)?.kind !== 'unit') return;
  const pair = members(resultType(verifier.op));
  if (pair?.length === 2 && isInteger(pair[1], 1)) return;
  verifier.failPlain('expected return type to be a two-element struct with i1 as the second element');
}

function verifyShuffle(verifier: Verifier): void {
  const { op } = verifier;
  const expect = (what: string, expected: Type, actual: Type): never =>
    verifier.fail(`expected ${what} to be of type ${quoteType(expected)} but got ${quoteType(actual)} instead`);
  const value = op.operand('val').type;
  const result = resultType(op);
  const pair = members(result);
  if (!hasFlag(op, VALIDITY_FLAG)) {
    if (pair)
      verifier.fail('"return_value_and_is_valid" attribute must be specified when the return type is a struct type');
    if (differ(result, value)) expect('return type', value, result);
    return;
  }
  if (pair?.length !== 2) verifier.fail('expected return type to be a two-element struct');
  if (differ(pair[0], value)) expect('first element in the returned struct', value, pair[0]);
  if (!isInteger(pair[1], 1)) expect('second element in the returned struct', I1, pair[1]);
}

function verifyMatch(verifier: Verifier): void {
  if (keyword(verifier.op, 'kind') === 'any') {
    expectInteger(verifier, 32, "match.sync 'any' returns");
    return;
  }
  const pair = members(resultType(verifier.op));
  if (pair?.length === 2 && isInteger(pair[0], 32) && isInteger(pair[1], 1)) return;
  verifier.fail("match.sync 'all' returns a two element struct with first element as i32 and second element as i1");
}

function verifyVote(verifier: Verifier): void {
  if (keyword(verifier.op, 'kind') === 'ballot') expectInteger(verifier, 32, "vote.sync 'ballot' returns");
  else expectInteger(verifier, 1, "vote.sync 'any', 'all' and 'uni' returns");
}

function verifyCancelQuery(verifier: Verifier): void {
  if (keyword(verifier.op, 'query_type') === 'is_canceled')
    expectInteger(verifier, 1, 'is_canceled query type returns');
  else expectInteger(verifier, 32, 'get_first_cta_id_x, get_first_cta_id_y, get_first_cta_id_z query types return');
}

function verifyReduction(verifier: Verifier): void {
  const { op } = verifier;
  const type = resultType(op);
  for (const flag of ['abs', 'nan']) {
    if (type !== F32 && isTrue(op, flag)) verifier.fail(`${flag} attribute is supported only for f32 type`);
  }
  const kind = keyword(op, 'kind');
  const isFloat = kind === 'fmin' || kind === 'fmax';
  if (isFloat ? type === F32 : isInteger(type, 32)) return;
  verifier.fail(
    `'${kind}' redux kind unsupported with ${quoteType(type)} type. Only supported type is '${isFloat ? 'f32' : 'i32'}'.`,
  );
}

function expectInteger(verifier: Verifier, width: number, lead: string): void {
  if (!isInteger(resultType(verifier.op), width)) verifier.fail(`${lead} an i${width}`);
}
