/** The rule of `CastOpInterface`, for ops that convert their first operand to their one result. */
import { quoteType } from '../../ir/print';
import type { Type } from '../../ir/types';
import type { Verify } from '../../semantics/verifier';

/** Says why a cast is not allowed; undefined where it is. */
export type CastRule = (from: Type, to: Type) => string | undefined;

export function castVerifier(rule: CastRule): Verify {
  return (verifier) => {
    const { operands, results } = verifier.op;
    const hint = rule(operands[0].type, results[0].type);
    if (hint === undefined) return;
    const inputs = `type${operands.length > 1 ? 's' : ''} ${operands.map(({ type }) => quoteType(type)).join(', ')}`;
    verifier.fail(`operand ${inputs} and result type ${quoteType(results[0].type)} are cast incompatible`, {
      code: 'type-constraint',
      hint,
    });
  };
}
