/** Kernel loops, launches and their streams, and the registration of kernels with the runtime. */
import type { CountedLoop } from '../../interfaces/control';
import { apply } from '../../interfaces/term';
import { elementsOf, symbolPathOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import { isInteger } from '../../ir/type-queries';
import { I32 } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import { parseControlledBody } from '../acc/loop-syntax';
import type { DialectBuilder } from '../builder';
import { countedLoop } from '../common/counted-loops';
import * as fir from '../fir/type-queries';

export function registerKernels(dialect: DialectBuilder): void {
  dialect.directive('CUFKernelValues', parseSizes);
  dialect.directive('CUFKernelLoopControl', parseControlledBody);
  dialect.op('cuf.kernel', { verify: verifyKernel, loop: kernelLoop });
  dialect.op(['cuf.kernel_launch', 'cuf.stream_cast'], { verify: verifyStream });
  dialect.op('cuf.register_kernel', { verify: verifyRegistration });
}

/** `*`, `%x` or `(%x, %y)`. */
function parseSizes(parser: OpParser, sizes: Slot, types: Slot): void {
  if (parser.accept('(')) {
    sizes.operands = parser.commaSeparated(() => parser.operand());
    parser.expect(')');
  } else if (!parser.accept('*')) sizes.operands = [parser.operand()];
  types.types = sizes.operands.map(() => I32);
}

/** Its upper bounds are inclusive. */
function kernelLoop(op: Operation): CountedLoop | undefined {
  const ends = op.operandGroup('upperbound').map((bound) => apply('add', bound, 1n));
  return countedLoop(op, [op.operandGroup('lowerbound'), ends, op.operandGroup('step')]);
}

export function verifyStream(verifier: Verifier): void {
  const type = verifier.op.optionalOperand('stream')?.type;
  if (type && fir.isFir(type, 'fir.ref') && !isInteger(fir.unwrapReference(fir.understood(type)), 64))
    verifier.fail('stream is expected to be an i64 reference');
}

function verifyKernel(verifier: Verifier): void {
  const { op } = verifier;
  const count = (name: string): number => op.operandGroup(name).length;
  if (count('lowerbound') !== count('upperbound') || count('lowerbound') !== count('step'))
    verifier.fail('expect same number of values in lowerbound, upperbound and step');
  const reductions = elementsOf(op.attribute('reduceAttrs')) ?? [];
  if (count('reduceOperands') !== reductions.length)
    verifier.fail('expect same number of values in reduce operands and reduce attributes');
  if (reductions.some((each) => each.exact && !('name' in each && each.name === 'fir.reduce_attr')))
    verifier.fail('expect reduce attributes to be ReduceAttr');
  verifyStream(verifier);
}

function verifyRegistration(verifier: Verifier): void {
  const path = symbolPathOf(verifier.op.attribute('name')) ?? notUnderstood();
  const [moduleName, kernelName] = [path[0], path[path.length - 1]];
  if (moduleName === kernelName) verifier.fail('expect a module and a kernel name');
  const host = verifier.enclosing(({ name }) => name === 'builtin.module') ?? notUnderstood();
  const module = verifier.lookUpSymbol([moduleName], host);
  if (module?.name === 'gpu.binary') return;
  if (module?.name !== 'gpu.module') verifier.fail('gpu module not found');
  const kernel = verifier.lookUpSymbol([kernelName], module);
  if (kernel?.name !== 'gpu.func' && kernel?.name !== 'llvm.func') verifier.fail('device function not found');
  if (!kernel.attribute('gpu.kernel') && !kernel.attribute('kernel'))
    verifier.fail(`only ${kernel.name === 'gpu.func' ? 'kernel' : 'gpu.kernel'} ${kernel.name} can be registered`);
}
