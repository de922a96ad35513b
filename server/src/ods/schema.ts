/**
 * What the op tables say about a dialect: MLIR's operation definitions (ODS) as plain data.
 *
 * Names are MLIR's own, with the dialect and without a sigil: `gpu.launch`, `gpu.async.token`, `gpu.dim`. Flags that
 * are false are left out. Specs are immutable, and equal constraints of one dialect are one object, so whatever is
 * compiled from them can be cached by identity.
 */

import type { AttributeKind, AttributePredicate, OpPredicate, TypePredicate } from './predicates';

export type * from './predicates';

/** One dialect in one release. Look-ups take full names. */
export interface DialectSpec extends DialectHeader {
  /** It comes from the user, and not with the program. */
  readonly isImported?: true;
  readonly opNames: readonly string[];
  readonly typeNames: readonly string[];
  readonly attributeNames: readonly string[];
  readonly enumNames: readonly string[];
  op(name: string): OpSpec | undefined;
  /** Types that exist only in C++, such as `!gpu.async.token` and `!gpu.mma_matrix`, have no definition. */
  type(name: string): TypeSpec | undefined;
  attribute(name: string): AttributeSpec | undefined;
  /** By `EnumSpec.name`, such as `gpu.Dimension`. */
  enum(name: string): EnumSpec | undefined;
}

export interface DialectHeader {
  readonly name: string;
  /** The dialect's type parser is the generated one, so the table lists all of its types. */
  readonly defaultTypeParser?: true;
  /** The dialect's attribute parser is the generated one, so the table lists all of its attributes. */
  readonly defaultAttributeParser?: true;
  /** Inherent attributes are stored as properties, so the generic form writes them in `<{...}>`. */
  readonly usesProperties?: true;
  /** Ops that the table does not list may exist. */
  readonly allowsUnknownOps?: true;
  /** Projects add ops to it, each with a custom form of its own. */
  readonly isOpen?: true;
  /** The attributes that the dialect declares for any op, by full name: `gpu.known_block_size`. */
  readonly discardableAttributes: readonly { readonly name: string; readonly predicate: AttributePredicate }[];
}

/** Present only in tables imported with `keepDocumentation`, never in the built-in ones. */
export interface Documented {
  readonly summary?: string;
  readonly description?: string;
  /** Where the definition is, with the file as TableGen names it and a line counted from 1. */
  readonly source?: { readonly file: string; readonly line: number };
}

export interface OpSpec extends Documented {
  readonly name: string;
  readonly operands: readonly ValueSpec[];
  readonly results: readonly ValueSpec[];
  /** Inherent attributes and properties, in ODS order. Segment sizes are implied by the `AttrSized...` traits. */
  readonly attributes: readonly OpAttributeSpec[];
  readonly regions: readonly RegionSpec[];
  readonly successors: readonly SuccessorSpec[];
  /**
   * Traits and interfaces in ODS order, by C++ class name without namespace or parameters: `IsTerminator`,
   * `IsIsolatedFromAbove`, `SymbolTable`, `AttrSizedOperandSegments`, `SameVariadicOperandSize`, `HasParent`,
   * `SymbolOpInterface`. Trait lists and base interfaces are flattened. `InferTypeOpInterface` is here only when C++
   * infers the result types, not when they follow from buildable types and `predicateTraits`.
   */
  readonly traits: readonly string[];
  /** The parameters of `HasParent` and `ParentOneOf`. Left out when one of them could not be resolved. */
  readonly parents?: readonly string[];
  /** The parameter of `SingleBlockImplicitTerminator`. */
  readonly implicitTerminator?: string;
  /** In ODS order. Each fails with "failed to verify that <summary>". */
  readonly predicateTraits: readonly Constraint<OpPredicate>[];
  /** The declarative syntax, on one line. With neither this nor `customParser`, the op has only the generic form. */
  readonly assemblyFormat?: string;
  readonly customParser?: true;
  readonly hasVerifier?: true;
  readonly hasRegionVerifier?: true;
  /** The dialect of op names written without one in the op's regions. */
  readonly defaultDialect?: string;
  /** Every region is a graph region, where dominance does not apply. */
  readonly graphRegions?: true;
}

export interface Constraint<P = Predicate> {
  readonly predicate: P;
  /** Completes "operand #0 must be ..." or "failed to satisfy constraint: ...", with any "variadic of" included. */
  readonly summary: string;
}

export type Predicate = TypePredicate | AttributePredicate | OpPredicate;

export type Arity = 'one' | 'optional' | 'variadic' | 'variadicOfVariadic';

/** A group of operands or results. */
export interface ValueSpec {
  /** Empty when ODS gives none, which is common for a sole result. */
  readonly name: string;
  readonly arity: Arity;
  /** Holds for each value of the group. */
  readonly constraint: Constraint<TypePredicate>;
  /** The C++ class that `type($name)` demands as it parses. A dialect's type may then leave out its name. */
  readonly typeClass?: TypePredicate;
  /** The type that a format need not spell, as MLIR text: `index`, `!gpu.async.token`, `vector<4xf32>`. */
  readonly buildableType?: string;
  /** For `variadicOfVariadic`, the attribute that holds the sizes of the inner groups. */
  readonly segmentAttribute?: string;
  /** What the op does to the memory behind the value. Not given where TableGen does not say, or in older tables. */
  readonly effects?: readonly MemoryEffect[];
}

