/** The number that a value is known to hold: a constant, or integer arithmetic and casts on constants. */
import { evaluate, widthOf, wrap } from '../interfaces/evaluate';
import { meaningOf } from '../interfaces/meaning';
import type { Term } from '../interfaces/term';
import { type FloatAttribute, type IntegerAttribute, integerAttribute } from '../ir/attributes';
import { Operation } from '../ir/operation';
import type { Use, Value } from '../ir/value';

export type Constant = IntegerAttribute | FloatAttribute;
type DefiningOp = (use: Use) => Operation | undefined;

/** The most values that one question reads. */
const MOST_STEPS = 64;

const opOf = ({ owner, argumentOf }: Value): Operation | undefined =>
  !argumentOf && owner instanceof Operation ? owner : undefined;
const unwatched: DefiningOp = (use) => use.value && opOf(use.value);

/** A check passes its own `definingOp`, so that it runs again when an op on the way changes. */
export const constantOf = (use: Use, definingOp = unwatched): Constant | undefined =>
  definingOp(use) && use.value && fold(use.value, definingOp, new Map());

/** The same from a definition. It records no dependency, so it is not for checks. */
export const constantOfValue = (value: Value): Constant | undefined => fold(value, unwatched, new Map());

/** A result as arithmetic on its op's operands. An op of any dialect that is `ConstantLike` gives its `value`. */
export function termOf(op: Operation, result: Value, constantAt: (use: Use) => bigint | undefined): Term | undefined {
  const width = widthOf(result.type);
  if (!width) return undefined;
  const literal = literalOf(op, result);
  return literal?.kind === 'integer-attr'
    ? wrap(literal.value, width)
    : meaningOf(op).integer?.(op, result.index, constantAt);
}

function literalOf(op: Operation, { type }: Value): Constant | undefined {
  const isConstant = op.definition?.hasTrait('ConstantLike') || (op.operands.length === 0 && meaningOf(op).integer);
  const value = isConstant && op.isParsed ? op.attribute('value') : undefined;
  return (value?.kind === 'integer-attr' || value?.kind === 'float-attr') && value.type === type ? value : undefined;
}

function fold(value: Value, definingOp: DefiningOp, known: Map<Value, Constant | undefined>): Constant | undefined {
  const op = opOf(value);
  if (!op || known.has(value) || known.size >= MOST_STEPS) return known.get(value);
  const literal = literalOf(op, value);
  if (literal) return literal;
  // This also ends a cycle, which a graph region may have.
  known.set(value, undefined);
  const integerAt = (use: Use): bigint | undefined => {
    const constant = definingOp(use) && use.value && fold(use.value, definingOp, known);
    return constant?.kind === 'integer-attr' && widthOf(constant.type) ? constant.value : undefined;
  };
  const term = termOf(op, value, integerAt);
  const number = term === undefined ? undefined : evaluate(term, integerAt);
  if (number !== undefined) known.set(value, integerAttribute(number, value.type));
  return known.get(value);
}
