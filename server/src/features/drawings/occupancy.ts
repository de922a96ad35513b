/** How many of a kernel's blocks fit on one SM or CU, and what limits them. */

import { constantOf } from '../../dataflow/constants';
import { declaredSizes, isLaunch, sizeOperands } from '../../dataflow/launches';
import { attributedBytesOf } from '../../hazards/launch/workgroup-memory';
import type { Operation } from '../../ir/operation';
import type { Use } from '../../ir/value';
import type { Chip } from '../../targets/chips';
import { multiprocessorOf, occupancyOf } from '../../targets/occupancy';
import { waveSizeOf } from '../../targets/wave-size';
import { counted, type ListEntry, type Paragraph, sentence } from '../prose';
import { workgroupBuffersOf } from './workgroup-buffers';

const MOST_SIZES = 3;

/** Each is undefined where only the running program knows it. */
interface BlockSize {
  readonly threads: number | undefined;
  readonly dynamicBytes: number | undefined;
}

/** A `gpu.launch` is its own kernel and launch. Nothing without a chip whose figures are known. */
export function drawOccupancy(kernel: Operation, launches: readonly Operation[], chips: readonly Chip[]): Paragraph[] {
  if (!chips.some(multiprocessorOf)) return [];
  const { globals, allocated } = workgroupBuffersOf(kernel);
  const staticBytes = attributedBytesOf(kernel) + globals + allocated;
  const lists = blockSizesOf(kernel, launches).flatMap(({ threads, dynamicBytes }): Paragraph[] => {
    const bytes = staticBytes + (dynamicBytes ?? 0);
    if (threads === undefined && bytes === 0) return [];
    const size = threads === undefined ? 'unknown size' : counted(threads, 'thread');
    const memory = `${dynamicBytes === undefined ? 'at least ' : ''}${counted(bytes, 'byte')} of workgroup memory`;
    const entries = chips.flatMap((chip) => entryFor(kernel, chip, threads, bytes) ?? []);
    return [{ kind: 'list', title: `Occupancy, for blocks of ${size} with ${memory}`, entries }];
  });
  return lists.length > 0 ? [...lists, sentence('Registers are not known, and may allow fewer blocks.')] : [];
}

function entryFor(kernel: Operation, chip: Chip, threads: number | undefined, bytes: number): ListEntry | undefined {
  const unit = multiprocessorOf(chip);
  if (!unit) return undefined;
  if (threads !== undefined && threads > chip.launch.threadsPerBlock)
    return { term: chip.name, text: 'no block fits, limited by threads' };
  const waves = Math.ceil((threads ?? 1) / (waveSizeOf(kernel, [chip]) ?? chip.waveSize));
  const { blocks, limits } = occupancyOf(chip, unit, waves, bytes);
  const wave = chip.vendor === 'AMD' ? 'wave' : 'warp';
  const share = threads === undefined ? '' : ` (${blocks * waves} of ${counted(unit.waves, wave)})`;
  const fit = blocks === 0 ? 'no block fits' : `up to ${counted(blocks, 'block')} on one ${unit.name}${share}`;
  return { term: chip.name, text: `${fit}, limited by ${limits.join(' and ')}` };
}

/** The first few that differ. */
function blockSizesOf(kernel: Operation, launches: readonly Operation[]): BlockSize[] {
  const declared = product(declaredSizes(kernel, 'block') ?? [undefined]);
  const sizes = new Map<string, BlockSize>();
  for (const launch of launches.filter((each) => each.isParsed && isLaunch(each))) {
    const dynamic = launch.optionalOperand('dynamicSharedMemorySize');
    const threads = product(sizeOperands(launch, 'block').map(sizeOf)) ?? declared;
    const dynamicBytes = dynamic ? sizeOf(dynamic) : 0;
    sizes.set(`${threads} ${dynamicBytes}`, { threads, dynamicBytes });
    if (sizes.size === MOST_SIZES) break;
  }
  return sizes.size > 0 ? [...sizes.values()] : [{ threads: declared, dynamicBytes: 0 }];
}

function sizeOf(use: Use | undefined): number | undefined {
  const constant = use && constantOf(use);
  return constant?.kind === 'integer-attr' && constant.value >= 0n ? Number(constant.value) : undefined;
}

const product = (sizes: readonly (number | undefined)[]): number | undefined =>
  sizes.reduce<number>((result, size) => result * Math.max(0, size ?? 0), 1) || undefined;
