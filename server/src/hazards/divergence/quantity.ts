/** What an integer holds in each thread of a block: a number for each thread, plus a polynomial in symbols. */
import type { Anchor } from '../../ir/problem';

export interface Quantity {
  /** One for each thread, or one for all. */
  readonly numbers: readonly number[];
  /** The coefficient of each product of symbols, which are sorted and joined by `*`. */
  readonly terms: ReadonlyMap<string, number>;
  /** The thread id that it comes from. */
  readonly source?: Anchor;
}

/** The first character of a symbol says whether threads agree on it. */
export const MARKS = { uniform: '=', varying: '~', unknown: '?' } as const;
export type Spread = keyof typeof MARKS;

const NO_TERMS: Quantity['terms'] = new Map();
const MOST_TERMS = 16;

export const UNKNOWN: Quantity = symbolic(MARKS.unknown);

export function symbolic(symbol: string, source?: Anchor): Quantity {
  return { numbers: [0], terms: new Map([[symbol, 1]]), source };
}

export const constant = (value: number): Quantity => exact([value]);

export function exact(numbers: readonly number[], source?: Anchor): Quantity {
  if (!numbers.every(Number.isSafeInteger)) return UNKNOWN;
  return allEqual(numbers) ? { numbers: [numbers[0]], terms: NO_TERMS } : { numbers, terms: NO_TERMS, source };
}

export const isExact = ({ terms }: Quantity): boolean => terms.size === 0;
export const allEqual = (numbers: readonly number[]): boolean => numbers.every((each) => each === numbers[0]);
export const numberOf = (a: Quantity): number | undefined =>
  isExact(a) && a.numbers.length === 1 ? a.numbers[0] : undefined;
export const hasMark = ({ terms }: Quantity, spread: Spread): boolean =>
  terms.size > 0 && [...terms.keys()].some((term) => term.includes(MARKS[spread]));

export function spreadOf(...quantities: Quantity[]): Spread {
  if (quantities.some((each) => hasMark(each, 'unknown'))) return 'unknown';
  return quantities.some((each) => each.numbers.length > 1 || hasMark(each, 'varying')) ? 'varying' : 'uniform';
}

/** Thread by thread, leaving out the terms. */
export function combine(operands: readonly Quantity[], apply: (a: number, b: number, c: number) => number): Quantity {
  const [a, b = a, c = a] = operands.map(({ numbers }) => numbers);
  const numbers: number[] = [];
  for (let thread = 0, count = Math.max(a.length, b.length, c.length); thread < count; thread++)
    numbers.push(apply(a[thread % a.length], b[thread % b.length], c[thread % c.length]));
  return exact(numbers, sourceOf(operands));
}

export const sourceOf = (operands: readonly Quantity[]): Anchor | undefined =>
  operands.find((each) => each.source && spreadOf(each) === 'varying')?.source;

export function add(a: Quantity, b: Quantity, factor = 1): Quantity {
  const sum = combine([a, b], (x, y) => x + factor * y);
  if (a === UNKNOWN || b === UNKNOWN || sum === UNKNOWN) return UNKNOWN;
  const terms = new Map(a.terms);
  for (const [term, coefficient] of b.terms) addTerm(terms, term, factor * coefficient);
  return withTerms(sum, terms, [a, b]);
}

export const subtract = (a: Quantity, b: Quantity): Quantity => add(a, b, -1);
export const areSame = (a: Quantity, b: Quantity): boolean => numberOf(subtract(a, b)) === 0;

/** Undefined where a symbol would get a coefficient for each thread. */
export function multiply(a: Quantity, b: Quantity): Quantity | undefined {
  if (numberOf(a) === 0 || numberOf(b) === 0) return constant(0);
  const product = combine([a, b], (x, y) => x * y);
  if (a === UNKNOWN || b === UNKNOWN || product === UNKNOWN) return UNKNOWN;
  if ((a.numbers.length > 1 && !isExact(b)) || (b.numbers.length > 1 && !isExact(a))) return undefined;
  const terms = new Map<string, number>();
  for (const [term, coefficient] of b.terms) addTerm(terms, term, coefficient * a.numbers[0]);
  for (const [term, coefficient] of a.terms) {
    addTerm(terms, term, coefficient * b.numbers[0]);
    for (const [other, by] of b.terms) addTerm(terms, `${term}*${other}`.split('*').sort().join('*'), coefficient * by);
  }
  return withTerms(product, terms, [a, b]);
}

/** The largest number known to divide the terms. */
export const strideOf = ({ terms }: Quantity): number => [...terms.values()].reduce(greatestDivisor, 0);

export const greatestDivisor = (a: number, b: number): number => (b === 0 ? Math.abs(a) : greatestDivisor(b, a % b));

function withTerms({ numbers }: Quantity, terms: Quantity['terms'], operands: readonly Quantity[]): Quantity {
  const isTame = ([term, coefficient]: [string, number]): boolean =>
    term.length < 64 && Number.isSafeInteger(coefficient);
  return terms.size <= MOST_TERMS && [...terms].every(isTame)
    ? { numbers, terms, source: sourceOf(operands) }
    : UNKNOWN;
}

function addTerm(terms: Map<string, number>, term: string, coefficient: number): void {
  const sum = (terms.get(term) ?? 0) + coefficient;
  if (sum === 0) terms.delete(term);
  else terms.set(term, sum);
}
