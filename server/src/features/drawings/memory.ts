/** The memory that a kernel or a `gpu.launch` takes, with a bar for each chip's limit. */

import { byteSizeOf } from '../../dialects/common/sizes';
import { attributedBytesOf, attributionsOf } from '../../hazards/launch/workgroup-memory';
import type { Allocation } from '../../interfaces/memory';
import type { Operation } from '../../ir/operation';
import type { Chip } from '../../targets/chips';
import { columns, counted, inLargerUnit, type Paragraph, sentence } from '../prose';
import { workgroupBuffersOf } from './workgroup-buffers';

const BAR_CELLS = 20;

export function drawMemory(op: Operation, chips: readonly Chip[]): Paragraph[] {
  const { globals, unusedGlobals, allocated } = workgroupBuffersOf(op);
  const bytes = attributedBytesOf(op) + globals;
  const perThread = attributionsOf(op, 'private');
  const declares = attributionsOf(op, 'workgroup').length + perThread.length > 0;
  if (op.name !== 'gpu.func' && !declares && globals + unusedGlobals + allocated === 0) return [];
  const bars = chips.flatMap(({ name, workgroupMemory: { static: limit } }) =>
    limit && bytes > 0 ? [[name, ...bar(bytes, limit)]] : [],
  );
  const privateBytes = perThread.reduce((sum, { type }) => sum + (byteSizeOf(type) ?? 0), 0);
  const workgroup = [
    spelt(bytes, attributionsOf(op, 'workgroup'), 'block'),
    globals > 0 ? `, ${globals === bytes ? 'all' : amount(globals)} of it in globals` : '',
    allocated > 0 ? `; allocs take up to ${amount(allocated)}${bytes > 0 ? ' more' : ''}` : '',
    unusedGlobals > 0 ? `. The module has ${amount(unusedGlobals)} in globals that this kernel does not use` : '',
  ];
  return [
    sentence(`Workgroup memory: ${workgroup.join('')}.`),
    ...(bars.length > 0 ? [columns(bars)] : []),
    ...(hasAttributions(op) ? [sentence(`Private memory: ${spelt(privateBytes, perThread, 'thread')}.`)] : []),
  ];
}

const hasAttributions = ({ name }: Operation): boolean => name === 'gpu.func' || name === 'gpu.launch';

function spelt(bytes: number, buffers: readonly Allocation[], owner: string): string {
  const isComplete = buffers.every(({ type }) => byteSizeOf(type) !== undefined);
  if (bytes === 0) return isComplete ? 'none declared' : 'size unknown';
  return `${isComplete ? '' : 'at least '}${amount(bytes)} for each ${owner}`;
}

function amount(bytes: number): string {
  const larger = inLargerUnit(bytes);
  return `${counted(bytes, 'byte')}${larger ? ` (${larger})` : ''}`;
}

/** Any use fills a cell, and only the whole limit fills them all. */
function bar(bytes: number, limit: number): string[] {
  const filled = Math.min(BAR_CELLS, Math.max(1, Math.floor((bytes / limit) * BAR_CELLS)));
  const share =
    bytes > limit ? `${counted(bytes - limit, 'byte')} over` : `${Math.floor((bytes / limit) * 100) || '<1'}% of`;
  return ['█'.repeat(filled).padEnd(BAR_CELLS, '░'), `${share} ${inLargerUnit(limit)}`];
}
