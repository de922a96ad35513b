/** Reads a memref's layout as one stride per dimension and an offset. */
import type { AffineExpression, AffineMap } from './affine';
import { affineBinary, affineConstant, affineDimension, constantOf } from './affine-expressions';
import { notUnderstood } from './problem';
import { DYNAMIC, type MemRefType } from './types';

/** Each number may be `DYNAMIC`. */
export interface Strides {
  readonly strides: readonly number[];
  readonly offset: number;
}

/** Undefined for an unranked memref or a layout that is not strided. An opaque layout is `notUnderstood`. */
export function stridesAndOffset({ shape, layout }: MemRefType): Strides | undefined {
  if (!shape) return undefined;
  if (!layout) return { strides: rowMajorStrides(shape), offset: 0 };
  if (layout.kind === 'strided') return layout;
  return layout.kind === 'affine-map' && layout.exact ? stridesOfMap(layout) : notUnderstood();
}

function rowMajorStrides(shape: readonly number[]): number[] {
  const strides = new Array<number>(shape.length);
  let stride = 1;
  for (let index = shape.length - 1; index >= 0; index--) {
    strides[index] = stride;
    // MLIR treats a size of zero as it does a dynamic one.
    stride = stride === DYNAMIC || shape[index] <= 0 ? DYNAMIC : stride * shape[index];
  }
  return strides;
}

function stridesOfMap(map: AffineMap): Strides | undefined {
  if (map.results.length !== 1) return undefined;
  const terms = new Map<AffineExpression, number>();
  collectTerms(map.results[0], 1, terms);
  let offset = 0;
  for (const [term, coefficient] of terms) {
    if (coefficient === 0) continue;
    if (term.kind === 'binary') return undefined;
    if (term.kind !== 'dimension') offset += coefficient * (constantOf(term) ?? Number.NaN);
  }
  const orDynamic = (value: number): number => (Number.isNaN(value) ? DYNAMIC : value);
  const stride = (position: number): number => orDynamic(terms.get(affineDimension(position)) ?? 0);
  return { strides: Array.from({ length: map.dimensions }, (_, index) => stride(index)), offset: orDynamic(offset) };
}

/** Adds `expression * factor` to a sum of terms. A coefficient that depends on a symbol is NaN. */
function collectTerms(expression: AffineExpression, factor: number, terms: Map<AffineExpression, number>): void {
  if (expression.kind === 'binary') {
    const { operator, left, right } = expression;
    const constant = constantOf(right);
    if (operator === '*') {
      collectTerms(left, factor * (constant ?? Number.NaN), terms);
      return;
    }
    if (operator === '+') {
      collectTerms(left, factor, terms);
      collectTerms(right, factor, terms);
      return;
    }
    if (operator === 'mod' && constant) {
      // Write `x mod c` as `x - (x floordiv c) * c`, so that the quotient can cancel an equal term elsewhere in the
      // sum.
      collectTerms(left, factor, terms);
      addTerm(affineBinary('floordiv', left, affineConstant(constant)), -factor * constant, terms);
      return;
    }
  }
  addTerm(expression, factor, terms);
}

function addTerm(term: AffineExpression, coefficient: number, terms: Map<AffineExpression, number>): void {
  terms.set(term, (terms.get(term) ?? 0) + coefficient);
}
