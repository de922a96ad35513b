/** Affine expressions, maps and sets. */
import type { Interned } from './interner';

export type AffineOperator = '+' | '*' | 'mod' | 'floordiv' | 'ceildiv';

/** Worked out when an expression is made, so that simplifying never walks it. */
export interface AffineFacts {
  /** Whether it has no dimension in it. */
  readonly isSymbolic: boolean;
  /** The largest number known to divide it. */
  readonly divisor: number;
  /** The depth of its tree. */
  readonly height: number;
}

export type AffineExpression = Interned &
  AffineFacts &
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
