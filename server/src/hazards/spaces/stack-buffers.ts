/** Allocas in the default address space, which the AMD back end takes only where it can optimise them away. */
import { accessOf, type BufferUse, MOST_USES, usesOfBuffer } from '../../dataflow/buffers';
import { constantSizeOf } from '../../dataflow/launches';
import { pointerSpace } from '../../dialects/llvm/type-queries';
import { meaningOf } from '../../interfaces/meaning';
import { heldType } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import type { Value } from '../../ir/value';
import type { Reader } from '../../semantics/inspector';
import { MOST_PROMOTED_BYTES } from '../../targets/address-spaces';
import { containerOf, vendorsOf } from '../../targets/op-targets';
import type { Site } from '../hazard';
import { leastBytesOf } from '../launch/workgroup-memory';

export const ALLOCAS = ['memref.alloca', 'llvm.alloca'];
const MOST_STEPS = 64;

export function inspectStackBuffer(reader: Reader, site: Site): void {
  const { op } = reader;
  const [buffer] = op.results;
  const { type } = buffer;
  if (type.kind === 'memref' ? type.memorySpace : pointerSpace(type) !== 0) return;
  if (!containerOf(op) && op.name === 'llvm.alloca') return;
  if (!vendorsOf(reader, site).includes('AMD')) return;
  if (!containerOf(op) && !reader.enclosing(({ name }) => name === 'gpu.launch')) return;
  if (!isLarge(reader) || !staysInMemory(reader, buffer)) return;
  const space = type.kind === 'memref' ? 'the memory space #gpu.address_space<private>' : "the type '!llvm.ptr<5>'";
  site.warn(`${buffer.name} is in the default address space, but the stack of an AMD chip is in the private one`, {
    hint: `The back end aborts with "Cannot select: FrameIndex". Give it ${space}.`,
  });
}

function isLarge(reader: Reader): boolean {
  const { op } = reader;
  const { type } = op.results[0];
  // A size that is not constant rules out registers.
  if (
    type.kind === 'memref' &&
    isKnownLate(
      reader,
      op.operands.map((use) => reader.value(use)),
    )
  )
    return true;
  const element = heldType(op.attribute('elem_type'));
  const count = element ? (constantSizeOf(reader, op.operands[0]) ?? 0) : 1;
  return count * (leastBytesOf(element ?? type) ?? 0) > MOST_PROMOTED_BYTES;
}

/** It is read at a place that only the running kernel knows, so no store can be forwarded to the load. */
function staysInMemory(reader: Reader, buffer: Value): boolean {
  const uses = usesOfBuffer(reader, buffer, MOST_USES);
  const placesOf = (effect: string): Value[][] =>
    uses.filter((each) => accessOf(each)?.effect === effect).map((each) => indicesOf(reader, each));
  const written = placesOf('write');
  const keyOf = (indices: readonly Value[]): string => indices.map(({ name }) => name).join();
  const writtenKeys = new Set(written.map(keyOf));
  return (
    written.length > 0 &&
    placesOf('read').some((indices) => !writtenKeys.has(keyOf(indices)) && isKnownLate(reader, indices))
  );
}

function indicesOf(reader: Reader, { op, part }: BufferUse): Value[] {
  const operands = [
    ...op.operandGroup('indices'),
    ...((part?.owner as Operation | undefined)?.operands.slice(1) ?? []),
  ];
  return operands.map((use) => reader.value(use));
}

/** A loop's counter is not, since the loop may be unrolled. */
function isKnownLate(reader: Reader, indices: readonly Value[]): boolean {
  const values = new Set(indices);
  for (const value of values) {
    if (values.size > MOST_STEPS) break;
    const op = value.argumentOf ? value.region && reader.read(value.region.owner) : (value.owner as Operation);
    if (!op) continue;
    const { function: callable, accesses } = meaningOf(op);
    if (value.argumentOf) {
      if (callable?.isKernel(op) && callable.parameters(op).includes(value)) return true;
      if (op.name === 'gpu.launch' && op.regions[0].arguments.indexOf(value) < 6) return true;
    } else if (accesses || IDS.test(op.name)) return true;
    else for (const use of op.operands) values.add(reader.value(use));
  }
  return false;
}

const IDS = /^(gpu\.(thread|block|lane|global)_id|rocdl\.work(item|group)\.id\..)$/;
