/** Which element each lane of a load or store touches, its bank or sector, and what that costs. */

import { contextsOf, functionAround } from '../../dataflow/launches';
import { UNWATCHED } from '../../dataflow/source';
import { isKernel, runKernel } from '../../dataflow/threads/run';
import type { KernelRun, RunOptions } from '../../dataflow/threads/trace';
import type { Analysis } from '../../document/analysis';
import { conflictOf, trafficOf, widthOf } from '../../hazards/access-patterns/costs';
import {
  distinctAccesses,
  indicesOf,
  type SubgroupAccess,
  threadOf,
} from '../../hazards/access-patterns/subgroup-accesses';
import { meaningOf } from '../../interfaces/meaning';
import type { Operation } from '../../ir/operation';
import { KernelReader } from '../../semantics/kernel-reader';
import type { Chip } from '../../targets/chips';
import { BANK_BYTES, type Banks, banksOf, COMMON_BANKS, fetchSizeOf, SECTOR_BYTES } from '../../targets/memory-systems';
import { chipsAt } from '../../targets/op-targets';
import { waveSizeOf } from '../../targets/wave-size';
import { counted, type Paragraph, sentence } from '../prose';
import { drawLanes, type Mark } from './lanes';
import { nameOf } from './names';

const COMMON_SUBGROUP = 32;

const IDLE: Mark = { symbol: '.', meaning: 'takes no part, or has no known address in bounds' };

/** For the first of the kernel's chips. Of all subgroups and rounds it draws the most costly. */
export function drawAccess(op: Operation, _chips: readonly Chip[], analysis: Analysis): Paragraph[] {
  const kernel = meaningOf(op).accesses && kernelThatRuns(op);
  if (!kernel || analysis.kernelOutcome(kernel) === 'errors') return [];
  const chips = chipsAt(kernel, analysis.compilation.defaultTargets);
  const chip = chips.at(0);
  const subgroupSize = waveSizeOf(kernel, chips.slice(0, 1));
  const lanes = subgroupSize ?? COMMON_SUBGROUP;
  const runs = runsOf(analysis, kernel, { subgroupSize, assumedBlockSize: [lanes, 1, 1] });
  const ofOp = runs.map((run) => ({
    ...run,
    // A drawing is no report, so it may assume a size, and a condition that is not known.
    isWholeBlock: true,
    blocks: run.blocks.map((block) => ({
      ...block,
      events: block.events.filter((event) => event.op === op).map((event) => ({ ...event, isCertain: true })),
    })),
  }));
  const drawings = [
    ...drawSectors(distinctAccesses(ofOp, 'global', lanes), lanes, chip),
    ...drawBanks(distinctAccesses(ofOp, 'workgroup', lanes), lanes, chip),
  ];
  const isAssumed = drawings.length > 0 && runs.some(({ isWholeBlock }) => !isWholeBlock);
  return isAssumed
    ? [...drawings, sentence("The block's size is not known: lanes are taken to run along x.")]
    : drawings;
}

/** The kernel around the op, or else the first that calls its function. */
function kernelThatRuns(op: Operation): Operation | undefined {
  const own = kernelAround(op);
  const callee = own ? undefined : functionAround(UNWATCHED, op);
  return own ?? (callee && contextsOf(UNWATCHED, callee)?.flat().map(kernelAround).find(Boolean));
}

function kernelAround(op: Operation): Operation | undefined {
  let outer = op.parent;
  while (outer && !(outer.isParsed && isKernel(outer))) outer = outer.parent;
  return outer;
}

