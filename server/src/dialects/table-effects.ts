/** What TableGen's `MemRead`, `MemWrite`, `MemAlloc` and `MemFree` say of an op that has no meaning written for it. */
import type { Access, MemoryInterfaces } from '../interfaces/memory';
import type { Operation } from '../ir/operation';
import type { Type } from '../ir/types';
import type { MemoryEffect, OpSpec, ValueSpec } from '../ods/schema';
import { memorySpaceOf, unknownElements } from './common/buffer-meanings';

export function memoryInterfacesFromEffects(spec: OpSpec, written: MemoryInterfaces): MemoryInterfaces {
  if (written.accesses || written.allocations || written.deallocation || written.view || written.readsDescriptorOnly)
    return {};
  // An op that both reads and writes need not do so in one step, so it has two accesses and no `update`.
  const touched = (['write', 'read'] as const).flatMap((effect) =>
    spec.operands.filter(has(effect)).map(({ name }) => ({ name, effect })),
  );
  const freed = spec.operands.find((operand) => has('free')(operand) && operand.arity === 'one');
  // Results are found by position, which holds only where there is one of each.
  const isFixed = spec.results.every(({ arity }) => arity === 'one');
  const made = isFixed ? spec.results.flatMap((result, index) => (has('allocate')(result) ? [index] : [])) : [];
  const interfaces: { -readonly [Name in keyof MemoryInterfaces]: MemoryInterfaces[Name] } = {};
  if (touched.length > 0)
    interfaces.accesses = (op) => touched.flatMap(({ name, effect }) => accessesTo(op, name, effect));
  if (freed) interfaces.deallocation = (op) => op.operandGroup(freed.name).find(isMemRef);
  if (made.length > 0) {
    interfaces.allocations = (op) =>
      op.results
        .filter((result, index) => made.includes(index) && isMemRef(result))
        .map((buffer) => ({ buffer, type: buffer.type, kind: 'heap', space: memorySpaceOf(buffer.type) }));
  }
  return interfaces;
}

/** An effect is on the buffer as a whole: it does not say that every element is touched, nor by whom. */
const accessesTo = (op: Operation, name: string, effect: Access['effect']): Access[] =>
  op
    .operandGroup(name)
    .filter(isMemRef)
    .map((buffer) => ({ buffer, effect, by: 'unknown', elements: unknownElements }));

const has =
  (effect: MemoryEffect) =>
  ({ effects }: ValueSpec): boolean =>
    effects?.includes(effect) ?? false;

const isMemRef = ({ type }: { readonly type: Type }): boolean => type.kind === 'memref';
