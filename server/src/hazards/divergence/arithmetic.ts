/** What the integer ops of arith, index, std and llvm make of their operands. */
import type { Operation } from '../../ir/operation';
import type { Type } from '../../ir/types';
import type { Algebra } from './algebra';
import { add, areSame, combine, constant, isExact, numberOf, type Quantity, subtract, UNKNOWN } from './quantity';

type Rule = (algebra: Algebra, operands: readonly Quantity[], op: Operation) => Quantity | undefined;

const RULES: readonly (readonly [string, Rule])[] = [
  ['index_cast index_castui casts castu extsi extui sexti zexti sext zext freeze', (_, [a]) => a],
  [
    'trunci trunc',
    (algebra, [a], op) =>
      widthOf(op.results[0].type) < 16 ? algebra.remainder(a, constant(2 ** widthOf(op.results[0].type))) : a,
  ],
  ['addi add', (_, [a, b]) => add(a, b)],
  ['subi sub', (_, [a, b]) => subtract(a, b)],
  ['muli mul', (algebra, [a, b]) => algebra.multiply(a, b)],
  [
    'divsi divui divs divu sdiv udiv divi_signed divi_unsigned',
    (algebra, [a, b]) => (isNegative(a) ? UNKNOWN : algebra.divide(a, b)),
  ],
  ['floordivsi floordivs', (algebra, [a, b]) => algebra.divide(a, b)],
  ['ceildivsi ceildivui ceildivs ceildivu', (algebra, [a, b]) => algebra.divideUp(a, b)],
  [
    'remsi remui rems remu srem urem remi_signed remi_unsigned',
    (algebra, [a, b]) => (isNegative(a) ? UNKNOWN : algebra.remainder(a, b)),
  ],
  ['shli shl shift_left', (algebra, [a, b]) => algebra.multiply(a, powerOfTwo(algebra, b))],
  [
    'shrsi shrui shrs shru ashr lshr shift_right_signed shift_right_unsigned',
    (algebra, [a, b]) => algebra.divide(a, powerOfTwo(algebra, b)),
  ],
  ['minsi minui mins minu intr.smin intr.umin', (algebra, [a, b]) => algebra.extreme('min', a, b)],
  ['maxsi maxui maxs maxu intr.smax intr.umax', (algebra, [a, b]) => algebra.extreme('max', a, b)],
  ['andi and', (algebra, [a, b]) => bitwise(a, b, (x, y) => x & y) ?? mask(algebra, a, b) ?? mask(algebra, b, a)],
  [
    'ori or',
    (_, [a, b], op) =>
      bitwise(a, b, (x, y) => x | y) ??
      [a, b].find((each) => widthOf(op.results[0].type) === 1 && numberOf(each) === 1),
  ],
  ['xori xor', (_, [a, b]) => (areSame(a, b) ? constant(0) : bitwise(a, b, (x, y) => x ^ y))],
  ['select', (algebra, [condition, a, b]) => algebra.select(condition, a, b)],
  ['cmpi cmp icmp', compare],
];

const RULES_BY_MNEMONIC = new Map(
  RULES.flatMap(([names, rule]) => names.split(' ').map((name) => [name, rule] as const)),
);

/** An op with no rule of its own gives some function of its operands. */
export function applyArithmetic(algebra: Algebra, op: Operation, operands: readonly Quantity[]): Quantity {
  const rule = RULES_BY_MNEMONIC.get(op.name.slice(op.name.indexOf('.') + 1));
  // The op may be half typed, and lack operands.
  return rule?.(algebra, [...operands, UNKNOWN, UNKNOWN, UNKNOWN], op) ?? algebra.derived(operands);
}

export const widthOf = (type: Type): number => (type.kind === 'integer' ? type.width : 64);

const not = (condition: Quantity): Quantity => subtract(constant(1), condition);

const isNegative = (a: Quantity): boolean => isExact(a) && a.numbers.some((x) => x < 0);

const powerOfTwo = (algebra: Algebra, a: Quantity): Quantity =>
  isExact(a) ? combine([a], (x) => 2 ** x) : algebra.derived([a]);

function bitwise(a: Quantity, b: Quantity, apply: (x: number, y: number) => number): Quantity | undefined {
  if (!isExact(a) || !isExact(b)) return undefined;
  return combine([a, b], (x, y) => ((x | 0) === x && (y | 0) === y ? apply(x, y) : Number.NaN));
}

/** Keeps or clears the low bits. */
function mask(algebra: Algebra, a: Quantity, bits: Quantity): Quantity | undefined {
  const known = numberOf(bits);
  if (known === undefined) return undefined;
  const size = known < 0 ? -known : known + 1;
  if (!Number.isInteger(Math.log2(size))) return undefined;
  return known < 0
    ? algebra.multiply(algebra.divide(a, constant(size)), constant(size))
    : algebra.remainder(a, constant(size));
}

function compare(algebra: Algebra, operands: readonly Quantity[], op: Operation): Quantity {
  const predicate = op.enumKeyword('predicate') ?? op.enumKeyword('pred');
  if (!predicate || op.operands.length !== 2) return UNKNOWN;
  // Any modulus keeps the order, so long as it is far above the numbers.
  const modulus = 2 ** Math.min(widthOf(op.operands[0].type), 48);
  const [a, b] = operands.map((each) =>
    predicate[0] === 'u' && isNegative(each) ? combine([each], (x) => (x < 0 ? x + modulus : x)) : each,
  );
  const relation = predicate.slice(-2);
  if (relation === 'eq' || relation === 'ne')
    return relation === 'eq' ? algebra.isEqual(a, b) : not(algebra.isEqual(a, b));
  const isLess = relation === 'lt' || relation === 'ge' ? algebra.isLess(a, b) : algebra.isLess(b, a);
  return relation[1] === 't' ? isLess : not(isLess);
}
