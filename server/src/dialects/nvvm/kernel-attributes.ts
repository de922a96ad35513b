/** The attributes that mark a function as a kernel, bound its launch and describe its arguments. */
import { elementsOf, findAttribute } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import { I32 } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';

const GRID_CONSTANT = 'nvvm.grid_constant';

export function registerKernelAttributes(dialect: DialectBuilder): void {
  dialect.discardableAttribute('nvvm.kernel', verifyKernelMark);
  dialect.discardableAttribute('nvvm.blocksareclusters', verifyBlocksAreClusters);
  for (const name of ['nvvm.maxntid', 'nvvm.reqntid', 'nvvm.cluster_dim']) {
    dialect.discardableAttribute(name, (verifier, value) => {
      if (!isExtent(value))
        reject(
          verifier,
          name,
          'attribute must be integer array with maximum 3 index',
          'Write it as array<i32: x, y, z>.',
        );
    });
  }
  for (const name of ['nvvm.minctasm', 'nvvm.maxnreg', 'nvvm.cluster_max_blocks']) {
    dialect.discardableAttribute(name, (verifier, value) => {
      if (value.kind !== 'integer-attr') reject(verifier, name, 'attribute must be integer constant');
    });
  }
  dialect.signatureAttribute(GRID_CONSTANT, verifyGridConstants);
}

const isExtent = (value: Attribute): boolean =>
  value.kind === 'dense-array' && value.element === I32 && value.values.length >= 1 && value.values.length <= 3;

function verifyKernelMark(verifier: Verifier): void {
  if (verifier.op.name === 'llvm.func') return;
  verifier.failPlain("'nvvm.kernel' attribute attached to unexpected op", {
    code: 'invalid-attribute',
    hint: 'It belongs on an llvm.func.',
  });
}

function verifyBlocksAreClusters(verifier: Verifier): void {
  if (hasFlag(verifier.op, 'nvvm.reqntid') && hasFlag(verifier.op, 'nvvm.cluster_dim')) return;
  reject(verifier, 'nvvm.blocksareclusters', "attribute must be used along with 'nvvm.reqntid' and 'nvvm.cluster_dim'");
}

/** Looks at whole dictionaries, since the rule involves an argument's other attributes. Results are not checked. */
function verifyGridConstants(verifier: Verifier): void {
  const { op } = verifier;
  for (const argument of elementsOf(op.attribute('arg_attrs')) ?? []) {
    const entries = argument.kind === 'dictionary' ? argument.entries : [];
    const mark = findAttribute(entries, GRID_CONSTANT);
    if (!mark) continue;
    if (!hasFlag(op, 'nvvm.kernel'))
      reject(verifier, GRID_CONSTANT, 'attribute must be present only on kernel arguments');
    if (mark.kind !== 'unit') reject(verifier, GRID_CONSTANT, 'must be a unit attribute');
    if (!findAttribute(entries, 'llvm.byval')) {
      reject(verifier, GRID_CONSTANT, "attribute requires the argument to also have attribute 'llvm.byval'");
    }
  }
}

function reject(verifier: Verifier, name: string, problem: string, hint?: string): never {
  return verifier.failPlain(`'"${name}"' ${problem}`, { code: 'invalid-attribute', hint });
}
