/** The number that a value is known to hold: a constant, or integer arithmetic and casts on constants. */

import { type FloatAttribute, type IntegerAttribute, integerAttribute } from '../../ir/attributes';
import { Operation } from '../../ir/operation';
import type { Type } from '../../ir/types';
import type { Use, Value } from '../../ir/value';
import { own } from '../../text/own';
import { foldSize, SIZE_OPS } from './constant-sizes';

export type Constant = IntegerAttribute | FloatAttribute;
type DefiningOp = (use: Use) => Operation | undefined;

/** The most ops that one question reads. It also ends cycles, which a graph region may have. */
const MOST_STEPS = 64;

/** A verifier passes its own `definingOp`, so that it runs again when an op on the way changes. */
export const constantOf = (
  use: Use,
  definingOp: DefiningOp = (each) => each.value && opOf(each.value),
): Constant | undefined => fold(definingOp(use), definingOp, { steps: MOST_STEPS });

/** The same from a definition. It records no dependency, so it is not for verifiers. */
export const constantOfValue = (value: Value): Constant | undefined =>
  fold(opOf(value), (use) => use.value && opOf(use.value), { steps: MOST_STEPS });

const opOf = ({ owner, argumentOf }: Value): Operation | undefined =>
  !argumentOf && owner instanceof Operation ? owner : undefined;

/** An operand read both ways. */
interface Bits {
  readonly signed: bigint;
  readonly unsigned: bigint;
  readonly width: number;
}

/** Undefined where the result is poison or undefined. */
type Fold = (a: Bits, b: Bits) => bigint | undefined;

const signedDivision =
  (divide: (a: bigint, b: bigint) => bigint): Fold =>
  (a, b) =>
    b.signed === 0n || (b.signed === -1n && a.signed === -(1n << BigInt(a.width - 1)))
      ? undefined
      : divide(a.signed, b.signed);

const floorDivide = (a: bigint, b: bigint): bigint => a / b - (a % b !== 0n && a < 0n !== b < 0n ? 1n : 0n);

/** Each fold with its number of operands and its names in arith, index, llvm and std. */
const FOLDS: readonly (readonly [number, string, Fold])[] = [
  [1, 'index_cast casts extsi sexti trunci sext trunc', (a) => a.signed],
  [1, 'index_castui castu extui zexti zext', (a) => a.unsigned],
  [2, 'addi add', (a, b) => a.signed + b.signed],
  [2, 'subi sub', (a, b) => a.signed - b.signed],
  [2, 'muli mul', (a, b) => a.signed * b.signed],
  [2, 'andi and', (a, b) => a.signed & b.signed],
  [2, 'ori or', (a, b) => a.signed | b.signed],
  [2, 'xori xor', (a, b) => a.signed ^ b.signed],
  [2, 'divsi divs divi_signed sdiv', signedDivision((a, b) => a / b)],
  [2, 'remsi rems remi_signed srem', signedDivision((a, b) => a % b)],
  [2, 'floordivsi floordivs', signedDivision(floorDivide)],
  [2, 'ceildivsi ceildivs', signedDivision((a, b) => -floorDivide(-a, b))],
  [2, 'divui divu divi_unsigned udiv', (a, b) => (b.unsigned ? a.unsigned / b.unsigned : undefined)],
  [2, 'remui remu remi_unsigned urem', (a, b) => (b.unsigned ? a.unsigned % b.unsigned : undefined)],
  [2, 'ceildivui ceildivu', (a, b) => (b.unsigned ? (a.unsigned + b.unsigned - 1n) / b.unsigned : undefined)],
  [2, 'shli shl', (a, b) => (b.unsigned < a.width ? a.signed << b.unsigned : undefined)],
  [2, 'shrsi shrs ashr', (a, b) => (b.unsigned < a.width ? a.signed >> b.unsigned : undefined)],
  [2, 'shrui shru lshr', (a, b) => (b.unsigned < a.width ? a.unsigned >> b.unsigned : undefined)],
  [2, 'minsi mins', (a, b) => (a.signed < b.signed ? a : b).signed],
  [2, 'maxsi maxs', (a, b) => (a.signed > b.signed ? a : b).signed],
  [2, 'minui minu', (a, b) => (a.unsigned < b.unsigned ? a : b).signed],
  [2, 'maxui maxu', (a, b) => (a.unsigned > b.unsigned ? a : b).signed],
];

