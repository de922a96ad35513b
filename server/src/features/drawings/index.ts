/** What the hardware will do with the thing under the cursor. A hover starts with it. */

import type { Analysis } from '../../document/analysis';
import { isToken } from '../../hazards/memory/tokens';
import type { Operation } from '../../ir/operation';
import { NOT_UNDERSTOOD } from '../../ir/problem';
import type { Chip } from '../../targets/chips';
import { MATRIX_OPS } from '../../targets/matrix-instructions';
import { chipsAt } from '../../targets/op-targets';
import type { Subject } from '../navigation/subject';
import { isKernel } from '../navigation/symbols';
import type { Paragraph } from '../prose';
import { ACC_CONSTRUCTS, drawAccData } from './acc-data';
import { drawAccess } from './access';
import { drawDpp } from './dpp';
import { drawKernel, drawSkipped } from './kernel';
import { drawLaunch } from './launch';
import { drawMatrixProduct, drawMmaSync } from './matrix';
import { drawShuffle } from './shuffle';
import { drawToken } from './tokens';

type Draw = (op: Operation, chips: readonly Chip[], analysis: Analysis) => Paragraph[];

const BY_OP_NAME: ReadonlyMap<string, Draw> = new Map<string, Draw>([
  ['amdgpu.dpp', drawDpp],
  ['gpu.shuffle', drawShuffle],
  ['gpu.launch', drawLaunch],
  ['gpu.launch_func', drawLaunch],
  ['nvgpu.mma.sync', drawMmaSync],
  ...ACC_CONSTRUCTS.map((name) => [name, drawAccData] as const),
  ...MATRIX_OPS.map((name) => [name, drawMatrixProduct] as const),
]);

/** Nothing for an op that is half typed, or lacks what its drawing needs. */
export function drawingsOf(analysis: Analysis, subject: Subject): Paragraph[] {
  try {
    return draw(analysis, subject);
  } catch (failure) {
    if (failure === NOT_UNDERSTOOD) return [];
    throw failure;
  }
}

function draw(analysis: Analysis, subject: Subject): Paragraph[] {
  if (subject.kind === 'value') {
    const token = subject.values.find(isToken);
    return token ? drawToken(token, analysis.buffer) : [];
  }
  if ((subject.kind !== 'op' && subject.kind !== 'symbol') || !subject.op.isParsed) return [];
  const { op } = subject;
  const drawOp = op.symbolName !== undefined && isKernel(op) ? drawKernel : (BY_OP_NAME.get(op.name) ?? drawAccess);
  return [...drawOp(op, chipsAt(op, analysis.compilation.defaultTargets), analysis), ...drawSkipped(op, analysis)];
}
