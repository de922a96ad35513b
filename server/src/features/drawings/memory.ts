/** The buffers that a kernel or a `gpu.launch` declares, with a bar for each chip's limit. */
import type { Chip } from '../../dialects/chips';
import { byteSizeOf } from '../../dialects/common/sizes';
import { workgroupAttributionCount } from '../../dialects/gpu/attributions';
import type { Operation } from '../../ir/operation';
import type { Value } from '../../ir/value';
import { columns, counted, inLargerUnit, type Paragraph, sentence } from '../prose';
import { symbolType } from '../symbols';

const BAR_CELLS = 20;

export function drawMemory(op: Operation, chips: readonly Chip[]): Paragraph[] {
  const type = symbolType(op);
  if (op.name !== 'gpu.func' || type?.kind !== 'function') return [];
  const buffers = op.regions[0].arguments.slice(type.inputs.length);
  const count = workgroupAttributionCount(op);
  const workgroup = totalOf(buffers.slice(0, count));
  const bars = chips.flatMap(({ name, workgroupMemory: { static: limit } }) =>
    limit && workgroup.bytes > 0 ? [[name, ...bar(workgroup.bytes, limit)]] : [],
  );
  return [
    sentence(`Workgroup memory: ${spelt(workgroup, 'block')}.`),
    ...(bars.length > 0 ? [columns(bars)] : []),
    sentence(`Private memory: ${spelt(totalOf(buffers.slice(count)), 'thread')}.`),
  ];
}

interface Total {
  readonly bytes: number;
  /** False where a buffer's size is unknown. */
  readonly isComplete: boolean;
}

function totalOf(buffers: readonly Value[]): Total {
  const sizes = buffers.map(({ type }) => byteSizeOf(type));
  return { bytes: sizes.reduce((sum: number, size) => sum + (size ?? 0), 0), isComplete: !sizes.includes(undefined) };
}

function spelt({ bytes, isComplete }: Total, owner: string): string {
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
