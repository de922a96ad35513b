/** `llvm.blocktag`, which numbers a block in its function, and `llvm.blockaddress`, which names one. */
import { symbolPathOf } from '../../ir/attribute-queries';
import type { Attribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { notUnderstood } from '../../ir/problem';
import type { Parameters } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { declarationNote } from '../common/function-queries';

export function registerBlockAddresses(dialect: DialectBuilder): void {
  dialect.op('llvm.blocktag', { verify: verifyTag });
  dialect.op('llvm.blockaddress', { verify: verifyAddress });
}

function verifyTag(verifier: Verifier): void {
  const { op } = verifier;
  const tag = op.attribute('tag');
  const owner = verifier.enclosing(({ name }) => name === 'llvm.func');
  const first = owner && firstTagged(verifier, owner, tag);
  if (!first || first === op) return;
  verifier.failPlain(`duplicate block tag '${parametersOf(tag).id}' in the same function: `, {
    notes: [{ at: first, message: 'the tag is first used here' }],
  });
}

function verifyAddress(verifier: Verifier): void {
  const address = parametersOf(verifier.op.attribute('block_addr'));
  const path = symbolPathOf(address.function as Attribute) ?? notUnderstood();
  const tag = address.tag as Attribute;
  const target = verifier.lookUpSymbol(path);
  const isFunction = target?.name === 'llvm.func';
  if (isFunction && firstTagged(verifier, target, tag)) return;
  verifier.fail('expects an existing block label target in the referenced function', {
    code: 'undefined-symbol',
    hint: isFunction
      ? `@${path[0]} has no 'llvm.blocktag <id = ${parametersOf(tag).id}>'.`
      : `@${path[0]} names no 'llvm.func'.`,
    notes: target && [declarationNote(target)],
  });
}

const firstTagged = (verifier: Verifier, owner: Operation, tag: Attribute | undefined): Operation | undefined =>
  verifier.firstOpsBy(owner.regions[0] ?? notUnderstood(), 'llvm.blocktag', 'tag').get(tag);

const parametersOf = (attribute: Attribute | undefined): Parameters =>
  attribute?.kind === 'dialect-attr' ? attribute.parameters : notUnderstood();
