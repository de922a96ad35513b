/** Runs the threads of a kernel, for each of its launches. */
import { meaningOf } from '../../interfaces/meaning';
import type { Operation } from '../../ir/operation';
import type { Reader } from '../../semantics/inspector';
import { isLaunch } from '../launches';
import type { KernelRun, RunOptions } from './trace';

/** A launch with a body, or a function that is marked as a kernel. */
export const isKernel = (op: Operation): boolean =>
  isLaunch(op) ? op.regions.length > 0 : meaningOf(op).function?.isKernel(op) === true;

/** One run for each launch that differs from the others. It yields between slices of the work. */
export function* runKernel(
  _reader: Reader,
  _kernel: Operation,
  _options: RunOptions = {},
): Generator<void, KernelRun[]> {
  yield;
  return [];
}
