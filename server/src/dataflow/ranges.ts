/** What holds of an integer in every run: its range, its form in the thread ids, and whether threads agree on it. */
import { type GpuIndex, isCounted } from '../interfaces/control';
import { compute, least, most } from '../interfaces/evaluate';
import { meaningOf } from '../interfaces/meaning';
import { type Application, isApplication, type Term } from '../interfaces/term';
import type { Operation } from '../ir/operation';
import type { Value } from '../ir/value';
import { termOf } from './constants';
import { AXES, callersOf, declaredSizes, isLaunch, sizeOperands } from './launches';
import { ifUnderstood, type Source } from './source';

/** Both ends are included. */
export type Range = readonly [bigint, bigint];
/** The factor of each id or named value in a sum. The constant stands under the empty name. */
export type Form = ReadonlyMap<string, bigint>;

export interface Facts {
  readonly range?: Range;
  readonly form?: Form;
  /** Certainly the same in all threads of a block. */
  readonly isUniform: boolean;
}

const NOTHING: Facts = { isUniform: false };
const MOST_VALUES = 256;
const LARGEST = { block: 1024n, grid: 2n ** 32n - 1n };
const WIDEST_SUBGROUP = 128n;

export const numberIn = ({ range }: Facts): bigint | undefined =>
  range && range[0] === range[1] ? range[0] : undefined;
const constant = (number: bigint): Facts => ({
  range: [number, number],
  form: new Map([['', number]]),
  isUniform: true,
});

export function variesOf(op: Operation): ReturnType<typeof meaningOf>['varies'] {
  if (op.definition?.hasTrait('ConstantLike')) return 'never';
  return meaningOf(op).varies ?? (op.isParsed && op.definition?.hasTrait('Elementwise') ? 'with-operands' : undefined);
}

/** Remembers its answers, so make a new one after an edit. */
export class Ranges {
  private readonly known = new Map<Value, Facts>();

  /** Without `followsCallers` no launch or call is read, and what is found holds for any. */
  constructor(
    private readonly source: Source,
    private readonly followsCallers = true,
  ) {}

  of(term: Term | undefined): Facts {
    if (term === undefined) return NOTHING;
    if (typeof term === 'bigint') return constant(term);
    if (isApplication(term))
      return applied(
        term,
        term.operands.map((each) => this.of(each)),
      );
    return ifUnderstood(() => this.ofValue(this.source.value(term))) ?? NOTHING;
  }

  ofValue(value: Value): Facts {
    if (this.known.has(value) || this.known.size >= MOST_VALUES) return this.known.get(value) ?? NOTHING;
    this.known.set(value, NOTHING);
    const facts = ifUnderstood(() => this.find(value)) ?? NOTHING;
    const number = numberIn(facts);
    const named = {
      ...facts,
      form: facts.form ?? new Map([[value.number ? `${value.name}#${value.number}` : value.name, 1n]]),
    };
    this.known.set(value, number === undefined ? named : constant(number));
    return this.ofValue(value);
  }

  private find(value: Value): Facts {
    const region = value.argumentOf;
    const op = this.source.read(region?.owner ?? (value.owner as Operation));
    const meaning = meaningOf(op);
    const index = meaning.gpuIndex?.(op, value);
    if (index) return this.ofIndex(index, op);
    if (region) return region.arguments[value.index] === value ? this.ofArgument(value, op) : NOTHING;
    const term = termOf(op, value, (use) => numberIn(this.of(use)));
    if (term !== undefined) return this.of(term);
    const varies = variesOf(op);
    return {
      isUniform: varies === 'never' || (varies !== undefined && op.operands.every((use) => this.of(use).isUniform)),
    };
  }

  private ofArgument(value: Value, op: Operation): Facts {
    const meaning = meaningOf(op);
    if (meaning.function) {
      const passed = this.callers(op).map((site) => this.of(meaningOf(site).call?.arguments(site)?.[value.index]));
      return { range: hull(passed.map(({ range }) => range)), isUniform: meaning.function.isKernel(op) };
    }
    const loop = meaning.loop?.(op);
    const induction = loop && isCounted(loop) ? loop.inductions.find(({ variable }) => variable === value) : undefined;
    if (!induction) return NOTHING;
    const [lower, upper, step] = [induction.lower, induction.upper, induction.step].map((term) => this.of(term));
    const isUniform = lower.isUniform && step.isUniform;
    if (!lower.range || !upper.range || !step.range || step.range[0] < 1n || upper.range[1] <= lower.range[0])
      return { isUniform };
    if (induction.isUnsigned && least(lower.range[0], upper.range[0]) < 0n) return { isUniform };
    const [first, end] = [lower.range[0], upper.range[1] - 1n];
    const stride = numberIn(lower) === undefined ? 1n : (numberIn(step) ?? 1n);
    return { range: [first, end - ((end - first) % stride)], isUniform };
  }

