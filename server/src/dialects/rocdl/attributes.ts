/** The attribute that marks a kernel. `#rocdl.target` has no rule here: MLIR's parser never runs its verifier. */
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';

const KERNEL = 'rocdl.kernel';

export function registerAttributes(dialect: DialectBuilder): void {
  dialect.releases(19).attribute('rocdl.target', { marksWrittenDefault: 'chip' });
  dialect.releases(13, 17).discardableAttribute(KERNEL, (verifier) => verifyKernelMark(verifier, KERNEL));
  dialect.releases(19).discardableAttribute(KERNEL, (verifier) => verifyKernelMark(verifier, `"${KERNEL}"`));
}

function verifyKernelMark(verifier: Verifier, printedName: string): void {
  if (verifier.op.name === 'llvm.func') return;
  verifier.failPlain(`'${printedName}' attribute attached to unexpected op`, {
    code: 'invalid-attribute',
    hint: 'It belongs on an llvm.func.',
  });
}
