/** How many threads a `gpu.launch` or `gpu.launch_func` starts. */

import { constantOf } from '../../dataflow/constants';
import { clusterSizes } from '../../dialects/gpu/launch';
import type { Operation } from '../../ir/operation';
import type { Use } from '../../ir/value';
import type { Chip } from '../../targets/chips';
import { columns, counted, grouped, type Paragraph, sentence } from '../prose';
import { drawMemory } from './memory';
import { nameOf } from './names';
import { drawOccupancy } from './occupancy';

/** A number, or the name of a value that is known only at run time. */
type Size = bigint | string;

export function drawLaunch(launch: Operation, chips: readonly Chip[]): Paragraph[] {
  const grid = sizesOf(launch, 'gridSize');
  const block = sizesOf(launch, 'blockSize');
  const dynamic = launch.optionalOperand('dynamicSharedMemorySize');
  const cluster = clusterSizes(launch).map(sizeOf);
  return [
    columns([
      ['Block', spelt(block), total(block, 'thread')],
      ...(cluster.length > 0 ? [['Cluster', spelt(cluster), total(cluster, 'block')]] : []),
      ['Grid', spelt(grid), total(grid, 'block')],
      ['In all', '', total([...grid, ...block], 'thread')],
    ]),
    ...(launch.name === 'gpu.launch' ? drawMemory(launch, chips) : []),
    ...(dynamic ? [sentence(`Dynamic workgroup memory: ${total([sizeOf(dynamic)], 'byte')} for each block.`)] : []),
    ...(launch.name === 'gpu.launch' ? drawOccupancy(launch, [launch], chips) : []),
  ];
}

/** One line for a kernel's list of launches. Undefined for another dialect's launch, or a faulty one. */
export function launchSummary(launch: Operation): string | undefined {
  const isFaulty = !launch.isParsed || launch.problems.some(({ severity }) => severity === 'error');
  if (launch.name !== 'gpu.launch_func' || isFaulty) return undefined;
  return `${total(sizesOf(launch, 'gridSize'), 'block')} of ${total(sizesOf(launch, 'blockSize'), 'thread')}`;
}

const sizesOf = (launch: Operation, level: string): Size[] =>
  [...'XYZ'].map((axis) => sizeOf(launch.operand(level + axis)));

function sizeOf(use: Use): Size {
  const constant = constantOf(use);
  return constant?.kind === 'integer-attr' ? constant.value : nameOf(use);
}

const spelt = (sizes: readonly Size[]): string => sizes.join(' × ');

/** The product, with the numbers multiplied out. */
function total(sizes: readonly Size[], noun: string): string {
  const numbers = sizes.filter((size) => typeof size === 'bigint');
  const names = sizes.filter((size) => typeof size === 'string');
  if (numbers.some((size) => size < 0n)) return `a negative number of ${noun}s`;
  const product = numbers.reduce((result, size) => result * size, 1n);
  if (names.length === 0 || product === 0n) return counted(product, noun);
  // Several names would make the line too wide, and the sizes beside it spell them.
  const factor = names.length === 1 ? names[0] : '?';
  return `${product === 1n ? '' : `${grouped(product)} × `}${factor} ${noun}s`;
}
