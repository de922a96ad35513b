/** The compilation target, and the attribute that marks a kernel. */
import { elementsOf } from '../../ir/attribute-queries';
import type { Attribute, DialectAttribute } from '../../ir/attributes';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';

const ABI_VERSIONS = ['400', '500', '600'];

export function registerAttributes(dialect: DialectBuilder): void {
  dialect.attribute('rocdl.target', { verify: verifyTarget });
  dialect.discardableAttribute('rocdl.kernel', verifyKernelMark);
}

function verifyTarget(target: DialectAttribute): string | undefined {
  const { O: level, triple, chip, abi, link } = target.parameters;
  if (Number(level) < 0 || Number(level) > 3) return 'The optimization level must be a number between 0 and 3.';
  if (triple === '') return 'The target triple cannot be empty.';
  if (chip === '') return 'The target chip cannot be empty.';
  if (typeof abi === 'string' && !ABI_VERSIONS.includes(abi)) {
    return "Invalid ABI version, it must be `400`, `500` or '600'.";
  }
  return elementsOf(link as Attribute | undefined)?.some((file) => file.kind !== 'string' && file.exact)
    ? 'All the elements in the `link` array must be strings.'
    : undefined;
}

function verifyKernelMark(verifier: Verifier): void {
  if (verifier.op.name === 'llvm.func') return;
  verifier.failPlain(`'"rocdl.kernel"' attribute attached to unexpected op`, {
    code: 'invalid-attribute',
    hint: 'It belongs on an llvm.func.',
  });
}
