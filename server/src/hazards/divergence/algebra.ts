/** The operations on quantities that make new symbols, or need to know the range of one. */
import type { AffineExpression } from '../../ir/affine';
import {
  add,
  allEqual,
  areSame,
  combine,
  constant,
  greatestDivisor,
  hasMark,
  isExact,
  MARKS,
  multiply,
  numberOf,
  type Quantity,
  sourceOf,
  spreadOf,
  strideOf,
  subtract,
  symbolic,
  UNKNOWN,
} from './quantity';

type Range = readonly [number, number];

const ANY: Range = [-Infinity, Infinity];

export class Algebra {
  /** For a symbol that is a block size, the thread ids that stay below it. */
  readonly idsBelow = new Map<string, Quantity>();
  private readonly ranges = new Map<string, Range>();

  /** A number on which all threads agree. Symbols of one name are equal. */
  uniform(range = ANY, name = String(this.ranges.size)): Quantity {
    this.ranges.set(MARKS.uniform + name, range);
    return symbolic(MARKS.uniform + name);
  }

  /** Some function of the operands. */
  derived(operands: readonly Quantity[]): Quantity {
    const spread = spreadOf(...operands);
    if (spread !== 'varying') return spread === 'uniform' ? this.uniform() : UNKNOWN;
    const symbol = MARKS.varying + this.ranges.size;
    this.ranges.set(symbol, ANY);
    return symbolic(symbol, sourceOf(operands));
  }

  multiply(a: Quantity, b: Quantity): Quantity {
    return multiply(a, b) ?? this.derived([a, b]);
  }

  /** Rounds down. */
  divide(a: Quantity, b: Quantity): Quantity {
    if (isExact(a) && isExact(b)) return combine([a, b], (x, y) => Math.floor(x / y));
    const divisor = numberOf(b);
    if (!divisor) return this.isWithinBlock(a) && this.isBlockSize(b) ? this.uniform() : this.derived([a, b]);
    if (a === UNKNOWN) return a;
    if (strideOf(a) % divisor === 0) {
      const terms = new Map([...a.terms].map(([term, coefficient]) => [term, coefficient / divisor]));
      return { ...combine([a], (x) => Math.floor(x / divisor)), terms, source: a.source };
    }
    return this.isWithinStride(a, greatestDivisor(strideOf(a), divisor)) ? this.uniform() : this.derived([a]);
  }

  remainder(a: Quantity, b: Quantity): Quantity {
    const divisor = numberOf(b);
    if (divisor && strideOf(a) % divisor === 0) return combine([a], (x) => x - divisor * Math.floor(x / divisor));
    const rest = divisor ? this.derived([a]) : this.derived([a, b]);
    return divisor && divisor > 0 ? this.bounded(rest, [0, divisor - 1]) : rest;
  }

  /** 1 where `a < b`, else 0. */
  isLess(a: Quantity, b: Quantity): Quantity {
    const difference = subtract(a, b);
    if (isExact(difference)) return combine([difference], (x) => Number(x < 0));
    const [least, most] = this.rangeOf(difference);
    if (most < 0 || least >= 0) return constant(Number(most < 0));
    const isUniform = this.isWithinStride(difference, strideOf(difference)) || this.isWithinBlock(difference);
    return this.bounded(isUniform ? this.uniform() : this.derived([difference]), [0, 1]);
  }

  isEqual(a: Quantity, b: Quantity): Quantity {
    const difference = subtract(a, b);
    if (isExact(difference)) return combine([difference], (x) => Number(x === 0));
    const [least, most] = this.rangeOf(difference);
    const stride = strideOf(difference);
    if (most < 0 || least > 0 || difference.numbers.every((x) => x % stride !== 0)) return constant(0);
    return this.bounded(this.derived([difference]), [0, 1]);
  }

  select(condition: Quantity, a: Quantity, b: Quantity): Quantity {
    const known = numberOf(condition);
    if (known !== undefined) return known ? a : b;
    if (areSame(a, b)) return a;
    if ([condition, a, b].every(isExact)) return combine([condition, a, b], (x, y, z) => (x ? y : z));
    return this.either([a, b], condition);
  }