  /** Only a kernel's: any other function may well be called from elsewhere too. */
  private callers(op: Operation): readonly Operation[] {
    return (this.followsCallers && meaningOf(op).function?.isKernel(op) && callersOf(this.source, op)) || [];
  }

  private ofIndex({ kind, axis, upperBound }: GpuIndex, op: Operation): Facts {
    const isSize = !kind.endsWith('_id');
    const size = (level: 'block' | 'grid'): Range => this.sizeAround(op, level, axis ?? 0);
    let [low, high] = [
      1n,
      axis === undefined
        ? kind.includes('subgroup') && kind !== 'subgroup_size'
          ? LARGEST.block
          : WIDEST_SUBGROUP
        : LARGEST.grid,
    ];
    if (kind === 'thread_id' || kind === 'block_dim') [low, high] = size('block');
    if (kind === 'block_id' || kind === 'grid_dim') [low, high] = size('grid');
    if (kind === 'global_id') high = size('block')[1] * size('grid')[1];
    if (upperBound && upperBound >= low) high = least(high, BigInt(upperBound));
    return {
      range: isSize ? [low, high] : [0n, high - 1n],
      form: new Map([[axis === undefined ? kind : `${kind}.${AXES[axis]}`, 1n]]),
      isUniform: isSize || kind === 'block_id' || kind.startsWith('cluster'),
    };
  }

  private sizeAround(op: Operation, level: 'block' | 'grid', axis: number): Range {
    let kernel: Operation | undefined = op;
    while (kernel && !isLaunch(this.source.read(kernel)) && !kernel.definition?.isIsolatedFromAbove)
      kernel = kernel.parent;
    const declared = kernel && declaredSizes(kernel, level)?.[axis];
    if (declared && declared > 0) return [BigInt(declared), BigInt(declared)];
    const launches = !kernel ? [] : isLaunch(kernel) ? [kernel] : this.callers(kernel);
    const given = hull(
      launches.map((each) => (isLaunch(each) ? this.of(sizeOperands(each, level)[axis]).range : undefined)),
    );
    return given && given[1] > 0n ? [most(given[0], 1n), given[1]] : [1n, LARGEST[level]];
  }
}

function hull(ranges: readonly (Range | undefined)[]): Range | undefined {
  if (ranges.length === 0 || !ranges.every((range) => range !== undefined)) return undefined;
  return [ranges.flat().reduce(least), ranges.flat().reduce(most)];
}

function applied(term: Application, operands: readonly Facts[]): Facts {
  const numbers = operands.map(numberIn);
  const isUniform = operands.every((each) => each.isUniform);
  if (numbers.every((each) => each !== undefined)) {
    const number = compute(term, numbers[0], numbers[1], numbers[2]);
    return number === undefined ? { isUniform } : constant(number);
  }
  if (term.operator === 'select' && numbers[0] !== undefined) return operands[numbers[0] ? 1 : 2];
  const range = rangeOf(
    term,
    operands.map((each) => each.range),
  );
  const limit = 1n << BigInt((term.width ?? 64) - 1);
  const isTruth = range && range[0] >= 0n && range[1] <= 1n && term.operator !== 'casts';
  // What may wrap around has neither a range nor a form.
  if (range && !isTruth && (range[0] < -limit || range[1] >= limit)) return { isUniform };
  return { range, form: formOf(term, operands, range !== undefined), isUniform };
}

