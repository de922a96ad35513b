/** What the hardware will do with the thing under the cursor. A hover starts with it. */
import type { Analysis } from '../../analysis/analysis';
import type { Chip } from '../../dialects/chips';
import { chipsAt } from '../../hazards/targets';
import type { Operation } from '../../ir/operation';
import { NOT_UNDERSTOOD } from '../../ir/problem';
import type { Paragraph } from '../prose';
import type { Subject } from '../subject';
import { drawDpp } from './dpp';
import { drawLaunch } from './launch';
import { drawShuffle } from './shuffle';

type Draw = (op: Operation, chips: readonly Chip[], analysis: Analysis) => Paragraph[];

const BY_OP_NAME: ReadonlyMap<string, Draw> = new Map<string, Draw>([
  ['amdgpu.dpp', drawDpp],
  ['gpu.shuffle', drawShuffle],
  ['gpu.launch', drawLaunch],
  ['gpu.launch_func', drawLaunch],
]);

/** Nothing for an op that is half typed, or lacks what its drawing needs. */
export function drawingsOf(analysis: Analysis, subject: Subject): Paragraph[] {
  try {
    if (subject.kind !== 'op' || !subject.op.isParsed) return [];
    const { op } = subject;
    return BY_OP_NAME.get(op.name)?.(op, chipsAt(op, analysis.target?.value), analysis) ?? [];
  } catch (failure) {
    if (failure === NOT_UNDERSTOOD) return [];
    throw failure;
  }
}
