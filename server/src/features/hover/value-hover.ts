/** What is known of a value beyond its type: its number or range, its role on the GPU, and a buffer's size. */
import { allocationsOf, bufferBehind } from '../../dataflow/buffers';
import { constantOfValue } from '../../dataflow/constants';
import { type Form, Ranges } from '../../dataflow/ranges';
import { ifUnderstood, UNWATCHED } from '../../dataflow/source';
import { memorySpaceOf } from '../../dialects/common/buffer-meanings';
import { workgroupAttributionCount } from '../../dialects/gpu/attributions';
import { clusterSizes } from '../../dialects/gpu/launch';
import { isCounted } from '../../interfaces/control';
import { meaningOf } from '../../interfaces/meaning';
import { stringOf } from '../../ir/attribute-queries';
import { Operation } from '../../ir/operation';
import { printAttribute } from '../../ir/print';
import type { Value } from '../../ir/value';
import { isKernel, symbolType } from '../navigation/symbols';
import { type Paragraph, sentence } from '../prose';
import { describeMemRef } from './type-hover';

const INDEX_OPS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    'gpu.thread_id': 'Thread id',
    'gpu.block_id': 'Block id',
    'gpu.block_dim': 'Block size',
    'gpu.grid_dim': 'Grid size',
    'gpu.global_id': 'Global thread id',
    'gpu.cluster_id': 'Cluster id',
    'gpu.cluster_dim': 'Number of clusters',
    'gpu.cluster_dim_blocks': 'Cluster size',
    'gpu.cluster_block_id': 'Block id in its cluster',
    'gpu.lane_id': 'Lane id',
    'gpu.subgroup_id': 'Subgroup id',
  }),
);

/**
 * The roles of a `gpu.launch` body's first arguments, three (x, y, z) to a role. A size argument has the value of the
 * operand named beside it.
 */
const LAUNCH_ARGUMENTS: readonly (readonly [role: string, operand?: string])[] = [
  ['Block id'],
  ['Thread id'],
  ['Grid size', 'gridSize'],
  ['Block size', 'blockSize'],
  ['Cluster id'],
  ['Cluster size', 'clusterSize'],
];

export function valueFacts(value: Value): Paragraph[] {
  const role = roleOf(value);
  const constant = constantOfValue(launchOperandOf(value) ?? value);
  return [
    ...(role ? [sentence(`${role}.`)] : []),
    ...(constant ? [sentence(`Constant: ${printAttribute(constant)}`)] : rangeFacts(value)),
    ...(value.type.kind === 'memref' ? [...describeMemRef(value.type), ...viewFacts(value)] : []),
  ];
}

/** As in `0 to 1023: 256 × block_id.x + thread_id.x`. */
function rangeFacts(value: Value): Paragraph[] {
  if (value.type.kind === 'integer' && value.type.width === 1) return [];
  const { range, form } = new Ranges(UNWATCHED).ofValue(value);
  const hasIds = form && [...form.keys()].some((name) => /^[a-z]/.test(name));
  const parts = [...(range ? [[...new Set(range)].join(' to ')] : []), ...(hasIds ? [printForm(form)] : [])];
  return parts.length > 0 ? [sentence(parts.join(': '))] : [];
}

/** The largest factor first, and the constant last. */
function printForm(form: Form): string {
  const size = (factor: bigint): bigint => (factor < 0n ? -factor : factor);
  return [...form]
    .sort(([a, x], [b, y]) => Number(a === '') - Number(b === '') || Number(size(y) - size(x)))
    .map(([name, factor], place) => {
      const sign = place > 0 ? (factor < 0n ? ' - ' : ' + ') : factor < 0n ? '-' : '';
      return sign + (name === '' ? size(factor) : size(factor) === 1n ? name : `${size(factor)} × ${name}`);
    })
    .join('');
}

function viewFacts(value: Value): Paragraph[] {
  const buffer = ifUnderstood(() => bufferBehind(UNWATCHED, value));
  if (!buffer || buffer === value) return [];
  const made = buffer.owner instanceof Operation ? ifUnderstood(() => allocationsOf(buffer.owner as Operation)) : [];
  const space = made?.find((each) => each.buffer === buffer)?.space ?? memorySpaceOf(buffer.type);
  return [sentence(`A view of ${buffer.name}${space ? `, in ${space} memory` : ''}.`)];
}

function loopRole(op: Operation, value: Value): string | undefined {
  const loop = meaningOf(op).loop?.(op);
  if (!loop) return undefined;
  if (!isCounted(loop) || loop.carried.some(({ argument }) => argument === value)) return 'Loop-carried value';
  return loop.inductions.some(({ variable }) => variable === value) ? 'Induction variable' : 'Shared output';
}

function roleOf(value: Value): string | undefined {
  const { owner, argumentOf, index } = value;
  if (!argumentOf && owner instanceof Operation) return owner.isParsed ? resultRole(owner) : undefined;
  const op = entryOwnerOf(value);
  switch (op?.name) {
    case 'gpu.launch': {
      const count = launchIndexCount(op);
      if (index >= count) return attributionRole(op, index - count);
      return `${LAUNCH_ARGUMENTS[Math.floor(index / 3)][0]} ${'xyz'[index % 3]}`;
    }
    case 'gpu.func':
    case 'func.func':
    case 'llvm.func': {
      const type = symbolType(op);
      const count = op.name === 'gpu.func' && type?.kind === 'function' ? type.inputs.length : Infinity;
      if (index >= count) return attributionRole(op, index - count);
      return isKernel(op) ? 'Kernel parameter' : undefined;
    }
    default:
      return op && loopRole(op, value);
  }
}

function resultRole(op: Operation): string | undefined {
  const role = INDEX_OPS.get(op.name);
  const dimension = role && (stringOf(op.attribute('dimension')) ?? op.enumKeyword('dimension'));
  return dimension ? `${role} ${dimension}` : role;
}

/** The op, if we could read it, whose region starts with this argument. */
function entryOwnerOf(value: Value): Operation | undefined {
  const region = value.argumentOf;
  return region?.owner.isParsed && region.arguments[value.index] === value ? region.owner : undefined;
}

const launchIndexCount = (launch: Operation): number => (clusterSizes(launch).length > 0 ? 18 : 12);

const attributionRole = (op: Operation, position: number): string =>
  position < workgroupAttributionCount(op)
    ? 'Workgroup buffer, one for each block'
    : 'Private buffer, one for each thread';

function launchOperandOf(value: Value): Value | undefined {
  const op = entryOwnerOf(value);
  if (op?.name !== 'gpu.launch' || value.index >= launchIndexCount(op)) return undefined;
  const [, operand] = LAUNCH_ARGUMENTS[Math.floor(value.index / 3)];
  return operand ? op.optionalOperand(operand + 'XYZ'[value.index % 3])?.value : undefined;
}
