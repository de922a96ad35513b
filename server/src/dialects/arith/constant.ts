/** `arith.constant`. */
import { typeOfAttribute } from '../../ir/attribute-queries';
import type { Attribute, ElementsAttribute } from '../../ir/attributes';
import { quoteType } from '../../ir/print';
import { differ } from '../../ir/type-queries';
import { F32, type Type } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';

/** A dialect's attribute may implement the interface of elements attributes. */
const VALUE_KINDS: ReadonlySet<Attribute['kind']> = new Set([
  'integer-attr',
  'float-attr',
  'elements',
  'dialect-attr',
  'opaque-attr',
]);

export function registerConstant(dialect: DialectBuilder): void {
  dialect.op('arith.constant', { verify: verifyConstant });
  dialect.releases(19).op('arith.constant', {
    verify(verifier) {
      verifyConstant(verifier);
      verifyScalableSplat(verifier);
    },
  });
}

function verifyConstant(verifier: Verifier): void {
  const { type } = verifier.op.results[0];
  const value = verifier.op.attribute('value');
  const valueType = typeOfAttribute(value);
  if (valueType && differ(valueType, type)) {
    verifier.fail(`value type ${quoteType(valueType)} must match return type: ${quoteType(type)}`);
  }
  if (type.kind === 'integer' && type.signedness !== 'signless') {
    verifier.fail('integer return type must be signless', {
      code: 'type-constraint',
      hint: `Write 'i${type.width}': in arith the ops carry the sign, not the types.`,
    });
  }
  if (value && !VALUE_KINDS.has(value.kind)) {
    verifier.fail('value must be an integer, float, or elements attribute', { code: 'invalid-attribute' });
  }
}

function verifyScalableSplat(verifier: Verifier): void {
  const { type } = verifier.op.results[0];
  if (type.kind !== 'vector' || !type.scalable.includes(true)) return;
  const value = verifier.op.attribute('value');
  if (value?.kind !== 'elements' || mayBeSplat(value, type.element)) return;
  verifier.fail("intializing scalable vectors with elements attribute is not supported unless it's a vector splat", {
    code: 'invalid-attribute',
    hint: 'The length is known only at run time, so give one value for all elements, as in dense<0>.',
  });
}

/** A list of equal elements is stored as a splat, and different literals may round to one narrow float. */
function mayBeSplat({ storage, values = [] }: ElementsAttribute, element: Type): boolean {
  if (storage !== 'dense') return false;
  if (element.kind === 'float' && element.width < 32) return true;
  return new Set(element === F32 ? values.map(Math.fround) : values).size <= 1;
}
