/** The buffers that a kernel or a `gpu.launch` declares, with a bar for each chip's limit. */
import type { Chip } from '../../dialects/chips';
import { byteSizeOf } from '../../dialects/common/sizes';
import { workgroupAttributionCount } from '../../dialects/gpu/attributions';
import { clusterSizes, indexArgumentCount } from '../../dialects/gpu/launch';
import { attributedBytesOf, workgroupAttributionsOf } from '../../hazards/launch/workgroup-memory';
import type { Operation } from '../../ir/operation';
import type { Value } from '../../ir/value';
import { columns, counted, inLargerUnit, type Paragraph, sentence } from '../prose';
import { symbolType } from '../symbols';

const BAR_CELLS = 20;

/** For a `gpu.func` or `gpu.launch`. Allocations in the body are left out: finding them would walk it. */
export function drawMemory(op: Operation, chips: readonly Chip[]): Paragraph[] {
  const bytes = attributedBytesOf(op);
  const bars = chips.flatMap(({ name, workgroupMemory: { static: limit } }) =>
    limit && bytes > 0 ? [[name, ...bar(bytes, limit)]] : [],
  );
  const perThread = privateAttributionsOf(op);
  const privateBytes = perThread.reduce((sum, { type }) => sum + (byteSizeOf(type) ?? 0), 0);
  return [
    sentence(`Workgroup memory: ${spelt(bytes, workgroupAttributionsOf(op), 'block')}.`),
    ...(bars.length > 0 ? [columns(bars)] : []),
    sentence(`Private memory: ${spelt(privateBytes, perThread, 'thread')}.`),
  ];
}

export const declaresMemory = (op: Operation): boolean =>
  workgroupAttributionsOf(op).length + privateAttributionsOf(op).length > 0;

function privateAttributionsOf(op: Operation): readonly Value[] {
  const type = symbolType(op);
  const first = type?.kind === 'function' ? type.inputs.length : indexArgumentCount(clusterSizes(op).length > 0);
  return op.regions[0]?.arguments.slice(first + workgroupAttributionCount(op)) ?? [];
}

function spelt(bytes: number, buffers: readonly Value[], owner: string): string {
  const isComplete = buffers.every(({ type }) => byteSizeOf(type) !== undefined);
  if (bytes === 0) return isComplete ? 'none declared' : 'size unknown';
  const larger = inLargerUnit(bytes);
  return `${isComplete ? '' : 'at least '}${counted(bytes, 'byte')}${larger ? ` (${larger})` : ''} for each ${owner}`;
}

/** Any use fills a cell, and only the whole limit fills them all. */
function bar(bytes: number, limit: number): string[] {
  const filled = Math.min(BAR_CELLS, Math.max(1, Math.floor((bytes / limit) * BAR_CELLS)));
  const share =
    bytes > limit ? `${counted(bytes - limit, 'byte')} over` : `${Math.floor((bytes / limit) * 100) || '<1'}% of`;
  return ['█'.repeat(filled).padEnd(BAR_CELLS, '░'), `${share} ${inLargerUnit(limit)}`];
}
