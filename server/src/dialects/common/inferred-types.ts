/** What the dialects' inferences of result types have in common. */
import { type Meaning, meaningOf } from '../../interfaces/meaning';
import type { Operation } from '../../ir/operation';
import { NOT_UNDERSTOOD, notUnderstood, type ProblemFacts } from '../../ir/problem';
import { differ, elementTypeOrSelf } from '../../ir/type-queries';
import { INDEX } from '../../ir/types';

export const ELEMENT_OF_FIRST: Meaning = {
  inferredTypes: (op) => [elementTypeOrSelf((op.operands[0] ?? notUnderstood()).type)],
};

export const GIVES_INDEX: Meaning = { inferredTypes: () => [INDEX] };

export const typeOfOperand = (name: string): Meaning => ({ inferredTypes: (op) => [op.operand(name).type] });

export const elementOfOperand = (name: string): Meaning => ({
  inferredTypes: (op) => [elementTypeOrSelf(op.operand(name).type)],
});

/** For a verifier that rejects the first result's type: the type that belongs there, where the op implies one. */
export function wrongResult(op: Operation): ProblemFacts {
  try {
    const [written, expected] = [op.results[0].type, meaningOf(op).inferredTypes?.(op)?.[0]];
    return expected && differ(written, expected) ? { types: { written, expected } } : {};
  } catch (thrown) {
    // The verifier has found an error, which must be reported even where no type can be offered.
    if (thrown === NOT_UNDERSTOOD) return {};
    throw thrown;
  }
}
