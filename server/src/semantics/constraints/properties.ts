/** The `<{...}>` of a generic op, which must convert to what the op stores before anything else is checked. */
import { type Attribute, dictionaryAttribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { printAttribute } from '../../ir/print';
import { I32 } from '../../ir/types';
import type { OpSpec } from '../../ods/schema';
import type { Verify } from '../verifier';
import { fitsStorage } from './attributes';

export function compileProperties(spec: OpSpec): Verify {
  const attributes = spec.attributes.toSorted((a, b) => (a.name < b.name ? -1 : 1));

  const findMisfit = (op: Operation): string | undefined => {
    if (op.attributes.length === 0) return undefined;
    for (const attribute of attributes) {
      const value = propertyOf(op, attribute.name);
      if (value === undefined || attribute.syntax === 'property' || fitsStorage(attribute, value)) continue;
      return `Invalid attribute \`${attribute.name}\` in property conversion: ${printAttribute(value)}`;
    }
    return (
      describeSegments(propertyOf(op, op.definition?.operandSegmentsAttribute), spec.operands.length) ??
      describeSegments(propertyOf(op, op.definition?.resultSegmentsAttribute), spec.results.length)
    );
  };

  return (verifier) => {
    const { op } = verifier;
    const misfit = op.form === 'generic' && findMisfit(op);
    if (!misfit) return;
    const properties = dictionaryAttribute(op.attributes.filter(({ isProperty }) => isProperty));
    verifier.failPlain(`invalid properties ${printAttribute(properties)} for op ${op.name}: ${misfit}`, {
      code: 'invalid-attribute',
    });
  };
}

function propertyOf(op: Operation, name: string | undefined): Attribute | undefined {
  for (const entry of op.attributes) if (entry.isProperty && entry.name === name) return entry.value;
  return undefined;
}

function describeSegments(sizes: Attribute | undefined, groupCount: number): string | undefined {
  if (sizes === undefined) return undefined;
  if (sizes.kind !== 'dense-array' || sizes.element !== I32) return 'expected DenseI32ArrayAttr for key `value`';
  const { length } = sizes.values;
  return length === groupCount ? undefined : `size mismatch in attribute conversion: ${length} vs ${groupCount}`;
}
