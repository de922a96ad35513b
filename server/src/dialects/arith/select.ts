/** `arith.select`. */
import { quoteType } from '../../ir/print';
import { differ, isOpaque, withElement } from '../../ir/type-queries';
import { I1 } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { OpHooks } from '../builder';

export const SELECT: OpHooks = { parse: parseSelect, verify: verifySelect };

/** `%condition, %a, %b : type`, with the condition's type first where it is not `i1`. */
function parseSelect(parser: OpParser): void {
  const [condition, ...choices] = parser.operandList(undefined, 3);
  parser.optionalAttributes();
  const first = parser.colonType();
  const second = parser.accept(',') ? parser.type() : undefined;
  parser.addOperand(condition, second ? first : I1);
  parser.addOperandsOfType(choices, second ?? first);
  parser.addResults([second ?? first]);
}

function verifySelect(verifier: Verifier): void {
  const condition = verifier.op.operands[0].type;
  const result = verifier.op.results[0].type;
  if (condition === I1 || isOpaque(condition) || isOpaque(result)) return;
  if (result.kind !== 'vector' && result.kind !== 'tensor') {
    verifier.fail(`expected condition to be a signless i1, but got ${quoteType(condition)}`, {
      code: 'type-constraint',
    });
  }
  const mask = withElement(result, I1);
  if (differ(condition, mask)) {
    verifier.fail(
      'expected condition type to have the same shape as the result type, ' +
        `expected ${quoteType(mask)}, but got ${quoteType(condition)}`,
      { code: 'type-constraint' },
    );
  }
}
