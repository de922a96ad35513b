/** The attributes that steer bufferization from a function's arguments and from other dialects' ops. */
import { booleanOf, elementsOf, findAttribute, stringOf } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';

const INVALID = { code: 'invalid-attribute' } as const;
const ACCESSES = ['none', 'read', 'write', 'read-write'];

export function registerAttributes(dialect: DialectBuilder): void {
  onArgument(dialect, 'bufferization.writable', (value, { op }) => {
    if (booleanOf(value) === undefined) return 'is expected to be a boolean attribute';
    return op.regions[0]?.entryBlock ? undefined : 'is invalid on external functions';
  });
  onArgument(dialect, 'bufferization.access', (value, verifier) => {
    const access = stringOf(value);
    if (access === undefined) return 'is expected to be a string attribute';
    if (ACCESSES.includes(access)) return undefined;
    const hint = `Write one of: ${ACCESSES.join(', ')}.`;
    return verifier.failPlain("invalid value for 'bufferization.access'", { ...INVALID, hint });
  });
  onArgument(dialect.releases(19, 20), 'bufferization.buffer_layout', ({ kind }) =>
    kind === 'affine-map' ? undefined : 'is expected to be a affine map attribute',
  );
  onArgument(dialect.releases(21), 'bufferization.buffer_layout', ({ kind }) =>
    ['affine-map', 'strided', 'opaque-attr'].includes(kind) ? undefined : 'is expected to be a memref layout attribute',
  );
  dialect.discardableAttribute('bufferization.manual_deallocation', (verifier, _, name) => {
    // Only for a pure op does the table tell all effects.
    if (!verifier.op.definition?.hasTrait('AlwaysSpeculatableImplTrait')) return;
    verifier.fail(
      `attribute '${name}' can be used only on ops that have an allocation and/or free side effect`,
      INVALID,
    );
  });
  // It was valid up to LLVM 17, and a text from then may have nothing else that shows its release.
  dialect.discardableAttribute('bufferization.escape', () => {});
  dialect.discardableAttribute('bufferization.*', (verifier, _, name) =>
    verifier.failPlain(`attribute '"${name}"' not supported as an op attribute by the bufferization dialect`, INVALID),
  );
}

/** On a result, MLIR lets any value pass. */
function onArgument(
  dialect: DialectBuilder,
  name: string,
  objection: (value: Attribute, verifier: Verifier) => string | undefined,
): void {
  dialect.signatureAttribute(name, (verifier, value) => {
    const isOnResult = elementsOf(verifier.op.attribute('res_attrs'))?.some(
      (each) => each.kind === 'dictionary' && findAttribute(each.entries, name) === value,
    );
    const message = isOnResult ? undefined : objection(value, verifier);
    if (message) verifier.failPlain(`'${name}' ${message}`, INVALID);
  });
}
