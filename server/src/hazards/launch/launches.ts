/** What `gpu.launch` and `gpu.launch_func` have in common: constant sizes, a kernel and its targets. */
import { constantOf } from '../../dataflow/constants';
import { symbolPathOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import type { Use } from '../../ir/value';
import type { Reader } from '../../semantics/inspector';

export const LAUNCHES = ['gpu.launch', 'gpu.launch_func'];
export const AXES = ['x', 'y', 'z'];

export type Level = 'grid' | 'block' | 'cluster';

/** Along x, y and z; undefined where it is known only at run time. */
export type ConstantSizes = readonly (number | undefined)[];

const OPERAND_NAMES: Readonly<Record<Level, readonly string[]>> = {
  grid: ['gridSizeX', 'gridSizeY', 'gridSizeZ'],
  block: ['blockSizeX', 'blockSizeY', 'blockSizeZ'],
  cluster: ['clusterSizeX', 'clusterSizeY', 'clusterSizeZ'],
};

export const sizesOf = (reader: Reader, level: Level): ConstantSizes =>
  OPERAND_NAMES[level].map((name) => constantSizeOf(reader, reader.op.optionalOperand(name)));

export const printSizes = (sizes: ConstantSizes): string => sizes.map((size) => size ?? '?').join(' × ');

export function constantSizeOf(reader: Reader, use: Use | undefined): number | undefined {
  const constant = use && constantOf(use, (each) => reader.definingOp(each));
  return constant?.kind === 'integer-attr' ? Number(constant.value) : undefined;
}

/** The function that a `gpu.launch_func` names; undefined for a compiled one. */
export function kernelOf(reader: Reader): Operation | undefined {
  return homeOf(reader)?.name === 'gpu.module' ? reader.lookUpSymbol(kernelPath(reader.op)) : undefined;
}

/** The op whose targets the launch runs on: the module or binary that it names, or a `gpu.launch` itself. */
export function homeOf(reader: Reader): Operation | undefined {
  const { op } = reader;
  return op.name === 'gpu.launch' ? op : reader.lookUpSymbol(kernelPath(op).slice(0, 1));
}

const kernelPath = (launch: Operation): readonly string[] =>
  symbolPathOf(launch.attribute('kernel')) ?? notUnderstood();
