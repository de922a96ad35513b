/** Judges an attribute against a table's predicate. */
import { typeOfAttribute } from '../ir/attribute-queries';
import { type Attribute, floatAttribute, integerAttribute } from '../ir/attributes';
import { elementTypeOrSelf, isOpaque } from '../ir/type-queries';
import { F32, F64, I1, I8, I16, I32, I64, NONE, type Type } from '../ir/types';
import { evaluateType, isNamed } from './evaluate-type';
import { implementsInterface } from './interfaces';
import type { AttributeKind, AttributePredicate } from './schema';
import { allHold, anyHolds, isInRange, negate, type Verdict } from './three-valued';

export function evaluateAttribute(predicate: AttributePredicate, attribute: Attribute): Verdict {
  switch (predicate.kind) {
    case 'any':
      return true;
    case 'unknown':
      return undefined;
    case 'and':
      return allHold(predicate.of, (part) => evaluateAttribute(part, attribute));
    case 'or':
      return anyHolds(predicate.of, (part) => evaluateAttribute(part, attribute));
    case 'not':
      return negate(evaluateAttribute(predicate.predicate, attribute));
    case 'builtinAttribute':
      return isOfKind(attribute, predicate.name);
    case 'dialectAttribute':
      return isOfDialect(attribute) && isNamed(attribute.name, predicate.name);
    case 'interface':
      return implementsInterface(attribute, predicate.name);
    case 'typeOf': {
      const type = attributeType(attribute);
      return type && evaluateType(predicate.predicate, type);
    }
    case 'typeValue':
      return attribute.kind === 'type-attr' && evaluateType(predicate.predicate, attribute.value);
    case 'count': {
      if (attribute.kind === 'array') return isInRange(attribute.elements.length, predicate);
      return attribute.kind === 'dense-array' ? isInRange(attribute.values.length, predicate) : undefined;
    }
    case 'each': {
      const elements = elementsIn(attribute);
      return elements && allHold(elements, (element) => evaluateAttribute(predicate.predicate, element));
    }
    default:
      if (attribute.kind === 'integer-attr') return evaluateInteger(predicate, attribute.value);
      return attribute.kind === 'string' && predicate.kind === 'oneOf'
        ? predicate.values.includes(attribute.value)
        : undefined;
  }
}

/** As constraints see it: a string with no type has the type `none`. */
export const attributeType = (attribute: Attribute | undefined): Type | undefined =>
  attribute?.kind === 'string' ? (attribute.type ?? NONE) : typeOfAttribute(attribute);

const KINDS: Partial<Record<AttributeKind, Attribute['kind']>> = {
  unit: 'unit',
  integer: 'integer-attr',
  float: 'float-attr',
  string: 'string',
  type: 'type-attr',
  array: 'array',
  dictionary: 'dictionary',
  symbolRef: 'symbol-ref',
  affineMap: 'affine-map',
  integerSet: 'integer-set',
  stridedLayout: 'strided',
  denseArray: 'dense-array',
};

export const DENSE_ARRAY_ELEMENTS: Partial<Record<AttributeKind, Type>> = {
  denseBoolArray: I1,
  denseI8Array: I8,
  denseI16Array: I16,
  denseI32Array: I32,
  denseI64Array: I64,
  denseF32Array: F32,
  denseF64Array: F64,
};

/** Whether the attribute is of one of MLIR's builtin classes. A dialect's may join those that are interfaces. */
export function isOfKind(attribute: Attribute, kind: AttributeKind): Verdict {
  const ifForeign = attribute.kind === 'opaque-attr' ? undefined : false;
  switch (kind) {
    case 'bool':
      return attribute.kind === 'integer-attr' && attribute.type === I1;
    case 'flatSymbolRef':
      return attribute.kind === 'symbol-ref' && attribute.path.length === 1;
    case 'typed':
      return isOfDialect(attribute) ? undefined : 'type' in attribute;
    case 'location':
    case 'elements':
      return attribute.kind === kind || ifForeign;
    case 'denseElements':
    case 'denseIntElements':
    case 'denseFloatElements':
      return attribute.kind === 'elements' && attribute.storage === 'dense' && holdsElements(attribute.type, kind);
    default:
      if (attribute.kind === KINDS[kind]) return true;
      return attribute.kind === 'dense-array' && attribute.element === DENSE_ARRAY_ELEMENTS[kind];
  }
}

const isOfDialect = (attribute: Attribute): attribute is Extract<Attribute, { name: string }> =>
  attribute.kind === 'dialect-attr' || attribute.kind === 'opaque-attr';

function holdsElements(type: Type, kind: AttributeKind): Verdict {
  if (kind === 'denseElements') return true;
  const element = elementTypeOrSelf(type);
  if (isOpaque(element)) return undefined;
  return kind === 'denseFloatElements' ? element.kind === 'float' : ['integer', 'index'].includes(element.kind);
}

function elementsIn(attribute: Attribute): readonly Attribute[] | undefined {
  if (attribute.kind === 'array') return attribute.elements;
  if (attribute.kind !== 'dense-array') return undefined;
  const { element, values } = attribute;
  return values.map((value) => (element.kind === 'float' ? floatAttribute : integerAttribute)(value, element));
}

function evaluateInteger(predicate: AttributePredicate, value: bigint): Verdict {
  switch (predicate.kind) {
    case 'value':
      return isInRange(value, predicate);
    case 'oneOf':
      return predicate.values.includes(Number(value));
    case 'bits':
      // A negative value has been sign-extended past the bits that its type holds.
      return value < 0n && predicate.mask >= 2 ** 31 ? undefined : (value & ~BigInt(predicate.mask)) === 0n;
    case 'powerOfTwo':
      return value > 0n && (value & (value - 1n)) === 0n;
    default:
      return undefined;
  }
}
