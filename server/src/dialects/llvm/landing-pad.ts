/** `llvm.landingpad`. */
import { UNIT } from '../../ir/attributes';
import { isOpaque } from '../../ir/type-queries';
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
