/** The directives that control devices and their queues: `acc.init`, `acc.shutdown`, `acc.set` and `acc.wait`. */
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import type { Edition } from './editions';

const FIRST_COMPUTE_OPS = ['acc.parallel', 'acc.loop'];
const COMPUTE_OPS = [...FIRST_COMPUTE_OPS, 'acc.serial', 'acc.kernels'];

export function registerRuntimeDirectives(dialect: DialectBuilder, edition: Pick<Edition, 'knowsAllComputeOps'>): void {
  const computeOps = edition.knowsAllComputeOps ? COMPUTE_OPS : FIRST_COMPUTE_OPS;
  dialect.op(['acc.init', 'acc.shutdown'], { verify: (verifier) => verifyRunsOnHost(verifier, computeOps) });
  dialect.op('acc.set', { verify: (verifier) => verifySet(verifier, computeOps) });
  dialect.op('acc.wait', { verify: verifyQueueOperands });
}

/** For the ops whose `async` and `wait` clauses have no device types. */
export function verifyQueueOperands(
  verifier: Verifier,
  asyncMessage = 'async attribute cannot appear with asyncOperand',
): void {
  const { op } = verifier;
  if (op.attribute('async') && op.optionalOperand('asyncOperand')) {
    verifier.failPlain(asyncMessage);
  }
  const hasQueues = op.operandGroup('waitOperands').length > 0;
  if (hasQueues && op.attribute('wait') && op.definition?.declares('wait')) {
    verifier.failPlain('wait attribute cannot appear with waitOperands');
  }
  if (!hasQueues && op.optionalOperand('waitDevnum')) {
    verifier.failPlain('wait_devnum cannot appear without waitOperands');
  }
}

function verifyRunsOnHost(verifier: Verifier, computeOps: readonly string[]): void {
  // Names alone decide, so an opaque op on the way hides nothing.
  for (let ancestor = verifier.op.parent; ancestor; ancestor = ancestor.parent) {
    if (!computeOps.includes(ancestor.name)) continue;
    verifier.fail('cannot be nested in a compute operation', {
      code: 'misplaced-op',
      notes: [{ at: ancestor, message: `it is inside this ${ancestor.name}` }],
    });
  }
}

function verifySet(verifier: Verifier, computeOps: readonly string[]): void {
  const { op } = verifier;
  verifyRunsOnHost(verifier, computeOps);
  if (!op.attribute('device_type') && !op.optionalOperand('defaultAsync') && !op.optionalOperand('deviceNum')) {
    verifier.fail('at least one default_async, device_num, or device_type operand must appear');
  }
}
