/** Short ways to state the rules of a dialect that has many small ones. */
import type { Operation } from '../../ir/operation';
import type { Region } from '../../ir/region';
import type { Use } from '../../ir/value';
import type { Verifier, Verify } from '../../semantics/verifier';
import type { OpHooks } from '../builder';

/** Checks the rules in order. */
export const rules = (...each: readonly Verify[]): OpHooks => ({
  verify(verifier) {
    for (const verify of each) verify(verifier);
  },
});

/** Reports `'dialect.op' op <message>` where the op `isBroken`. */
export const forbid =
  (isBroken: (op: Operation) => unknown, message: string): Verify =>
  (verifier) => {
    if (isBroken(verifier.op)) verifier.fail(message);
  };

/** The same, with the message as it is. */
export const forbidPlain =
  (isBroken: (op: Operation) => unknown, message: string): Verify =>
  (verifier) => {
    if (isBroken(verifier.op)) verifier.failPlain(message);
  };

export const groupSize = (op: Operation, name: string): number => op.operandGroup(name).length;

/** Identifies a value among the operands of one op. */
export const valueKey = ({ name, number }: Use): string => `${name}#${number}`;

/** The ops of all blocks of a region of the verifier's op, without those nested in them. */
export const childrenOf = (verifier: Verifier, region: Region = verifier.op.regions[0]): Operation[] =>
  region.blocks.flatMap((block) => [...verifier.opsOf(block)]);
