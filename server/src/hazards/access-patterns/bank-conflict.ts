/** Lanes of one phase that want different words of one bank of workgroup memory. */
import type { Reader } from '../../semantics/inspector';
import { type Banks, banksOf, banksOfVendors } from '../../targets/memory-systems';
import { chipsOf, vendorsOf } from '../../targets/op-targets';
import { mostLanesOf, waveSizeOf } from '../../targets/wave-size';
import { hazard, type KernelSite } from '../hazard';
import { type Conflict, conflictOf } from './costs';
import { BANK_ROW_BYTES, type Padding, paddingFor } from './padding';
import { distinctAccesses, type SubgroupAccess, witnessOf, worstOfEachOp } from './subgroup-accesses';

const LEAST_REPORTED = 4;

const example = (columns: number): string => `gpu.module @kernels [#nvvm.target<chip = "sm_80">] {
  gpu.func @transpose(%matrix: memref<32x32xf32>) workgroup(%tile: memref<32x${columns}xf32, 3>)
      kernel attributes {known_block_size = array<i32: 32, 32, 1>} {
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %own = memref.load %matrix[%y, %x] : memref<32x32xf32>
    memref.store %own, %tile[%y, %x] : memref<32x${columns}xf32, 3>
    gpu.barrier
    %mirrored = memref.load %tile[%x, %y] : memref<32x${columns}xf32, 3>
    memref.store %mirrored, %matrix[%y, %x] : memref<32x32xf32>
    gpu.return
  }
}`;

export const bankConflict = hazard('bank-conflict', {
  severity: 'information',
  summary: 'An access to workgroup memory with a bank conflict of 4 ways or more.',
  explanation:
    'Workgroup memory is spread over 32 or 64 banks, 4 bytes at a time. Lanes that are served together and want ' +
    'different words of one bank take turns. Pad the rows as the hint says, or swizzle the index; the hover on the op ' +
    'shows each bank. Without a target, a conflict is reported only if every chip has it. Nothing is reported where ' +
    "the block's size, the address or the condition is not known, for a matrix that a subgroup loads as a whole, or " +
    "where no source confirms the target's phases: 8 bytes a lane on NVIDIA, writes on gfx950, gfx11 and gfx120x, and " +
    'all on other chips than those and gfx942.',
  bad: example(32),
  good: example(33),
  *inspectKernel(reader, site) {
    if (!site.runs.some(usesWorkgroupMemory)) return;
    const findings = targetsOf(reader, site).flatMap((target) =>
      distinctAccesses(site.runs, 'workgroup', target.lanes).flatMap((access) => {
        const conflict = mildestConflict(access, target.banks);
        return conflict ? [{ ...conflict, access, target }] : [];
      }),
    );
    // Padding moves two shifted accesses by different amounts, so it is tried on more of them.
    const byTarget = new Map<Target, SubgroupAccess[]>();
    for (const { access, target, degree, bank, lanes } of worstOfEachOp(findings)) {
      yield;
      const all = byTarget.get(target) ?? distinctAccesses(site.runs, 'workgroup', target.lanes, BANK_ROW_BYTES);
      byTarget.set(target, all);
      const padding = paddingFor(access, all, (each) => conflictOf(each, target.banks[0])?.degree ?? 1);
      const where = target.name ? `on ${target.name}` : 'or worse on every chip';
      const witness = witnessOf(access, lanes.slice(0, 2));
      site.warn(`${degree}-way bank conflict ${where}: ${witness}, different words of bank ${bank}`, {
        at: access.event.op,
        hint: adviceOf(padding, target),
      });
    }
  },
});

const usesWorkgroupMemory = ({ blocks }: KernelSite['runs'][number]): boolean =>
  blocks.some(({ events }) => events.some(({ buffer }) => buffer.space === 'workgroup'));

/** A chip, or without a name all the chips that the kernel may be compiled for. */
interface Target {
  readonly name?: string;
  readonly lanes: number;
  readonly banks: readonly Banks[];
}

function targetsOf(reader: Reader, site: KernelSite): Target[] {
  const chips = chipsOf(reader, site);
  // A wave of 64 lanes has the phases of two waves of 32.
  if (chips.length === 0)
    return [{ lanes: mostLanesOf(reader.op, []), banks: banksOfVendors(vendorsOf(reader, site)) }];
  return chips.flatMap((chip) => {
    const banks = banksOf(chip);
    return banks ? [{ name: chip.name, lanes: waveSizeOf(reader.op, [chip]) ?? chip.waveSize, banks: [banks] }] : [];
  });
}

/** Phases that are only assumed can clear an access, but never convict it on their own. */
function mildestConflict(access: SubgroupAccess, banks: readonly Banks[]): Conflict | undefined {
  let mildest: Conflict | undefined;
  let isConfirmed = false;
  for (const each of banks) {
    const conflict = conflictOf(access, each);
    if (!conflict || conflict.degree < LEAST_REPORTED) return undefined;
    isConfirmed ||= conflict.phases.isConfirmed;
    if (!mildest || conflict.degree < mildest.degree) mildest = conflict;
  }
  return isConfirmed ? mildest : undefined;
}

function adviceOf(padding: Padding | undefined, { name, banks }: Target): string {
  if (!padding)
    return 'Padding does not remove it. Swizzle the index, or give neighbouring lanes neighbouring elements.';
  const { hasRows, after, added, degree } = padding;
  const change = hasRows
    ? `Padding each row from ${after} to ${after + added} elements`
    : `Padding of ${added} after every ${after} elements, so that the buffer's element i moves to i + i / ${after}${added > 1 ? ` * ${added}` : ''},`;
  return `${change} ${degree === 1 ? 'removes it' : `cuts it to ${degree} ways`}${name ? '' : ` with ${banks[0].count} banks`}.`;
}
