/** The attribute in which a parser records how values divide into groups. */
import { type Attribute, denseArrayAttribute, elementsAttribute } from '../ir/attributes';
import { I32, tensorType, vectorType } from '../ir/types';
import type { Language } from './language';

export function segmentSizesAttribute({ conventions }: Language, sizes: readonly number[]): Attribute {
  if (!conventions.hasElementsSegments) return denseArrayAttribute(I32, sizes);
  // No vector is empty.
  const type = sizes.length > 0 ? vectorType([sizes.length], I32, [false]) : tensorType([0], I32);
  return elementsAttribute('dense', type, `[${sizes.join(', ')}]`, sizes);
}
