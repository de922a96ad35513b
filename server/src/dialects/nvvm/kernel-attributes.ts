/** The attributes that mark a function as a kernel, bound its launch and describe its arguments. */
import { elementsOf, findAttribute } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import { I32 } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { hasFlag } from '../common/operands';

const GRID_CONSTANT = 'nvvm.grid_constant';
const THREAD_EXTENTS = ['nvvm.maxntid', 'nvvm.reqntid'];
const DENSE_EXTENT = 'array<i32: x, y, z>';

export function registerKernelAttributes(dialect: DialectBuilder): void {
  dialect.discardableAttribute('nvvm.kernel', verifyKernelMark);
  dialect.releases(22).discardableAttribute('nvvm.blocksareclusters', verifyBlocksAreClusters);
  registerExtents(dialect.releases(16, 17), THREAD_EXTENTS, isListedExtent, '[x, y, z]');
  registerExtents(dialect.releases(19), THREAD_EXTENTS, isExtent, DENSE_EXTENT);
  registerExtents(dialect.releases(20), ['nvvm.cluster_dim'], isExtent, DENSE_EXTENT);
  registerCounts(dialect.releases(16), ['nvvm.minctasm', 'nvvm.maxnreg']);
  registerCounts(dialect.releases(20), ['nvvm.cluster_max_blocks']);
  dialect.releases(19).signatureAttribute(GRID_CONSTANT, verifyGridConstants);
}

function registerExtents(dialect: DialectBuilder, names: string[], accepts: typeof isExtent, form: string): void {
  for (const name of names) {
    dialect.discardableAttribute(name, (verifier, value) => {
      if (!accepts(value))
        reject(verifier, name, 'attribute must be integer array with maximum 3 index', `Write it as ${form}.`);
    });
  }
}

function registerCounts(dialect: DialectBuilder, names: string[]): void {
  for (const name of names) {
    dialect.discardableAttribute(name, (verifier, value) => {
      if (value.kind !== 'integer-attr') reject(verifier, name, 'attribute must be integer constant');
    });
  }
}

function isListedExtent(value: Attribute): boolean {
  const sizes = elementsOf(value) ?? [];
  return sizes.length >= 1 && sizes.length <= 3 && sizes.every(({ kind }) => kind === 'integer-attr');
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
