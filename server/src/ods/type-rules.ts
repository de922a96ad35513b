/** What the tables' type-matching traits make of a type. Formats infer types with it, and constraints check them. */
import { elementCount, hasStaticShape, isOpaque, isShaped, withElement } from '../ir/type-queries';
import { I1, type Type, tensorType, vectorType } from '../ir/types';
import type { TypeTransform } from './schema';

/** Past this, a list with one type per element is not worth building. */
const MOST_ELEMENTS = 1 << 20;

/** The types that `transform` gives: one, or a list for a variadic group. Undefined where we cannot tell. */
export function transformType(transform: TypeTransform, type: Type): readonly Type[] | undefined {
  if (transform === 'same') return [type];
  if (isOpaque(type)) return undefined;
  switch (transform) {
    case 'elementType': {
      const element = containedType(type);
      return element && [element];
    }
    case 'i1SameShape':
      return [type.kind === 'memref' ? I1 : withElement(type, I1)];
    case 'functionInputs':
      return type.kind === 'function' ? type.inputs : undefined;
    case 'functionResults':
      return type.kind === 'function' ? type.results : undefined;
    case 'elements': {
      if (!isShaped(type) || !type.shape || !hasStaticShape(type)) return undefined;
      const count = elementCount(type.shape);
      return count <= MOST_ELEMENTS ? new Array(count).fill(type.element) : undefined;
    }
    case 'row':
    case 'i1Row':
      if (type.kind !== 'vector' || type.shape.length < 2) return undefined;
      return [vectorType(type.shape.slice(1), transform === 'row' ? type.element : I1, type.scalable.slice(1))];
    case 'square':
      if (type.kind !== 'vector' || type.shape.length !== 1) return undefined;
      return [vectorType([...type.shape, ...type.shape], type.element, [...type.scalable, ...type.scalable])];
    case 'tensorOfMemRef':
      return type.kind === 'memref' ? [tensorType(type.shape, type.element)] : undefined;
    case 'doubleLastDimension':
      return scaleLastDimension(type, 2);
    case 'halveLastDimension':
      return scaleLastDimension(type, 1 / 2);
    default:
      return undefined;
  }
}

/** The element type of a shaped or complex type, or of a dialect's container such as `!async.value`. */
export function containedType(type: Type): Type | undefined {
  if (isShaped(type) || type.kind === 'complex') return type.element;
  if (type.kind !== 'dialect-type') return undefined;
  const { elementType, element, valueType } = type.parameters;
  return (elementType ?? element ?? valueType) as Type | undefined;
}

/** A vector with no dimensions counts as one of one element. */
function scaleLastDimension(type: Type, factor: number): Type[] | undefined {
  if (type.kind !== 'vector') return undefined;
  const last = Math.floor((type.shape.at(-1) ?? 1) * factor);
  return last > 0 ? [vectorType([...type.shape.slice(0, -1), last], type.element, type.scalable)] : undefined;
}
