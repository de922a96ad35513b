/** A subgroup whose lanes lie so far apart in global memory that most of what is fetched goes unused. */
import { ALL_FETCH_SIZES, fetchSizeOf, SECTOR_BYTES } from '../../targets/memory-systems';
import { chipsOf } from '../../targets/op-targets';
import { mostLanesOf, waveSizeOf } from '../../targets/wave-size';
import { hazard, type KernelSite } from '../hazard';
import { type Traffic, trafficOf } from './costs';
import { distinctAccesses, type SubgroupAccess, witnessOf, worstOfEachOp } from './subgroup-accesses';

const LEAST_REPORTED = 8;
const NARROWEST_WAVE = 32;

const example = (indices: string): string => `gpu.module @kernels [#nvvm.target<chip = "sm_80">] {
  gpu.func @fill(%matrix: memref<32x32xf32>, %value: f32)
      kernel attributes {known_block_size = array<i32: 32, 32, 1>} {
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    memref.store %value, %matrix[${indices}] : memref<32x32xf32>
    gpu.return
  }
}`;

export const uncoalescedAccess = hazard('uncoalesced-access', {
  severity: 'information',
  summary: 'An access to global memory that touches 8 times the sectors that it needs, or more.',
  explanation:
    'Global memory moves in sectors of 32 bytes, or on AMD chips in lines of 64 or 128, however little of one is used. ' +
    'Let `gpu.thread_id x` pick the last index, load wider vectors, or transpose through workgroup memory; the hover on ' +
    "the op shows each lane's sector. It is reported only if it holds in sectors and in the chip's lines. Where the chip " +
    'or its line is not known, it must hold for every size of line and subgroup. Buffers are taken to start a line, and ' +
    "what a cache keeps for later accesses is not counted. Nothing is reported where the block's size, the address or " +
    'the condition is not known, or for a matrix that a subgroup loads as a whole.',
  bad: example('%x, %y'),
  good: example('%y, %x'),
  inspectKernel(reader, site) {
    const chips = chipsOf(reader, site);
    const findings = chips.flatMap((chip) => {
      const size = fetchSizeOf(chip);
      return wasteful(site, waveSizeOf(reader.op, [chip]) ?? chip.waveSize, size ? [size] : ALL_FETCH_SIZES);
    });
    if (chips.length === 0) findings.push(...wastefulOnEveryChip(site, mostLanesOf(reader.op, [])));
    for (const { access, degree, touched, needed, usedBytes } of worstOfEachOp(findings)) {
      const cost = `${touched} sectors of ${SECTOR_BYTES} bytes for ${usedBytes} bytes`;
      const witness = witnessOf(access, lanesApart(access));
      site.warn(`a subgroup touches ${cost}, ${Math.floor(degree)} times the ${needed} that it needs: ${witness}`, {
        at: access.event.op,
        hint: 'Give neighbouring threads along x neighbouring elements, or pass the data through workgroup memory.',
      });
    }
  },
});

interface Finding extends Traffic {
  readonly access: SubgroupAccess;
  readonly degree: number;
}

const excessOf = ({ touched, needed }: Traffic): number => touched / needed;

function wasteful({ runs }: KernelSite, lanes: number, fetchSizes: readonly number[]): Finding[] {
  return distinctAccesses(runs, 'global', lanes).flatMap((access) => {
    const traffic = trafficOf(access, SECTOR_BYTES);
    const degree = excessOf(traffic);
    const holds =
      degree >= LEAST_REPORTED && fetchSizes.every((size) => excessOf(trafficOf(access, size)) >= LEAST_REPORTED);
    return holds ? [{ access, degree, ...traffic }] : [];
  });
}

function wastefulOnEveryChip(site: KernelSite, mostLanes: number): Finding[] {
  if (mostLanes === NARROWEST_WAVE) return wasteful(site, NARROWEST_WAVE, [SECTOR_BYTES]);
  const narrow = wasteful(site, NARROWEST_WAVE, ALL_FETCH_SIZES);
  if (narrow.length === 0) return [];
  const wide = new Set(wasteful(site, mostLanes, ALL_FETCH_SIZES).map(({ access }) => access.event.op));
  return narrow.filter(({ access }) => wide.has(access.event.op));
}

/** The first lane, and the next that starts in another sector. */
function lanesApart({ spans }: SubgroupAccess): number[] {
  const sectorOf = (start: number): number => Math.floor(start / SECTOR_BYTES);
  const [first] = spans;
  const other = spans.find(({ lane, start }) => lane !== first.lane && sectorOf(start) !== sectorOf(first.start));
  return other ? [first.lane, other.lane] : [first.lane];
}
