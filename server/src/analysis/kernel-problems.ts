/** What the inspections of a chunk's kernels found, as it is shown. */
import { EMPTY } from '../ir/item';
import { NOTED_LINE, type Problem } from '../ir/problem';
import type { KernelQueue } from '../semantics/kernel-queue';
import { itemOf } from '../semantics/kernel-reader';
import type { TextBuffer } from '../text/text-buffer';
import type { HeldProblem } from './chunk-problems';

/** Where several kernels find one fault in a function that they share, the first in the text reports it. */
export function kernelProblems({ findings }: KernelQueue, buffer: TextBuffer): readonly HeldProblem[] {
  if (findings.size === 0) return EMPTY;
  const kernels = Array.from(findings, ([kernel, problems]) => ({ kernel, problems, start: kernel.start }));
  const held: HeldProblem[] = [];
  const shown = new Map<string, Set<object>>();
  for (const { kernel, problems } of kernels.sort((a, b) => a.start - b.start)) {
    const fresh = problems.filter(({ code, at }) => !shown.get(code)?.has(at));
    for (const problem of fresh) {
      shown.set(problem.code, (shown.get(problem.code) ?? new Set()).add(problem.at));
      held.push({ item: itemOf(problem.at) ?? kernel, problem: withLine(problem, buffer) });
    }
  }
  return held;
}

function withLine(problem: Problem, buffer: TextBuffer): Problem {
  if (!problem.message.includes(NOTED_LINE)) return problem;
  const line = buffer.lineAt((problem.notes?.[0] ?? problem).at.focusStart) + 1;
  return { ...problem, message: problem.message.replaceAll(NOTED_LINE, String(line)) };
}
