/** `func.func` and `func.return`. */
import { printType, quoteType } from '../../ir/print';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { declarationNote, firstMismatch, functionTypeOf } from '../common/function-queries';
import { parseFunction, verifyWrittenBody } from '../common/function-syntax';

export function registerFunctions(dialect: DialectBuilder): void {
  dialect.op('func.func', { parse: parseFunction, verify: verifyWrittenBody });
  dialect.op('func.return', { verify: verifyReturn });
}

export function verifyReturn(verifier: Verifier): void {
  const { operands } = verifier.op;
  const parent = verifier.parent();
  const type = functionTypeOf(parent);
  const { results } = type;
  if (operands.length !== results.length) {
    verifier.fail(
      `has ${operands.length} operands, but enclosing function (@${parent.symbolName}) returns ${results.length}`,
      { code: 'signature-mismatch', hint: `Its type is ${printType(type)}.`, notes: [declarationNote(parent)] },
    );
  }
  const index = firstMismatch(operands, results);
  if (index < 0) return;
  verifier.failPlain(
    `type of return operand ${index} (${quoteType(operands[index].type)}) doesn't match function result type ` +
      `(${quoteType(results[index])}) in function @${parent.symbolName}`,
    { code: 'signature-mismatch', notes: [declarationNote(parent)] },
  );
}
