/** Makes and compares strided layouts. */

import type { AffineExpression, AffineMap } from '../../ir/affine';
import { affineAdd, affineBinary, affineConstant, affineDimension, affineSymbol } from '../../ir/affine-expressions';
import { affineMap } from '../../ir/affine-maps';
import { stridedLayoutAttribute } from '../../ir/attributes';
import { printSize } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { type Strides, stridesAndOffset } from '../../ir/strides';
import { shapesAreCompatible } from '../../ir/type-queries';
import { DYNAMIC, type MemRefType, memRefType } from '../../ir/types';
import { dynamicCount, printSizes, type Ranked, type Shape } from '../common/shaped';
import { hasIdentityLayout } from './type-queries';

/** Another view of `source`'s buffer; with the identity layout where none is given. */
export function viewType(source: MemRefType, shape: Shape, layout?: Strides): Ranked<MemRefType> {
  const attribute = layout && stridedLayoutAttribute(layout.strides, layout.offset);
  return memRefType(shape, source.element, attribute, source.memorySpace) as Ranked<MemRefType>;
}

/** One spelling for all the types with the same strides, but for the few that MLIR leaves as written. */
export function canonicalForm(type: Ranked<MemRefType>): MemRefType {
  const layout = stridesAndOffset(type);
  if (!layout || hasIdentityLayout(type)) return type;
  const plain = viewType(type, type.shape);
  if (layout.offset === 0 && String(layout.strides) === String(stridesAndOffset(plain)?.strides)) return plain;
  return type.shape.length === 0 ? type : memRefType(type.shape, type.element, linearMap(layout), type.memorySpace);
}

/** Whether two types of one shape have different constants for their offset, or for a stride that matters. */
export function stridesContradict(a: Ranked<MemRefType>, b: MemRefType): boolean {
  const [first, second] = [a, b].map((type) => {
    const { offset, strides } = stridesAndOffset(type) ?? notUnderstood();
    return [offset, ...strides.filter((_, dimension) => a.shape[dimension] !== 1)];
  });
  return !shapesAreCompatible(first, second);
}

export const describeLayout = ({ strides, offset }: Strides): string =>
  `strides ${printSizes(strides)} and offset ${printSize(offset)}`;

/** A strided layout as an affine map, with its terms in the order that MLIR's simplifier leaves them in. */
export function linearMap({ strides, offset }: Strides): AffineMap {
  let symbols = 0;
  const term = (value: number): AffineExpression =>
    value === DYNAMIC ? affineSymbol(symbols++) : affineConstant(value);
  const start = term(offset);
  const terms = strides.map((stride, index) => affineBinary('*', affineDimension(index), term(stride)));
  terms.splice(offset === DYNAMIC && dynamicCount(strides) > 0 ? 1 : terms.length, 0, start);
  const sum = terms.reduce(affineAdd);
  return affineMap(strides.length, symbols, [sum]);
}
