/** `async.func` and `async.return`. */
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { listsDiffer, typesOf } from '../../ir/type-queries';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { declarationNote, functionTypeOf } from '../common/function-queries';
import { parseFunction, verifyWrittenBody } from '../common/function-syntax';
import { callVerifier } from '../func/calls';
import { payloadOf, tokenType } from './types';

export function registerFunctions(dialect: DialectBuilder): void {
  dialect.op('async.func', { parse: parseFunction, verify: verifyFunction });
  dialect.op('async.call', { verify: callVerifier('async.func', 'async function') });
  dialect.op('async.return', { verify: verifyReturn, isReturnLike: true });
}

function verifyFunction(verifier: Verifier): void {
  verifyWrittenBody(verifier);
  const { results } = functionTypeOf(verifier.op);
  if (results.length === 0) verifier.fail('result is expected to be at least of size 1, but got 0');
  results.forEach((type, index) => {
    if (payloadOf(type)) return;
    if (type !== tokenType()) {
      verifier.fail(`result type must be async value type or async token type, but got ${quoteType(type)}`);
    }
    if (index > 0) {
      verifier.fail(
        ` results' (optional) async token type is expected to appear as the 1st return value, but got ${index + 1}`,
      );
    }
  });
}

function verifyReturn(verifier: Verifier): void {
  const parent = verifier.parent();
  const values = functionTypeOf(parent).results.filter((type) => type !== tokenType());
  const payloads = values.map((type) => payloadOf(type) ?? notUnderstood());
  if (!listsDiffer(payloads, typesOf(verifier.op.operands))) return;
  verifier.fail('operand types do not match the types returned from the parent FuncOp', {
    code: 'signature-mismatch',
    hint: `It must return ${payloads.map(quoteType).join(', ') || 'nothing'}.`,
    notes: [declarationNote(parent)],
  });
}
