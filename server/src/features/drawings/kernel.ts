/** A kernel's memory against its chips' limits, and its launches. */

import type { Analysis } from '../../document/analysis';
import type { Operation } from '../../ir/operation';
import type { KernelOutcome } from '../../semantics/inspector';
import type { Chip } from '../../targets/chips';
import { shorten } from '../../text/printable';
import { type Call, callerOf, launchesOf } from '../navigation/calls';
import { grouped, type Paragraph, sentence } from '../prose';
import { launchSummary } from './launch';
import { drawMemory } from './memory';
import { drawOccupancy } from './occupancy';

const MOST_LAUNCHES = 5;
const LONGEST_CALLER = 40;

const SKIPPED_BECAUSE: Partial<Record<KernelOutcome, string>> = {
  budget: 'running its threads takes more steps than its budget allows',
  size: 'no GPU runs a launch of this size',
  errors: 'it, or a function that it calls, has errors',
  unread: 'it rests on code that could not be read',
};

/** Without this, a kernel that has no warnings would look as if it had passed. */
export function drawSkipped(kernel: Operation, analysis: Analysis): Paragraph[] {
  const outcome = analysis.kernelOutcome(kernel);
  const reason = outcome && SKIPPED_BECAUSE[outcome];
  return reason ? [sentence(`The analysis of races, bounds and access patterns skipped this kernel: ${reason}.`)] : [];
}

export function drawKernel(kernel: Operation, chips: readonly Chip[], analysis: Analysis): Paragraph[] {
  const launches = launchesOf(analysis, kernel);
  const occupancy = drawOccupancy(
    kernel,
    launches.map(({ op }) => op),
    chips,
  );
  return [...drawMemory(kernel, chips), ...occupancy, ...listLaunches(launches, analysis)];
}

function listLaunches(launches: readonly Call[], { buffer }: Analysis): Paragraph[] {
  if (launches.length === 0) return [sentence('No launch in this file.')];
  const entries = launches.slice(0, MOST_LAUNCHES).map((launch) => {
    const caller = callerOf(launch)?.symbolName;
    const line = `line ${buffer.positionAt(launch.op.focusStart).line + 1}`;
    return {
      term: caller === undefined ? line : `@${shorten(caller, LONGEST_CALLER)}, ${line}`,
      text: launchSummary(launch.op) ?? 'size unknown',
    };
  });
  const title =
    launches.length > MOST_LAUNCHES ? `The first ${MOST_LAUNCHES} of ${grouped(launches.length)} launches` : 'Launches';
  return [{ kind: 'list', title, entries }];
}