function runsOf(analysis: Analysis, kernel: Operation, options: RunOptions): KernelRun[] {
  // The answer is not kept, so no edit needs to wake it.
  const reader = new KernelReader(analysis.rules, kernel, { isInTree: false, wake: () => {} }, () => true);
  const steps = runKernel(reader, kernel, options);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

function drawBanks(accesses: readonly SubgroupAccess[], lanes: number, chip: Chip | undefined): Paragraph[] {
  const known = chip && banksOf(chip);
  const banks: Banks = known ?? COMMON_BANKS;
  const access = costliest(accesses, (each) => conflictOf(each, banks)?.degree ?? 0);
  if (!access) return [];
  const conflict = conflictOf(access, banks);
  const grids = [
    ...drawElements(access, lanes),
    sentence(`Its ${widthOf(access) > BANK_BYTES ? 'first ' : ''}bank, of ${banks.count}:`),
    drawStarts(access, lanes, (start) => Math.floor(start / BANK_BYTES) % banks.count),
  ];
  if (!conflict) return grids;
  const { degree, bank, phases } = conflict;
  const together = Array.from({ length: lanes }, (_, lane) => phases.of(lane)).filter((phase) => phase === 0).length;
  const where = known ? `on ${chip.name}` : 'on a typical chip';
  const verdict =
    degree === 1
      ? `No bank conflict ${where}.`
      : `${degree}-way bank conflict ${where}: lanes ${listed(conflict.lanes)} want different words of bank ${bank}.`;
  const served = `${together} lanes are ${known && phases.isConfirmed ? '' : 'assumed to be '}served at a time.`;
  return [sentence(`${verdict} ${served}`), ...grids];
}

function drawSectors(accesses: readonly SubgroupAccess[], lanes: number, chip: Chip | undefined): Paragraph[] {
  const known = chip && fetchSizeOf(chip);
  const size = known ?? SECTOR_BYTES;
  const unit = size === SECTOR_BYTES ? 'sector' : 'line';
  const access = costliest(accesses, (each) => {
    const { touched, needed } = trafficOf(each, size);
    return touched / needed;
  });
  if (!access) return [];
  const { usedBytes, touched, needed } = trafficOf(access, size);
  const share = Math.floor((100 * usedBytes) / (touched * size)) || '<1';
  const lowest = access.spans.reduce((least, { start }) => Math.min(least, start), Number.POSITIVE_INFINITY);
  return [
    sentence(
      `${share}% of the fetched bytes are used ${known ? `on ${chip.name}` : 'on a typical chip'}: ` +
        `${counted(usedBytes, 'byte')} in ${counted(touched, unit)} of ${size} bytes` +
        `${touched > needed ? `, where ${needed} would do` : ''}.`,
    ),
    ...drawElements(access, lanes),
    sentence(`Its ${unit}, counted from the lowest:`),
    drawStarts(access, lanes, (start) => Math.floor(start / size) - Math.floor(lowest / size)),
  ];
}

/** Of equals, the first. */
function costliest(
  accesses: readonly SubgroupAccess[],
  costOf: (access: SubgroupAccess) => number,
): SubgroupAccess | undefined {
  const costs = accesses.map(costOf);
  return accesses[costs.indexOf(costs.reduce((most, cost) => Math.max(most, cost), 0))];
}

function drawElements(access: SubgroupAccess, lanes: number): Paragraph[] {
  const { event, spans } = access;
  const isVector = spans.some(
    ({ bytes }, index) => bytes > event.elementBytes || spans[index - 1]?.lane === spans[index].lane,
  );
  const round = event.iteration ? `, in iteration ${event.iteration.round + 1} of its loop` : '';
  return [
    sentence(
      `The ${isVector ? 'first ' : ''}element of ${nameOf(event.access.buffer)} for each lane, from ${threadOf(access, 0)}${round}:`,
    ),
    drawStarts(access, lanes, (_, lane) => indicesOf(access, lane).replace(/[[\] ]/g, '') || '0'),
  ];
}

function drawStarts(
  { spans }: SubgroupAccess,
  lanes: number,
  cellOf: (start: number, lane: number) => number | string,
): Paragraph {
  return drawLanes(lanes, (lane) => {
    const first = spans.find((span) => span.lane === lane);
    return first ? cellOf(first.start, lane) : IDLE;
  });
}

const listed = (lanes: readonly number[]): string =>
  (lanes.length > 4 ? [...lanes.slice(0, 3), '…', lanes.at(-1)] : lanes).join(', ');