  /** One of the choices, as `chooser` decides. */
  either(choices: readonly Quantity[], chooser = constant(0)): Quantity {
    const ranges = choices.map((each) => this.rangeOf(each));
    const range: Range = [Math.min(...ranges.map(([least]) => least)), Math.max(...ranges.map(([, most]) => most))];
    return this.bounded(this.derived([chooser, ...choices]), range);
  }

  extreme(kind: 'min' | 'max', a: Quantity, b: Quantity): Quantity {
    const isLess = this.isLess(a, b);
    const chosen = kind === 'min' ? this.select(isLess, a, b) : this.select(isLess, b, a);
    if (chosen === a || chosen === b) return chosen;
    const [first, second] = [this.rangeOf(a), this.rangeOf(b)];
    return this.bounded(chosen, [Math[kind](first[0], second[0]), Math[kind](first[1], second[1])]);
  }

  affine(expression: AffineExpression, inputs: readonly Quantity[], dimensions: number): Quantity {
    if (expression.kind === 'constant') return constant(expression.value);
    if (expression.kind !== 'binary')
      return inputs[expression.position + (expression.kind === 'symbol' ? dimensions : 0)] ?? UNKNOWN;
    if (expression.height > 32) return UNKNOWN;
    const [a, b] = [expression.left, expression.right].map((side) => this.affine(side, inputs, dimensions));
    if (expression.operator === '+') return add(a, b);
    if (expression.operator === '*') return this.multiply(a, b);
    if (expression.operator === 'mod') return this.remainder(a, b);
    return expression.operator === 'floordiv' ? this.divide(a, b) : this.divideUp(a, b);
  }

  divideUp(a: Quantity, b: Quantity): Quantity {
    return this.divide(add(a, subtract(b, constant(1))), b);
  }

  /** Whether it is a multiple of a block size that is not known. */
  isBlockSize({ numbers, terms }: Quantity): boolean {
    return numbers.length === 1 && numbers[0] === 0 && this.idsUnder(terms) !== undefined;
  }

  rangeOf({ numbers, terms }: Quantity): Range {
    let [least, most] = [Math.min(...numbers), Math.max(...numbers)];
    for (const [term, coefficient] of terms) {
      const range = term
        .split('*')
        .reduce((product, symbol) => times(product, this.ranges.get(symbol) ?? ANY), [
          coefficient,
          coefficient,
        ] as Range);
      least += range[0];
      most += range[1];
    }
    return [least, most];
  }

  /** Gives its range to a symbol just made. */
  private bounded(fresh: Quantity, range: Range): Quantity {
    if (fresh !== UNKNOWN) for (const symbol of fresh.terms.keys()) this.ranges.set(symbol, range);
    return fresh;
  }

  /** Whether all threads lie between the same two multiples of `stride`, which divides the terms. */
  private isWithinStride(a: Quantity, stride: number): boolean {
    return hasUniformTerms(a) && allEqual(a.numbers.map((x) => Math.floor(x / stride)));
  }

  /** Whether it is a thread id plus a multiple of the block size. */
  private isWithinBlock(a: Quantity): boolean {
    const ids = hasUniformTerms(a) ? this.idsUnder(a.terms) : undefined;
    return ids !== undefined && numberOf(combine([a, ids], (x, id) => x - id)) === 0;
  }

  private idsUnder(terms: Quantity['terms']): Quantity | undefined {
    const products = [...terms.keys()].map((term) => term.split('*'));
    const size = products[0]?.find(
      (symbol) => this.idsBelow.has(symbol) && products.every((each) => each.includes(symbol)),
    );
    return size === undefined ? undefined : this.idsBelow.get(size);
  }
}

const hasUniformTerms = (a: Quantity): boolean => !hasMark(a, 'varying') && !hasMark(a, 'unknown');

function times(a: Range, b: Range): Range {
  // Zero times infinity is zero here.
  const corners = a.flatMap((x) => b.map((y) => x * y || 0));
  return [Math.min(...corners), Math.max(...corners)];
}
