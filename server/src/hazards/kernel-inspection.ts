/** Runs a kernel's threads once, and hands the runs to each hazard that looks at kernels. */
import { isKernel, runKernel } from '../dataflow/threads/run';
import { reportFault } from '../ir/faults';
import { Operation } from '../ir/operation';
import { NOT_UNDERSTOOD } from '../ir/problem';
import type { Inspector, KernelInspection, KernelOutcome } from '../semantics/inspector';
import { chipsOf } from '../targets/op-targets';
import { waveSizeOf } from '../targets/wave-size';
import { HAZARDS } from './all';
import type { KernelSite, Site } from './hazard';

/** A block is read in one slice before it runs, so a longer kernel would hold up the next keystroke. */
const MOST_OPS = 20_000;

export const kernelInspectionFor = (settings: Omit<Site, 'warn'>): KernelInspection => ({
  isKernel,
  inspect: (inspector) => inspect(inspector, settings),
});

const KERNEL_HAZARDS = HAZARDS.filter(({ inspectKernel }) => inspectKernel);

const KERNEL_WARNINGS = new Set<string>(KERNEL_HAZARDS.filter(({ severity }) => !severity).map(({ code }) => code));

/** Whether the code says that a kernel goes wrong when it runs. */
export const isKernelWarning = (code: string): boolean => KERNEL_WARNINGS.has(code);

function* inspect(inspector: Inspector, settings: Omit<Site, 'warn'>): Generator<void, KernelOutcome> {
  const kernel = inspector.op;
  if (countOps(kernel, MOST_OPS) > MOST_OPS) return 'budget';
  const subgroupSize = waveSizeOf(kernel, chipsOf(inspector, settings));
  const runs = yield* runKernel(inspector, kernel, { subgroupSize });
  let [current] = KERNEL_HAZARDS;
  const site: KernelSite = {
    runs: runs.filter(({ skipped }) => !skipped),
    rerun: (options) => runKernel(inspector, kernel, { subgroupSize, ...options }),
    warn: (message, { at = kernel, ...rest } = {}) =>
      inspector.report({ code: current.code, severity: current.severity ?? 'warning', at, message, ...rest }),
    ...settings,
  };
  for (current of site.runs.length > 0 ? KERNEL_HAZARDS : []) {
    try {
      yield* current.inspectKernel?.(inspector, site) ?? [];
    } catch (thrown) {
      if (thrown !== NOT_UNDERSTOOD) reportFault(`in the check for ${current.code}`, thrown);
    }
  }
  return runs.find(({ skipped }) => skipped)?.skipped ?? 'analysed';
}

/** Of those within `op`. It stops soon after `most`. */
function countOps(op: Operation, most: number): number {
  let count = 0;
  for (const region of op.regions) {
    for (let item = region.first; item && count <= most; item = item.next)
      if (item instanceof Operation) count += 1 + countOps(item, most - count);
  }
  return count;
}
