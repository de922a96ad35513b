/** Rules that main has dropped or loosened with no change of syntax, so that breaking one does not show a file's age. */
import type { Operation } from '../../ir/operation';
import type { Problem } from '../../ir/problem';

/** By op name, the released rule's message. */
const RELAXED: ReadonlyMap<string, RegExp> = new Map([
  ['affine.parallel', /result type cannot match reduction attribute/],
  ['amdgpu.dpp', /must be an integer or floating point scalar/],
  ['amdgpu.sparse_mfma', /sparse indices|operand #3 must be|ABID must be/],
  ['nvvm.barrier', /barrier id is missing|attribute 'reductionOp'/],
  ['nvvm.mma.sync', /invalid shape or multiplicand type: e[2-5]m/],
  ['nvvm.tcgen05.ld', /but got 'vector<1xi32>'/],
  ['nvvm.tcgen05.st', /but got 'vector<1xi32>'/],
  ['nvvm.mma.block_scale', /ScaleVecSize and BlockScaleFormat attributes for .*mxf4nvf4/],
  ['nvvm.mma.sp.block_scale', /ScaleVecSize and BlockScaleFormat attributes for .*mxf4nvf4/],
  ['nvvm.mma.sp.sync', /Could not match types for the [AB] operands/],
  ['vector.compressstore', /must be fixed-length vector.* but got 'vector<\[/],
  ['vector.expandload', /must be fixed-length vector.* but got 'vector<\[/],
  ['vector.step', /must be vector of index values.* but got 'vector<[^x]+xi\d+>'/],
]);

export const hasRelaxedRules = (opName: string): boolean => RELAXED.has(opName);

export function isRelaxedOnMain(op: Operation, { code, message }: Problem): boolean {
  // A new op with a region takes one of its dialect's terminators.
  if (code === 'misplaced-op' && op.parent && !op.parent.definition)
    return op.parent.name.startsWith(`${op.definition?.dialect}.`);
  return RELAXED.get(op.name)?.test(message) ?? false;
}
