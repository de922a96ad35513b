import { callsRunnerReader } from '../dataflow/buffer-flow';
import { accessOf, allocationsOf, MOST_USES, oneForEachOp, usesOfBuffer } from '../dataflow/buffers';
import { meaningOf } from '../interfaces/meaning';
import type { Operation } from '../ir/operation';
import type { Reader } from '../semantics/inspector';
import { hazard } from './hazard';
import { isRegionBranch, isSequentialLoop } from './memory/order';

/** Their regions run where they do. Parallel loops are left out, since a later pass may map them to the device. */
const isSequential = (op: Operation): boolean =>
  isSequentialLoop(op) || isRegionBranch(op) || op.name === 'vector.mask' || op.name === 'async.execute';
const DEVICE_MARKS = /kernel$|^acc\.|^omp\.|^spirv\./;

export const hostAccessToDeviceMemory = hazard('host-access-to-device-memory', {
  summary: 'The host loads from or stores to a buffer that only the device can reach.',
  explanation:
    'Without `host_shared`, `gpu.alloc` gives device memory, and the host crashes when it touches that. Loads, ' +
    'stores, atomics and `memref.copy` are reported, also through casts and views, and so is a call of the ' +
    "runner's `printMemref` or `verifyMemRef` functions. " +
    'Code that may yet move to the device, such as a parallel loop, is not. Copy the data with `gpu.memcpy`, or allocate with `host_shared`.',
  bad: `func.func @first(%i: index) -> i32 {
  %device = gpu.alloc () : memref<8xi32>
  %value = memref.load %device[%i] : memref<8xi32>
  return %value : i32
}`,
  good: `func.func @first(%i: index) -> i32 {
  %shared = gpu.alloc host_shared () : memref<8xi32>
  %value = memref.load %shared[%i] : memref<8xi32>
  return %value : i32
}`,
  ops: ['gpu.alloc'],
  inspect(reader, site) {
    const { op: alloc } = reader;
    const buffer = allocationsOf(alloc).find(({ isDeviceOnly }) => isDeviceOnly)?.buffer;
    if (!buffer) return;
    const accesses = usesOfBuffer(reader, buffer, MOST_USES).filter((each) => {
      const access = accessOf(each);
      return (access ? !access.by : callsRunnerReader(reader, each.op)) && runsOnHost(reader, each.op);
    });
    const otherwise = alloc.definition?.declares('hostShared') ? ", or allocate it with 'host_shared'" : '';
    for (const { op, use } of oneForEachOp(accesses)) {
      site.warn(`'${op.name}' runs on the host, but ${use.name} is device memory`, {
        at: op,
        hint: `Copy it to or from a host buffer with 'gpu.memcpy'${otherwise}.`,
        notes: [{ at: alloc, message: 'allocated on the device here' }],
      });
    }
  },
});

function runsOnHost(reader: Reader, op: Operation): boolean {
  let around = op.parent;
  while (around && isSequential(reader.read(around))) around = around.parent;
  if (!around || !meaningOf(around).function || around.attributes.some(({ name }) => DEVICE_MARKS.test(name)))
    return false;
  return around.parent !== undefined && reader.read(around.parent).name === 'builtin.module';
}
