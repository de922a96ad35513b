/** The results of an op that has no regions and calls nothing, in a kernel or on the host. */
import type { Allocation } from '../../interfaces/memory';
import { isApplication } from '../../interfaces/term';
import type { Value } from '../../ir/value';
import { allocationsOf } from '../buffers';
import { isUnknown } from './arithmetic';
import { newBuffer, viewThrough } from './memrefs';
import type { Program, Step } from './program';
import { choose, computed, type Held, type MemRef, memRefOf, UNKNOWN } from './values';

/** The memory that has one name in all of a launch. */
export class Memory {
  private readonly named = new Map<unknown, MemRef>();
  /** NaN where the launch is not known. */
  dynamicSharedBytes = Number.NaN;

  constructor(private readonly program: Program) {}

  allocate(value: Value, { kind, space, sizes }: Allocation, isOnDevice: boolean): MemRef {
    if (kind === 'dynamic-shared')
      return this.once(kind, () =>
        newBuffer(value, { kind, space: 'workgroup', startsUndefined: true }, [this.dynamicSharedBytes]),
      );
    const isDefault = value.type.kind === 'memref' && !value.type.memorySpace;
    // What each thread allocates is its own, unless it asks for workgroup memory.
    const isOwn = isOnDevice && kind !== 'attribution' && (isDefault || space === 'global');
    const actual = isOwn ? 'private' : space;
    const startsUndefined = isOnDevice && (actual === 'private' || actual === 'workgroup');
    return newBuffer(value, { kind, space: actual, startsUndefined }, sizes?.map(this.program.evaluate));
  }

  global(value: Value, step: Step): Held {
    const { op, meaning } = step;
    const { reader } = this.program;
    const global = this.program.ask(op, () => {
      const path = meaning.globalAddress?.(op);
      return path && reader.lookUpSymbol(path, op);
    });
    const allocation = global && allocationsOf(global)[0];
    if (!allocation || value.type.kind !== 'memref') return UNKNOWN;
    const { kind, space, isInitialized } = allocation;
    return this.once(global, () => {
      const memref = newBuffer(value, { kind, space, startsUndefined: space === 'workgroup' && !isInitialized });
      // A global of no elements stands for the dynamic shared memory.
      const sizes = memref.sizes.map(() => Number.NaN);
      return memref.limit === 0 ? newBuffer(value, memref.buffer, sizes) : memref;
    });
  }

  private once(key: unknown, make: () => MemRef): MemRef {
    const memref = this.named.get(key) ?? make();
    this.named.set(key, memref);
    return memref;
  }
}

export function resultOf(program: Program, memory: Memory, step: Step, value: Value, isOnDevice: boolean): Held {
  const { op, meaning, terms, key } = step;
  const term = terms?.[value.index];
  if (term !== undefined) {
    const numbers = program.evaluate(term);
    if (!isUnknown(numbers)) return numbers;
  } else if (meaning.view) {
    const known = program.ask(op, () => {
      const view = meaning.view?.(op);
      return view && { view, map: view.map() };
    });
    const source = memRefOf(program.of(known?.view.source));
    const isView = known?.view.result === value || known?.view.twin === value;
    return isView && known.map && source ? viewThrough(source, known.view, known.map, program.evaluate) : UNKNOWN;
  } else if (meaning.allocations && value.type.kind === 'memref') {
    const allocation = program.ask(op, () => allocationsOf(op))?.find(({ buffer }) => buffer === value);
    return allocation && !meaning.deallocation ? memory.allocate(value, allocation, isOnDevice) : UNKNOWN;
  } else if (meaning.globalAddress) return memory.global(value, step);
  else if (meaning.givesSize) {
    const dimension = program.evaluate(op.operands[1]);
    const size = typeof dimension === 'number' ? memRefOf(program.of(op.operands[0]))?.sizes[dimension] : undefined;
    if (size !== undefined && !isUnknown(size)) return size;
  } else if (meaning.element && op.operands.length === 3 && op.operands[0].type.kind !== 'vector') {
    const whole = meaning.element(op, []);
    if (whole !== undefined && isApplication(whole) && whole.operator === 'select')
      return choose(program.of(op.operands[0]), program.of(op.operands[1]), program.of(op.operands[2]));
  }
  if (key === undefined) return UNKNOWN;
  const inputs = step.inputs.map(program.read);
  // Each thread's own memory may hold anything at one address.
  if (step.accesses.length > 0 && inputs.some((each) => memRefOf(each)?.buffer.space === 'private')) return UNKNOWN;
  const isOneForAll = meaning.varies === 'never';
  return computed(value.index > 0 ? key + value.index : key, isOneForAll ? [] : inputs, op);
}
