import { constantSizeOf, homeOf, kernelOf, LAUNCHES } from '../../dataflow/launches';
import { declarationNote } from '../../dialects/common/function-queries';
import { interfacesOf } from '../../interfaces/meaning';
import type { Operation } from '../../ir/operation';
import type { Reader } from '../../semantics/inspector';
import { CHIPS, type Chip, type WorkgroupMemory } from '../../targets/chips';
import { chipsOf, vendorsOf } from '../../targets/op-targets';
import { hazard, type Site } from '../hazard';
import { allocatedBytesOf, attributedBytesOf, printBytes } from './workgroup-memory';

const example = (rows: number): string => `gpu.module @device [#rocdl.target<chip = "gfx942">] {
  gpu.func @transpose() workgroup(%tile: memref<${rows}x128xf32, #gpu.address_space<workgroup>>) kernel {
    gpu.return
  }
}`;

export const workgroupMemoryLimit = hazard('workgroup-memory-limit', {
  summary: 'A kernel needs more workgroup memory than the chip has.',
  explanation:
    'The back end refuses the kernel, or the driver refuses its launch. The sum covers the `workgroup(...)` buffers of ' +
    'a `gpu.func` or `gpu.launch` and a constant `dynamic_shared_memory_size`. An alloc in workgroup memory is added ' +
    "to its kernel's buffers but not to other allocs, and a global counts alone. Most NVIDIA chips let a kernel " +
    'declare 48 KiB, and give the rest only as dynamic memory. With no target, the limit is that of the largest chip. ' +
    'Use smaller tiles or a narrower element type.',
  bad: example(256),
  good: example(128),
  ops: (definition) => LAUNCHES.includes(definition.name) || interfacesOf(definition).allocations !== undefined,
  inspect(reader, site) {
    const { op } = reader;
    if (!isKernelBody(op) && !LAUNCHES.includes(op.name)) inspectBuffer(reader, site);
    else if (
      op.name === 'gpu.launch_func' ||
      !checkDeclared(reader, site, attributedBytesOf(op), 'the kernel declares')
    )
      inspectDynamic(reader, site);
  },
});

/** Every chip has this much, so less needs no look at the target. */
const LEAST = Math.min(...CHIPS.map(({ workgroupMemory }) => workgroupMemory.static ?? Number.POSITIVE_INFINITY));

const isKernelBody = ({ name }: Operation): boolean => name === 'gpu.func' || name === 'gpu.launch';

function inspectBuffer(reader: Reader, site: Site): void {
  const bytes = allocatedBytesOf(reader.op);
  // Outside device code, memory space 3 may mean anything.
  const around = bytes && reader.enclosing((op) => isKernelBody(op) || op.name === 'gpu.module');
  if (!around) return;
  const attributed = attributedBytesOf(around);
  // Where those alone are too large, the kernel has the warning.
  if (findExceeded(reader, site, reader.op, attributed, 'static')) return;
  const subject = attributed > 0 ? "this buffer and the kernel's own take" : 'this buffer takes';
  checkDeclared(reader, site, attributed + bytes, subject);
}

/** Whether it warned. */
function checkDeclared(reader: Reader, site: Site, bytes: number, subject: string): boolean {
  const limit = findExceeded(reader, site, reader.op, bytes, 'static');
  if (!limit) return false;
  const total = limit.chip?.workgroupMemory.total ?? 0;
  site.warn(`${subject} ${printBytes(bytes)} of workgroup memory, but ${describe(limit)}`, {
    hint:
      bytes <= total
        ? `Up to ${printBytes(total)} is available through 'dynamic_shared_memory_size' and 'gpu.dynamic_shared_memory'.`
        : `Free ${printBytes(bytes - limit.bytes)}: use smaller tiles or a narrower element type.`,
  });
  return true;
}

function inspectDynamic(reader: Reader, site: Site): void {
  const { op } = reader;
  const dynamic = constantSizeOf(reader, op.optionalOperand('dynamicSharedMemorySize'));
  const home = dynamic && homeOf(reader);
  if (!home) return;
  const kernel = op.name === 'gpu.launch' ? op : kernelOf(reader);
  const attributed = kernel ? attributedBytesOf(kernel) : 0;
  if (findExceeded(reader, site, home, attributed, 'static')) return;
  const bytes = attributed + dynamic;
  const limit = findExceeded(reader, site, home, bytes, 'total');
  if (!limit) return;
  const parts = attributed > 0 ? ` (${printBytes(attributed)} declared, ${printBytes(dynamic)} dynamic)` : '';
  site.warn(`the launch needs ${printBytes(bytes)} of workgroup memory${parts}, but ${describe(limit)}`, {
    hint: `Keep 'dynamic_shared_memory_size' at or below ${limit.bytes - attributed}.`,
    notes: kernel && kernel !== op && attributed > 0 ? [declarationNote(kernel)] : undefined,
  });
}

interface Limit {
  readonly bytes: number;
  /** Undefined for the most that any possible chip has. */
  readonly chip?: Chip;
}

const describe = ({ bytes, chip }: Limit): string =>
  chip
    ? `${chip.name} allows ${printBytes(bytes)}`
    : `no chip that it can run on allows more than ${printBytes(bytes)}`;

/** The smallest limit that `bytes` is past, among the chips that `op` is compiled for. */
function findExceeded(
  reader: Reader,
  site: Site,
  op: Operation,
  bytes: number,
  kind: keyof WorkgroupMemory,
): Limit | undefined {
  if (bytes <= LEAST) return undefined;
  const limits: Limit[] = chipsOf(reader, site, op).flatMap((chip) => {
    const limit = chip.workgroupMemory[kind];
    return limit ? [{ bytes: limit, chip }] : [];
  });
  const vendors = vendorsOf(reader, site, op);
  const possible = CHIPS.filter(({ vendor }) => vendors.length === 0 || vendors.includes(vendor));
  limits.push({ bytes: Math.max(...possible.map(({ workgroupMemory }) => workgroupMemory[kind] ?? 0)) });
  return limits.filter((limit) => bytes > limit.bytes).sort((a, b) => a.bytes - b.bytes)[0];
}
