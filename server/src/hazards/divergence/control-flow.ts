/** What decides the path through a branch or loop, and the values that flow along it. */
import { integerOf, integersOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import type { Block, Region } from '../../ir/region';
import type { Use, Value } from '../../ir/value';
import { blockGraphOf } from './block-graph';
import type { Evaluator } from './evaluator';
import { add, combine, constant, isExact, numberOf, type Quantity, spreadOf, subtract, UNKNOWN } from './quantity';

interface Bounds {
  readonly lower: Quantity;
  readonly upper: Quantity;
  readonly step: Quantity;
}

const isFor = ({ name }: Operation): boolean => name === 'scf.for' || name === 'affine.for';
export const isIf = ({ name }: Operation): boolean => name === 'scf.if' || name === 'affine.if';

export class ControlFlow {
  constructor(private readonly values: Evaluator) {}

  /** Differs between threads that take different paths through the op, or through its region `into`. */
  decision(op: Operation, into?: Region): Quantity {
    const { values } = this;
    if (op.name === 'scf.if' || op.name.endsWith('.cond_br')) return values.of(op.operands[0]);
    if (op.name === 'affine.if') return this.membership(op);
    if (isFor(op)) return this.tripCount(this.boundsOf(op));
    if (op.name === 'scf.while') return values.of(this.yielded(op.regions[0])[0]);
    if (op.name === 'scf.parallel') return this.parallelTripCounts(op);
    if (op.name.endsWith('.warp_execute_on_lane_0'))
      return values.algebra.isEqual(values.threads.read('lane', 0, op), constant(0));
    if (!/^(?:scf\.index_|cf\.|std\.|llvm\.)switch$/.test(op.name)) return UNKNOWN;
    const flag = values.of(op.operands[0]);
    const cases = integersOf(op.attribute('cases') ?? op.attribute('case_values'));
    if (!cases?.length) return UNKNOWN;
    // The default region comes first.
    const arm = into ? op.regions.indexOf(into) - 1 : undefined;
    if (!isExact(flag)) return flag;
    return combine([flag], (x) => (arm === undefined ? cases.indexOf(x) : Number(cases.indexOf(x) === arm)));
  }

  regionArgument(value: Value, op: Operation): Quantity {
    const { values } = this;
    const { index } = value;
    if (isFor(op) && index === 0) {
      const bounds = this.boundsOf(op);
      const [, span] = values.algebra.rangeOf(subtract(bounds.upper, bounds.lower));
      const step = numberOf(bounds.step) ?? 1;
      return this.inRound(bounds, step > 0 ? Math.max(0, Math.ceil(span / step) - 1) : Infinity);
    }
    if (isFor(op))
      return values.merge(value, [
        op.operands.at(index - 1 - op.results.length),
        this.yielded(op.regions[0])[index - 1],
      ]);
    if (op.name !== 'scf.while') return UNKNOWN;
    if (value.argumentOf !== op.regions[0]) return values.of(this.yielded(op.regions[0])[index + 1]);
    return values.merge(value, [op.operands[index], this.yielded(op.regions[1])[index]]);
  }

  blockArgument(value: Value): Quantity {
    const { reader, algebra } = this.values;
    const block = value.owner as Block;
    const graph = blockGraphOf(value.argumentOf as Region);
    const incoming = graph
      .branchesTo(block)
      ?.flatMap((branch) =>
        reader
          .read(branch)
          .successors.flatMap(({ name }, edge) =>
            name === block.name ? [passedAlong(branch, edge)[value.index]] : [],
          ),
      );
    const chooser = (): Quantity =>
      algebra.derived(graph.branchesJoiningAt(block).map((branch) => this.decision(reader.read(branch))));
    return this.values.merge(value, incoming ?? [], chooser);
  }

  result({ index }: Value, op: Operation): Quantity {
    const { values } = this;
    const choices = (): Quantity[] => op.regions.map((region) => values.of(this.yielded(region)[index]));
    if (op.name === 'scf.execute_region') return choices()[0];
    if (op.name === 'scf.index_switch') return values.algebra.either(choices(), this.decision(op));
    if (isIf(op)) {
      const [a, b = UNKNOWN] = choices();
      return values.algebra.select(this.decision(op), a, b);
    }
    if (!isFor(op) && op.name !== 'scf.while') return UNKNOWN;
    const last = values.of(this.yielded(op.regions[0])[isFor(op) ? index : index + 1]);
    return isExact(last) || spreadOf(last) !== 'uniform' ? last : values.algebra.derived([this.decision(op)]);
  }

  private yielded(region: Region | undefined): readonly Use[] {
    const block = region?.blockCount === 1 ? region.entryBlock : undefined;
    return (block && this.values.reader.lastOp(block)?.operands) ?? [];
  }

  private boundsOf(op: Operation): Bounds {
    const { values } = this;
    if (op.name === 'scf.for')
      return { lower: values.of(op.operands[0]), upper: values.of(op.operands[1]), step: values.of(op.operands[2]) };
    let start = 0;
    const [lower, upper] = (['lower', 'upper'] as const).map((side) => {
      const name = op.attribute(`${side}BoundMap`) ? `${side}BoundMap` : `${side}_bound`;
      const map = op.attribute(name);
      const count = map?.kind === 'affine-map' ? map.dimensions + map.symbols : 0;
      start += count;
      return values
        .mapped(op, name, op.operands.slice(start - count, start))
        .reduce((a, b) => values.algebra.extreme(side === 'lower' ? 'max' : 'min', a, b));
    });
    return { lower, upper, step: constant(integerOf(op.attribute('step')) ?? 1) };
  }

  private parallelTripCounts(op: Operation): Quantity {
    const { values } = this;
    const rank = op.regions[0]?.arguments.length ?? 0;
    const counts = Array.from({ length: rank }, (_, dimension) => {
      const [lower, upper, step] = [0, 1, 2].map((group) => values.of(op.operands[group * rank + dimension]));
      return this.tripCount({ lower, upper, step });
    });
    return values.algebra.derived(counts);
  }

  /** The count, or else whether some round that is the same for all threads runs. */
  private tripCount(bounds: Bounds): Quantity {
    const { algebra } = this.values;
    const span = subtract(bounds.upper, bounds.lower);
    if (isExact(span) && isExact(bounds.step))
      return combine([span, bounds.step], (x, step) => Math.max(0, Math.ceil(x / step)));
    // The kernel may well be launched only with sizes that divide the constant.
    if (isExact(bounds.upper) && algebra.isBlockSize(bounds.step) && spreadOf(bounds.upper) === 'uniform')
      return UNKNOWN;
    return algebra.isLess(this.inRound(bounds, Infinity), bounds.upper);
  }

  private inRound({ lower, step }: Bounds, lastRound: number): Quantity {
    const { algebra } = this.values;
    return add(lower, algebra.multiply(algebra.uniform([0, lastRound]), step));
  }

  private membership(op: Operation): Quantity {
    const { algebra } = this.values;
    const set = op.attribute('condition');
    if (set?.kind !== 'integer-set') return UNKNOWN;
    const inputs = op.operands.map((use) => this.values.of(use));
    const zero = constant(0);
    return set.constraints.reduce((all, { expression, isEquality }) => {
      const side = algebra.affine(expression, inputs, set.dimensions);
      const holds = isEquality ? algebra.isEqual(side, zero) : algebra.isLess(subtract(constant(-1), side), zero);
      return algebra.multiply(all, holds);
    }, constant(1));
  }
}

function passedAlong(branch: Operation, edge: number): readonly Use[] {
  if (branch.name.endsWith('.br')) return branch.operands;
  return branch.name.endsWith('.cond_br')
    ? branch.operandGroup(edge === 0 ? 'trueDestOperands' : 'falseDestOperands')
    : [];
}