/** Each predicate of an integer comparison, with whether it holds. */
const PREDICATES: Readonly<Record<string, (a: Bits, b: Bits) => boolean>> = {
  eq: (a, b) => a.signed === b.signed,
  ne: (a, b) => a.signed !== b.signed,
  slt: (a, b) => a.signed < b.signed,
  sle: (a, b) => a.signed <= b.signed,
  sgt: (a, b) => a.signed > b.signed,
  sge: (a, b) => a.signed >= b.signed,
  ult: (a, b) => a.unsigned < b.unsigned,
  ule: (a, b) => a.unsigned <= b.unsigned,
  ugt: (a, b) => a.unsigned > b.unsigned,
  uge: (a, b) => a.unsigned >= b.unsigned,
};

const FOLDS_BY_MNEMONIC = new Map(
  FOLDS.flatMap(([arity, names, apply]) => names.split(' ').map((name) => [name, { arity, apply }] as const)),
);

function fold(op: Operation | undefined, definingOp: DefiningOp, budget: { steps: number }): Constant | undefined {
  if (!op?.isParsed || op.results.length !== 1 || budget.steps-- <= 0) return undefined;
  const [{ type }] = op.results;
  if (SIZE_OPS.has(op.name)) {
    const size = foldSize(op, (use) => bitsOf(fold(definingOp(use), definingOp, budget))?.signed);
    const width = widthOf(type);
    return size === undefined || !width ? undefined : integerOfType(size, width, type);
  }
  const mnemonic = /^(?:arith|index|std|llvm\.mlir|llvm)\.(.*)/.exec(op.name)?.[1] ?? '';
  if (mnemonic === 'constant' || mnemonic === 'bool.constant') return literalOf(op, type);
  const rule = mnemonic === 'cmpi' || mnemonic === 'cmp' ? comparisonOf(op) : FOLDS_BY_MNEMONIC.get(mnemonic);
  const width = widthOf(type);
  if (!width || rule?.arity !== op.operands.length) return undefined;
  const operands: Bits[] = [];
  for (const use of op.operands) {
    const bits = bitsOf(fold(definingOp(use), definingOp, budget));
    if (!bits) return undefined;
    operands.push(bits);
  }
  const result = rule.apply(operands[0], operands[1]);
  return result === undefined ? undefined : integerOfType(result, width, type);
}

function comparisonOf(op: Operation): { arity: number; apply: Fold } | undefined {
  const holds = own(PREDICATES, op.enumKeyword('predicate') ?? op.enumKeyword('pred'));
  return holds && { arity: 2, apply: (a, b) => BigInt(holds(a, b)) };
}

/** An `llvm.mlir.constant` may spell its number in another type than its result's. */
function literalOf(op: Operation, type: Type): Constant | undefined {
  const value = op.attribute('value');
  if (value?.kind !== 'integer-attr' && value?.kind !== 'float-attr') return undefined;
  if (value.type === type) return value;
  const width = widthOf(type);
  return value.kind === 'integer-attr' && width ? integerOfType(value.value, width, type) : undefined;
}

const integerOfType = (value: bigint, width: number, type: Type): IntegerAttribute =>
  integerAttribute(width === 1 ? value & 1n : BigInt.asIntN(width, value), type);

function bitsOf(constant: Constant | undefined): Bits | undefined {
  const width = constant && widthOf(constant.type);
  if (constant?.kind !== 'integer-attr' || !width) return undefined;
  return { signed: BigInt.asIntN(width, constant.value), unsigned: BigInt.asUintN(width, constant.value), width };
}

/** MLIR folds `index` in 64 bits. Integers may be millions of bits wide, which would be slow. */
function widthOf(type: Type): number | undefined {
  if (type.kind === 'index') return 64;
  return type.kind === 'integer' && type.width <= 128 ? type.width : undefined;
}
