/** Builds the loop interface from an op's lists of bounds. */

import type { ControlInterfaces, CountedLoop, Induction } from '../../interfaces/control';
import { apply, type Term } from '../../interfaces/term';
import { integersOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import type { Use } from '../../ir/value';
import { withOperands } from './buffer-meanings';

type Terms = readonly (Term | undefined)[];

/** The body takes the induction variables, then the carried values. With no `initial` values, the loop is parallel. */
export function countedLoop(
  op: Operation,
  [lowers, uppers, steps]: readonly Terms[],
  initial?: readonly Use[],
  isUnsigned = false,
): CountedLoop | undefined {
  const values = op.regions[0]?.arguments ?? [];
  const inductions: Induction[] = [];
  for (const [index, upper] of uppers.entries()) {
    const [variable, lower, step] = [values[index], lowers[index], steps[index]];
    if (!variable || lower === undefined || upper === undefined || step === undefined) return undefined;
    inductions.push({ variable, lower, upper, step, isUnsigned });
  }
  if (inductions.length === 0 || (initial && values.length !== inductions.length + initial.length)) return undefined;
  const carried = (initial ?? []).map((use, index) => ({ argument: values[inductions.length + index], initial: use }));
  return { inductions, carried, isParallel: !initial };
}

/** A list whose constants are in an attribute, which marks the places of the operands. */
export function mixedTerms(op: Operation, attribute: string, group: string): Terms {
  return withOperands(integersOf(op.attribute(attribute)) ?? [], op.operandGroup(group));
}

/** Its bounds are operands from LLVM 18 on. It may count down, so only a step that is not negative is exact. */
export const ACC_LOOP: ControlInterfaces = {
  loop(op) {
    if (!op.definition?.declares('lowerbound')) return undefined;
    const inclusive = integersOf(op.attribute('inclusiveUpperbound'));
    const uppers = op
      .operandGroup('upperbound')
      .map((use, index) => (inclusive?.[index] ? apply('add', use, 1n) : use));
    return countedLoop(op, [op.operandGroup('lowerbound'), uppers, op.operandGroup('step')]);
  },
};
