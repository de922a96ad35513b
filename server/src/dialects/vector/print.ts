/** `vector.print`. */
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';

export function registerPrint(dialect: DialectBuilder): void {
  dialect.op('vector.print', { verify: verifyPrint });
}

function verifyPrint(verifier: Verifier): void {
  const { op } = verifier;
  if (!op.attribute('stringLiteral')) return;
  if (op.operands.length > 0 || (op.enumKeyword('punctuation') ?? 'newline') !== 'newline') {
    verifier.fail('failed to verify that `source` or `punctuation` are not set when printing strings');
  }
}
