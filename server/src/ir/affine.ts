/** Affine expressions, maps and sets. */
import type { Interned } from './interner';

export type AffineOperator = '+' | '*' | 'mod' | 'floordiv' | 'ceildiv';

export type AffineExpression = Interned &
  (
    | { readonly kind: 'dimension' | 'symbol'; readonly position: number }
    | { readonly kind: 'constant'; readonly value: number }
    | {
        readonly kind: 'binary';
        readonly operator: AffineOperator;
        readonly left: AffineExpression;
        readonly right: AffineExpression;
      }
  );

export interface AffineMap extends Interned {
  readonly kind: 'affine-map';
  readonly dimensions: number;
  readonly symbols: number;
  readonly results: readonly AffineExpression[];
  readonly isIdentity: boolean;
}

export interface IntegerSet extends Interned {
  readonly kind: 'integer-set';
  readonly dimensions: number;
  readonly symbols: number;
  /** Each says `expression == 0` or `expression >= 0`. */
  readonly constraints: readonly { readonly expression: AffineExpression; readonly isEquality: boolean }[];
}
