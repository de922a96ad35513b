/** `llvm.landingpad`, and the type of exceptions that it shares with `llvm.resume`. */
import { UNIT } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { differ, isOpaque } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';
import { arrayBody } from './type-queries';

export function registerLandingPad(dialect: DialectBuilder): void {
  dialect.op('llvm.landingpad', { parse: parseLandingPad, verify: verifyLandingPad });
}

/** `cleanup (catch %a : !llvm.ptr) (filter %b : !llvm.array<...>) : type` */
function parseLandingPad(parser: OpParser): void {
  if (parser.acceptKeyword('cleanup')) parser.addAttribute('cleanup', UNIT);
  while (parser.accept('(') && parser.optionalKeyword(['catch', 'filter'])) {
    parser.addOperand(parser.operand(), parser.colonType());
    parser.expect(')');
  }
  parser.addResults([parser.colonType()]);
}

function verifyLandingPad(verifier: Verifier): void {
  const { op } = verifier;
  const parent = verifier.enclosing(({ name }) => name === 'llvm.func');
  if (parent && !parent.attribute('personality')) {
    verifier.failPlain('llvm.landingpad needs to be in a function with a personality', { code: 'misplaced-op' });
  }
  if (!hasFlag(op, 'cleanup') && op.operands.length === 0) {
    verifier.failPlain('landingpad instruction expects at least one clause or cleanup attribute');
  }
  op.operands.forEach((clause, index) => {
    // An array is a filter, which may come from anywhere.
    if (arrayBody(clause.type) || isOpaque(clause.type)) return;
    const source = verifier.definingOp(clause);
    if (source?.name === 'llvm.bitcast') {
      if (source.operands.some((use) => verifier.definingOp(use)?.name !== 'llvm.mlir.addressof')) {
        verifier.failPlain('constant clauses expected', {
          notes: [
            { at: source, message: 'global addresses expected as operand to bitcast used in clauses for landingpad' },
          ],
        });
      }
    } else if (source?.name !== 'llvm.mlir.zero' && source?.name !== 'llvm.mlir.addressof') {
      verifier.failPlain(`clause #${index} is not a known constant - null, addressof, bitcast`);
    }
  });
}

/** For an `llvm.func`. Only one with a personality may have landing pads, which spares the others the walk. */
export function verifyExceptionTypes(verifier: Verifier): void {
  if (!verifier.op.attribute('personality')) return;
  let first: Type | undefined;
  for (const op of verifier.walk(verifier.op.regions[0])) {
    const isPad = op.name === 'llvm.landingpad';
    const type = (isPad ? op.results[0] : op.name === 'llvm.resume' ? op.operands[0] : undefined)?.type;
    if (!type || !op.isParsed) continue;
    first ??= type;
    if (!differ(first, type)) continue;
    verifier.failPlain(`'${op.name}' should have a consistent ${isPad ? 'result' : 'input'} type inside a function`, {
      notes: [{ at: op, message: `this has ${quoteType(type)}, and an earlier one ${quoteType(first)}` }],
    });
  }
}
