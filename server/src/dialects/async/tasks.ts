/** Starting a task and waiting for it. */
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, listsDiffer, typesOf } from '../../ir/type-queries';
import { type Type, UNKNOWN } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { Argument, OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { entryArguments, verifyEdge } from '../common/region-flow';
import { payloadOf, tokenType } from './types';

export function registerTasks(dialect: DialectBuilder): void {
  dialect.op('async.execute', { parse: parseExecute, verify: verifyExecute });
  dialect.op('async.await', { verify: verifyAwait });
  dialect.directive('AwaitResultType', (parser, operand, result) => {
    const type = parser.type();
    const payload = payloadOf(type);
    operand.types = [type];
    result.types = payload ? [payload] : [];
  });
}

/** `[%tokens] (%value as %payload: type) -> types attributes {...} { ... }` */
function parseExecute(parser: OpParser): void {
  const dependencies = parser.is('[') ? parser.operandList('[') : [];
  parser.addOperandsOfType(dependencies, tokenType());
  const payloads = parser.is('(') ? parser.delimited('(', () => parsePayload(parser)) : [];
  parser.addResults([tokenType(), ...parser.optionalArrowTypes()]);
  parser.optionalAttributesWithKeyword();
  parser.setOperandSegments([dependencies.length, payloads.length]);
  parser.region(payloads);
}

function parsePayload(parser: OpParser): Argument {
  const value = parser.operand();
  parser.expectKeyword('as');
  const argument = parser.argument();
  const type = parser.colonType();
  parser.addOperand(value, type);
  return { ...argument, type: payloadOf(type) ?? UNKNOWN };
}

function verifyExecute(verifier: Verifier): void {
  const { op } = verifier;
  const payloads = op.operands
    .slice(op.operandGroup('dependencies').length)
    .map(({ type }) => payloadOf(type) ?? notUnderstood());
  if (listsDiffer(payloads, typesOf(entryArguments(op.regions[0])))) {
    verifier.fail('async body region argument types do not match the execute operation arguments types');
  }
  const exit = verifier.lastOp(op.regions[0].entryBlock ?? notUnderstood());
  if (exit?.name !== 'async.yield') return;
  const inputs = op.results.slice(1);
  // MLIR unwraps both sides, so an `!async.value` may be yielded as it is.
  const unwrapped = (values: readonly { readonly type: Type }[]): Type[] =>
    values.map(({ type }) => payloadOf(type) ?? type);
  const expected = unwrapped(inputs);
  if (!listsDiffer(unwrapped(exit.operands), expected)) return;
  verifyEdge(
    verifier,
    exit,
    exit.operands,
    { inputs },
    `It must yield ${expected.map(quoteType).join(', ') || 'nothing'}.`,
  );
}

function verifyAwait(verifier: Verifier): void {
  const payload = payloadOf(verifier.op.operands[0].type);
  const [result] = verifier.op.results;
  if (!result) return;
  if (!payload) verifier.fail('awaiting on a token must have empty result');
  if (differ(result.type, payload)) {
    verifier.fail(`result type ${quoteType(result.type)} does not match async value type ${quoteType(payload)}`);
  }
}
