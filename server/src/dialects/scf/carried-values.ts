/** The `(%argument = %initial, ...)` by which a loop passes values into its region. */
import type { Type } from '../../ir/types';
import type { Use } from '../../ir/value';
import type { Argument, OpParser } from '../../syntax/op-parser';

export type CarriedValues = readonly { readonly argument: Argument; readonly operand: Use }[];

export const parseCarriedValues = (parser: OpParser): CarriedValues =>
  parser.optionalAssignments() ?? parser.failCustom("expected '('");

/** Adds the initial values as operands and gives the region's arguments. Unequal counts fail at the offset `at`. */
export function addCarriedValues(
  parser: OpParser,
  carried: CarriedValues,
  types: readonly Type[],
  at: number,
): Argument[] {
  const operands = carried.map(({ operand }) => operand);
  parser.addOperands(operands, types, at);
  return carried.map(({ argument }, index) => ({ ...argument, type: types[index] }));
}
