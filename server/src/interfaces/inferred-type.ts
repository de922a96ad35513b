/** The interface of ops whose result types follow from their operands and attributes. */
import type { Operation } from '../ir/operation';
import type { Type } from '../ir/types';

export interface TypeInterfaces {
  /**
   * The types that its results must have; undefined where the operands and attributes imply none. Where the op leaves
   * a choice, such as which dimensions of size 1 a slice drops, the written type decides. Like a verifier, it ends
   * with `notUnderstood` on an op that breaks its table's constraints.
   */
  readonly inferredTypes?: (op: Operation) => readonly Type[] | undefined;
}
