/** The attribute that marks a kernel. `#rocdl.target` has no rule here: MLIR's parser never runs its verifier. */
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';

export function registerAttributes(dialect: DialectBuilder): void {
  dialect.discardableAttribute('rocdl.kernel', verifyKernelMark);
}

function verifyKernelMark(verifier: Verifier): void {
  if (verifier.op.name === 'llvm.func') return;
  verifier.failPlain(`'"rocdl.kernel"' attribute attached to unexpected op`, {
    code: 'invalid-attribute',
    hint: 'It belongs on an llvm.func.',
  });
}