export type MemoryEffect = 'read' | 'write' | 'allocate' | 'free';

export interface OpAttributeSpec {
  readonly name: string;
  /** May be absent: it is optional, a unit attribute, or has a default. */
  readonly optional?: true;
  readonly hasDefault?: true;
  readonly defaultValue?: DefaultValue;
  /** Holds when the attribute is present. */
  readonly constraint: Constraint<AttributePredicate>;
  /**
   * How `$name` is read in a format:
   * - `attribute`: any attribute of kind `storage`, given `valueType`; or, with a `definition`, that attribute, whose
   *   `#dialect.mnemonic` may be left out.
   * - `enum`: a keyword or string naming a case of `enum`, stored as `storage` (an integer of `valueType`).
   * - `symbolName`: `@name`, stored as a string.
   * - `unit`: nothing as the anchor of an optional group, otherwise `unit`.
   * - `property`: as `property` says.
   */
  readonly syntax: 'attribute' | 'enum' | 'symbolName' | 'unit' | 'property';
  /** The builtin kind that the parser demands. Left out for a dialect attribute, an interface or any attribute. */
  readonly storage?: AttributeKind;
  /** The dialect attribute that the parser demands, such as `gpu.dim`. It may belong to another dialect. */
  readonly definition?: string;
  /** The type of the value as MLIR text (`i32`, `index`, `none`), in which case a format reads no `: type`. */
  readonly valueType?: string;
  /** The enum that the attribute holds, as an integer, through `definition` or as a property. */
  readonly enum?: EnumSpec;
  readonly property?: PropertySpec;
}

/** A default that is a plain literal, or an enum case by its keyword. */
export type DefaultValue = number | boolean | string;

/** A property that is not an attribute. Its generic form is an attribute, which the table does not constrain. */
export interface PropertySpec {
  /** A `unit` property is read like a unit attribute. */
  readonly value: ParameterKind | { readonly kind: 'unit' };
  /** The value is written `keyword<value>`, as in `overflow<nsw>`. */
  readonly keyword?: string;
}

export interface RegionSpec {
  readonly name: string;
  readonly variadic?: true;
  /** Bounds on the number of blocks. */
  readonly blocks?: { readonly min?: number; readonly max?: number };
  /** Completes "region #0 ('name') failed to verify constraint: ...". */
  readonly summary: string;
}

export interface SuccessorSpec {
  readonly name: string;
  readonly variadic?: true;
}

/** A dialect's type or attribute. With neither `assemblyFormat` nor `customParser` it is its mnemonic alone. */
export interface DefinitionSpec extends Documented {
  readonly name: string;
  readonly mnemonic: string;
  /** The C++ class, which parse errors quote: `DimensionAttr`. */
  readonly className: string;
  /** The TableGen record, as in "failed to parse GPU_DimensionAttr parameter 'value'". */
  readonly recordName: string;
  readonly parameters: readonly ParameterSpec[];
  /** The syntax after the mnemonic, on one line. */
  readonly assemblyFormat?: string;
  readonly customParser?: true;
  readonly hasVerifier?: true;
  /** Traits and interfaces, named as in `OpSpec.traits`. C++ may attach more interfaces at run time. */
  readonly traits: readonly string[];
}

export type TypeSpec = DefinitionSpec;

export interface AttributeSpec extends DefinitionSpec {
  /** The attribute only wraps this enum, in its one parameter. */
  readonly enum?: EnumSpec;
}

export interface ParameterSpec {
  readonly name: string;
  readonly value: ParameterKind;
  /** Completes "failed to parse ... parameter 'name' which is to be a `...`". */
  readonly typeName: string;
  /** It is optional or has a default. */
  readonly optional?: true;
  readonly defaultValue?: DefaultValue;
  /** The attribute's own type, written after it as `: type` and not in its format. */
  readonly selfType?: true;
}

export type ParameterKind =
  /** `width` is left out for an integer of any size. */
  | { readonly kind: 'integer'; readonly width?: number; readonly signed?: true }
  /** An `affineMap` is written bare, as `(d0) -> (d0)`. */
  | { readonly kind: 'bool' | 'float' | 'string' | 'affineMap' }
  /** With a `definition`, the `!dialect.mnemonic` or `#dialect.mnemonic` in front may be left out. */
  | { readonly kind: 'type'; readonly predicate: TypePredicate; readonly definition?: string }
  | { readonly kind: 'attribute'; readonly predicate: AttributePredicate; readonly definition?: string }
  /**
   * A keyword or string; for a bit enum, several with its separator between. With `listsCases` a wrong one draws
   * "expected <qualifiedName> to be one of: a, b", and otherwise "expected one of [a, b] for <summary>, got: c".
   */
  | { readonly kind: 'enum'; readonly enum: EnumSpec; readonly listsCases?: true }
  /** Elements separated by commas, with no brackets. */
  | { readonly kind: 'array'; readonly element: ParameterKind }
  /** Only C++ knows how to read it. */
  | { readonly kind: 'custom' };

export interface EnumSpec {
  /** The dialect and the C++ name: `gpu.Dimension`. */
  readonly name: string;
  /** As error messages quote it: `::mlir::gpu::Dimension`. */
  readonly qualifiedName: string;
  readonly summary: string;
  readonly cases: readonly { readonly keyword: string; readonly value: number }[];
  /** Present for a bit enum, whose cases combine. */
  readonly separator?: ',' | '|';
}
