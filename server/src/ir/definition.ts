import type { Attribute } from './attributes';

export interface ValueGroup {
  readonly name: string;
  readonly arity: 'one' | 'optional' | 'variadic' | 'variadicOfVariadic';
}

/** What the tree needs to know of a registered op. */
export interface OpDefinition {
  readonly name: string;
  readonly dialect: string;
  readonly operands: readonly ValueGroup[];
  readonly results: readonly ValueGroup[];
  /** The attribute that sizes the operand groups, where the op has one. */
  readonly operandSegmentsAttribute: string | undefined;
  readonly resultSegmentsAttribute: string | undefined;
  /** The dialect that an op name without one means in its regions; empty for none. */
  readonly defaultDialect: string;
  readonly isTerminator: boolean;
  readonly isIsolatedFromAbove: boolean;
  readonly isSymbolTable: boolean;
  readonly hasGraphRegions: boolean;
  readonly needsTerminator: boolean;
  /** Whether its own verifier reports a region that ends with the wrong op. */
  readonly checksTerminators: boolean;
  /**
   * Whether MLIR's parser for it looks up operands only after reading its regions, so that the regions' names are out
   * of scope.
   */
  readonly resolvesOperandsLast: boolean;
  /** A trait or interface by its ODS name, such as `FunctionOpInterface`. */
  hasTrait(name: string): boolean;
  /** Whether this release's op has an operand, result or attribute of this name. */
  declares(name: string): boolean;
  /** The keyword of an enum attribute, whether it is stored as an integer, a string or a wrapper. */
  enumKeyword(attributeName: string, value: Attribute): string | undefined;
}
