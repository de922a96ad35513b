/** What the host gives a kernel in one context: its sizes, its arguments and the values around a launch's body. */
import { meaningOf } from '../../interfaces/meaning';
import { Operation } from '../../ir/operation';
import type { Value } from '../../ir/value';
import { type Context, declaredSizes, functionAround, isLaunch, sizeOperands } from '../launches';
import { ifUnderstood } from '../source';
import { isUnknown } from './arithmetic';
import { newArgument } from './memrefs';
import type { Program } from './program';
import { Memory, resultOf } from './results';
import type { Buffer, Triple } from './trace';
import { computed, type Held, isNumbers, memRefOf } from './values';

const DEEPEST = 64;

export class Host {
  readonly memory: Memory;
  readonly launch: Operation | undefined;
  /** The host's values that have been asked for. */
  private readonly known = new Map<Value, Held>();
  private readonly buffers = new Map<Buffer, Buffer>();
  private depth = 0;

  constructor(
    private readonly program: Program,
    private readonly kernel: Operation,
    private readonly context: Context,
  ) {
    const site = isLaunch(kernel) ? kernel : context.at(-1);
    this.launch = site && isLaunch(site) ? site : undefined;
    this.memory = new Memory(program);
    program.forgetValues();
    program.outside = (value) => this.valueOf(value);
    if (this.launch)
      this.memory.dynamicSharedBytes = program.evaluate(
        this.launch.optionalOperand('dynamicSharedMemorySize') ?? 0n,
      ) as number;
  }

  sizes(level: 'block' | 'grid'): Triple {
    const given = this.launch ? sizeOperands(this.launch, level).map(this.program.evaluate) : [];
    const declared = declaredSizes(this.kernel, level);
    const along = (axis: number): number =>
      isUnknown(given[axis] ?? Number.NaN) ? (declared?.[axis] ?? Number.NaN) : (given[axis] as number);
    return [along(0), along(1), along(2)];
  }

  /** A condition above the launch, or above a call on the way to it, is known to fail. */
  get isRuledOut(): boolean {
    const { reader, evaluate } = this.program;
    for (const site of [...this.context, this.kernel]) {
      for (let op = site; op.parent && !op.parent.definition?.isIsolatedFromAbove; op = op.parent) {
        const { parent, region } = op;
        const arms = ifUnderstood(() => meaningOf(reader.read(parent)).regionBranch?.(parent)) ?? [];
        const holds = arms.map(({ condition = 1n }) => evaluate(condition));
        const place = arms.findIndex((arm) => arm.region === region);
        if (holds[place] === 0 || holds.slice(0, Math.max(place, 0)).includes(1)) return true;
      }
    }
    return false;
  }

  /** Equal for two contexts in which these values are alike. */
  signature(values: readonly Value[]): string {
    const held = values.map((value) => this.valueOf(value));
    const parts = held.map((each) => {
      const memref = memRefOf(each);
      if (!memref) return isNumbers(each) ? each : '?';
      const alias = held.findIndex((other) => memRefOf(other)?.buffer === memref.buffer);
      return [alias, memref.offset, memref.limit, memref.sizes, memref.strides];
    });
    return JSON.stringify([this.sizes('block'), this.sizes('grid'), this.memory.dynamicSharedBytes, parts]);
  }

  private valueOf(value: Value): Held {
    let held = this.known.get(value);
    if (held !== undefined) return held;
    // The host's values are the same in every thread, known or not.
    const unknown = value.type.kind === 'memref' ? newArgument(value) : computed(value.name, []);
    this.known.set(value, unknown);
    this.depth++;
    held = this.depth > DEEPEST ? undefined : ifUnderstood(() => this.find(value));
    this.depth--;
    if (held === undefined || !isOfUse(held, value)) held = unknown;
    this.known.set(value, held);
    return held;
  }

  private find(value: Value): Held | undefined {
    const { program, context } = this;
    const { argumentOf: region, owner } = value;
    if (!region) {
      const isPlain = owner instanceof Operation && owner.regions.length === 0;
      return isPlain ? resultOf(program, this.memory, program.stepOf(owner), value, false) : undefined;
    }
    if (region.arguments[value.index] !== value) return undefined;
    // Each site of the context calls the function that holds the next.
    const site = context.findLast((_, place) => {
      const next = context[place + 1] ?? this.kernel;
      return region.owner === (next === this.kernel && !isLaunch(next) ? next : functionAround(program.reader, next));
    });
    const passed = site && meaningOf(site).call?.arguments(site)?.[value.index];
    if (!passed) return undefined;
    const held = program.of(passed);
    const memref = region.owner === this.kernel ? memRefOf(held) : undefined;
    if (!memref) return held;
    const buffer = this.buffers.get(memref.buffer) ?? { ...memref.buffer, value };
    this.buffers.set(memref.buffer, buffer);
    return { ...memref, buffer };
  }
}

/** A view at an unknown place says less than its type does. */
function isOfUse(held: Held, { type }: Value): boolean {
  if (isNumbers(held)) return true;
  if (held.kind === 'memref')
    return (
      !isUnknown(held.offset) &&
      (type.kind !== 'memref' || held.sizes.length === (type.shape?.length ?? held.sizes.length))
    );
  return type.kind !== 'memref' && held.kind === 'computed';
}
