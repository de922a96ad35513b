/** Follows a value back to the thread ids, constants and uniform values that it is made of. */

import { Operation } from '../../ir/operation';
import type { Use, Value } from '../../ir/value';
import type { Reader } from '../../semantics/inspector';
import type { Chip } from '../../targets/chips';
import { Algebra } from './algebra';
import { applyArithmetic, widthOf } from './arithmetic';
import { ControlFlow } from './control-flow';
import { add, areSame, constant, type Quantity, spreadOf, subtract, UNKNOWN } from './quantity';
import { ThreadBlock } from './thread-block';

/** The most values that one barrier's check follows. */
const MOST_STEPS = 200;
/** Stands for a value while it is being followed. */
const PENDING: Quantity = { ...UNKNOWN };

const ARITHMETIC =
  /^(?:(?:arith|index|math)\.|std\.(?!call)|llvm\.(?!call|invoke|inline_asm|atomic|cmpxchg|alloca|extractvalue|intr\.(?![su]m(?:in|ax)$)))/;
/** Loads, and the views that they go through: threads that give different indices get different data. */
const ACCESS =
  /^(?:(?:memref|affine|vector)\.load|memref\.(?:subview|view|cast|reinterpret_cast)|tensor\.extract|vector\.(?:transfer_read|extract|extractelement|reduction)|amdgpu\.raw_buffer_load)$/;
const UNIFORM =
  /^(?:gpu\.(?:all_reduce|subgroup_size|num_subgroups|cluster_\w+|dynamic_shared_memory)|memref\.(?:get_global|alloc)|gpu\.alloc)$/;
/** Uniform where their operands are; otherwise they may or may not be. */
const QUERY = /^(?:(?:memref|tensor)\.(?:dim|rank)|llvm\.extractvalue)$/;

export class Evaluator {
  readonly algebra = new Algebra();
  readonly flow: ControlFlow = new ControlFlow(this);
  readonly threads: ThreadBlock;
  private known = new Map<Value, Quantity>();
  private steps = MOST_STEPS;

  constructor(
    readonly reader: Reader,
    private readonly kernel: Operation,
    chips: () => readonly Chip[],
  ) {
    this.threads = new ThreadBlock(kernel, this.algebra, (use) => this.of(use), chips);
  }

  of(use: Use | undefined): Quantity {
    return use && this.steps > 0 ? this.ofValue(this.reader.value(use)) : UNKNOWN;
  }

  ofValue(value: Value): Quantity {
    let quantity = this.known.get(value);
    if (quantity) return quantity === PENDING ? UNKNOWN : quantity;
    this.steps--;
    this.known.set(value, PENDING);
    quantity = value.argumentOf ? this.ofArgument(value, value.argumentOf.owner) : this.ofResult(value);
    this.known.set(value, quantity);
    return quantity;
  }

  /** A value that takes each of `incoming`, which may depend on it. `chooser` decides between those that do not. */
  merge(value: Value, incoming: readonly (Use | undefined)[], chooser = (): Quantity => constant(0)): Quantity {
    const { algebra, known } = this;
    const previous = algebra.uniform();
    const [symbol] = previous.terms.keys();
    // What is worked out from the stand-in holds for one round of the loop only.
    this.known = new Map([...known].filter(([, each]) => each !== PENDING)).set(value, previous);
    const quantities = incoming.map((use) => this.of(use));
    this.known = known;
    const isStep = (each: Quantity): boolean => each.terms.get(symbol) === 1;
    const starts = quantities.filter((each) => !isStep(each));
    if (starts.length === 0) return UNKNOWN;
    const start = starts.every((each) => areSame(each, starts[0])) ? starts[0] : algebra.either(starts, chooser());
    return quantities
      .filter(isStep)
      .reduce(
        (sum, next) => add(sum, algebra.multiply(algebra.uniform([0, Infinity]), subtract(next, previous))),
        start,
      );
  }

  /** The results of an affine map. */
  mapped(op: Operation, attribute: string, operands: readonly Use[]): Quantity[] {
    const map = op.attribute(attribute);
    if (map?.kind !== 'affine-map' || map.results.length === 0) return [UNKNOWN];
    const inputs = operands.map((use) => this.of(use));
    return map.results.map((result) => this.algebra.affine(result, inputs, map.dimensions));
  }

  private ofArgument(value: Value, owner: Operation): Quantity {
    this.reader.read(owner);
    if (!(value.owner instanceof Operation) && value.owner !== value.argumentOf?.entryBlock)
      return this.flow.blockArgument(value);
    if (owner === this.kernel && owner.name === 'gpu.launch') return this.threads.launchArgument(value);
    return owner.definition?.isIsolatedFromAbove ? this.algebra.uniform() : this.flow.regionArgument(value, owner);
  }

  private ofResult(value: Value): Quantity {
    const { algebra } = this;
    const op = value.owner as Operation;
    if (!op.isParsed || !op.definition) return UNKNOWN;
    const { name } = op;
    if (name.endsWith('.constant')) {
      const literal = op.attribute('value');
      if (literal?.kind !== 'integer-attr') return algebra.uniform();
      return constant(Number(widthOf(value.type) === 1 ? literal.value & 1n : literal.value));
    }
    if (UNIFORM.test(name)) return algebra.uniform();
    if (op.regions.length > 0) return this.flow.result(value, op);
    if (/^affine\.(?:apply|min|max)$/.test(name))
      return this.mapped(op, 'map', op.operands).reduce((a, b) =>
        algebra.extreme(name === 'affine.min' ? 'min' : 'max', a, b),
      );
    const operands = (): Quantity[] => op.operands.map((use) => this.of(use));
    if (ARITHMETIC.test(name)) return applyArithmetic(algebra, op, operands());
    if (ACCESS.test(name))
      return algebra.derived(
        name === 'affine.load' && op.operands.length > 1 ? this.mapped(op, 'map', op.operands.slice(1)) : operands(),
      );
    if (QUERY.test(name)) return spreadOf(...operands()) === 'uniform' ? algebra.uniform() : UNKNOWN;
    if (name === 'builtin.unrealized_conversion_cast' && op.operands.length === 1 && op.results.length === 1)
      return this.of(op.operands[0]);
    return this.threads.registerOf(op) ?? UNKNOWN;
  }
}