function rangeOf(term: Application, [a, b, c]: readonly (Range | undefined)[]): Range | undefined {
  const { operator } = term;
  const corners = (rule: (x: bigint, y: bigint) => bigint | undefined): Range | undefined =>
    a &&
    b &&
    hull(a.flatMap((x) => b.map((y) => rule(x, y))).map((each) => (each === undefined ? each : [each, each])));
  const exact = (): Range | undefined => corners((x, y) => compute(term, x, y));
  const [isNatural, isDivisor] = [a !== undefined && a[0] >= 0n, b !== undefined && b[0] > 0n];
  const areNatural = isNatural && b !== undefined && b[0] >= 0n;
  switch (operator) {
    case 'add':
      return corners((x, y) => x + y);
    case 'sub':
      return corners((x, y) => x - y);
    case 'mul':
      return corners((x, y) => x * y);
    case 'shl':
      return areNatural ? corners((x, y) => (y < 64n ? x << y : undefined)) : undefined;
    case 'divs':
    case 'divu':
    case 'floordivs':
    case 'ceildivs':
    case 'ceildivu':
    case 'shrs':
    case 'shru':
    case 'minu':
    case 'maxu':
      return areNatural ? exact() : undefined;
    case 'mins':
    case 'maxs':
      return term.width === 1 ? undefined : exact();
    case 'rems':
    case 'remu':
    case 'mod':
      if (!b || !isDivisor || (operator === 'rems' && !isNatural)) return undefined;
      return [0n, a && isNatural ? least(a[1], b[1] - 1n) : b[1] - 1n];
    case 'and': {
      const masks = [a, b].flatMap((range) => (range && range[0] >= 0n ? [range[1]] : []));
      return masks.length > 0 ? [0n, masks.reduce(least)] : undefined;
    }
    case 'or':
    case 'xor':
      return a && b && areNatural ? [0n, (1n << BigInt(most(a[1], b[1]).toString(2).length)) - 1n] : undefined;
    case 'casts':
    case 'castu':
      // A cast that changes an end, as that of `true` to -1 does, does not keep the order.
      return a?.every((end) => compute(term, end) === end) ? a : undefined;
    case 'select':
      return hull([b, c]);
    case 'eq':
    case 'ne':
      return a && b && (a[1] < b[0] || b[1] < a[0]) ? exact() : [0n, 1n];
    default:
      return ((operator[0] === 's' || areNatural) && exact()) || [0n, 1n];
  }
}

function formOf({ operator }: Application, [a, b]: readonly Facts[], hasRange: boolean): Form | undefined {
  const sum = (...parts: readonly (readonly [Facts, bigint])[]): Form | undefined => {
    const form = new Map<string, bigint>();
    for (const [facts, factor] of parts) {
      if (!facts.form) return undefined;
      for (const [name, each] of facts.form) form.set(name, (form.get(name) ?? 0n) + each * factor);
    }
    return new Map([...form].filter(([, factor]) => factor !== 0n));
  };
  if (operator === 'casts' || operator === 'castu') return hasRange ? a.form : undefined;
  if (operator === 'add' || operator === 'sub') return sum([a, 1n], [b, operator === 'add' ? 1n : -1n]);
  const [left, right] = [a, b].map(numberIn);
  if (operator === 'shl' && right !== undefined && right >= 0n && right < 64n) return sum([a, 1n << right]);
  if (operator !== 'mul') return undefined;
  return right !== undefined ? sum([a, right]) : left !== undefined ? sum([b, left]) : undefined;
}

/** Whether a constant condition, or a loop of no rounds, around the op keeps it from ever running. */
export function isNeverReached(source: Source, op: Operation): boolean {
  const ranges = new Ranges(source, false);
  for (let { region } = op; region; region = region.owner.region) {
    const { owner } = region;
    if (!ifUnderstood(() => source.read(owner)) || owner.definition?.isIsolatedFromAbove) return false;
    const meaning = meaningOf(owner);
    for (const arm of meaning.regionBranch?.(owner) ?? []) {
      const holds = numberIn(ranges.of(arm.condition ?? 1n));
      if (holds === (arm.region === region ? 0n : 1n)) return true;
      if (arm.region === region) break;
    }
    const loop = meaning.loop?.(owner);
    for (const { lower, upper, step, isUnsigned } of loop && isCounted(loop) ? loop.inductions : []) {
      const runs = ranges.of({ operator: isUnsigned ? 'ult' : 'slt', operands: [lower, upper] });
      if (numberIn(runs) === 0n && (numberIn(ranges.of(step)) ?? 0n) > 0n) return true;
    }
  }
  return false;
}
