/**
 * The vocabulary of constraints. A predicate has three outcomes: true, false and unknown. Only false is an error, so
 * `not` of unknown is unknown, `and` is false if any part is, and `or` is true if any part is.
 * `unknown` stands for C++ that the importer could not translate, and `any` is always true.
 */

/** Inclusive. A bound that is left out does not apply. */
export interface Range {
  readonly min?: number;
  readonly max?: number;
}

/** `memref` and `tensor` are the ranked ones. */
export type TypeKind =
  | 'index'
  | 'none'
  | 'complex'
  | 'tuple'
  | 'function'
  | 'vector'
  | 'memref'
  | 'unrankedMemref'
  | 'tensor'
  | 'unrankedTensor';

export type TypePredicate =
  | { readonly kind: 'and' | 'or'; readonly of: readonly TypePredicate[] }
  | { readonly kind: 'not'; readonly predicate: TypePredicate }
  | { readonly kind: 'any' | 'unknown' }
  | { readonly kind: 'integer'; readonly width?: number; readonly signedness?: 'signless' | 'signed' | 'unsigned' }
  /** `name` is the type's keyword, such as `f32` or `f8E4M3FN`. Without it, any float. */
  | { readonly kind: 'float'; readonly name?: string }
  | { readonly kind: 'builtinType'; readonly name: TypeKind }
  /** With any parameters: `gpu.async.token`, `gpu.mma_matrix`, `llvm.ptr`. */
  | { readonly kind: 'dialectType'; readonly name: string }
  /**
   * An interface or trait, named as in `OpSpec.traits`: `ShapedType`, `ValueSemantics` (vectors and tensors),
   * `PointerLikeType`, `MappableType`, `PointerElementTypeInterface`.
   */
  | { readonly kind: 'interface'; readonly name: string }
  /** On the element type of a shaped or complex type, or of a dialect's container such as `!gpu.mma_matrix`. */
  | { readonly kind: 'element'; readonly predicate: TypePredicate }
  /** The type is shaped and ranked, with a rank in the range. */
  | ({ readonly kind: 'rank' } & Range)
  /** The product of the dimensions. */
  | ({ readonly kind: 'elementCount' } & Range)
  | { readonly kind: 'shape'; readonly dimensions: readonly number[] }
  /** `scalable`: a vector with a scalable dimension. `strided`: a memref whose layout has strides and an offset. */
  | { readonly kind: 'staticShape' | 'scalable' | 'strided' }
  /** Any type of the dialect. */
  | { readonly kind: 'ofDialect'; readonly name: string }
  /** A tensor whose encoding is this dialect attribute. */
  | { readonly kind: 'encoding'; readonly name: string }
  /** The dimension at `index` has one of the sizes. A negative index counts from the end; without one, any dimension. */
  | { readonly kind: 'size'; readonly index?: number; readonly sizes: readonly number[] }
  /** These dimensions of a vector are scalable. */
  | { readonly kind: 'scalableAt'; readonly which: 'all' | 'last' | 'anyButLast' }
  /** One of the llvm dialect's classes of types. `compatibleOuter` does not look inside containers. */
  | { readonly kind: 'llvm'; readonly class: 'compatible' | 'compatibleOuter' | 'float' | 'vector' | 'loadable' }
  /** Of an `!llvm.ptr`. */
  | { readonly kind: 'addressSpace'; readonly value: number }
  /** On one member of an `!llvm.struct`. */
  | { readonly kind: 'member'; readonly index: number; readonly predicate: TypePredicate };

/**
 * Kinds overlap as MLIR's classes do: a `bool` is an `integer` of type `i1`, a `flatSymbolRef` is a `symbolRef`, and
 * `typed` is whatever has a type (integers, floats, strings, elements and some dialect attributes).
 */
export type AttributeKind =
  | 'unit'
  | 'bool'
  | 'integer'
  | 'float'
  | 'string'
  | 'type'
  | 'array'
  | 'dictionary'
  | 'symbolRef'
  | 'flatSymbolRef'
  | 'affineMap'
  | 'integerSet'
  | 'stridedLayout'
  | 'location'
  | 'typed'
  | 'elements'
  | 'denseElements'
  | 'denseIntElements'
  | 'denseFloatElements'
  | 'denseArray'
  | 'denseBoolArray'
  | 'denseI8Array'
  | 'denseI16Array'
  | 'denseI32Array'
  | 'denseI64Array'
  | 'denseF32Array'
  | 'denseF64Array';

export type AttributePredicate =
  | { readonly kind: 'and' | 'or'; readonly of: readonly AttributePredicate[] }
  | { readonly kind: 'not'; readonly predicate: AttributePredicate }
  | { readonly kind: 'any' | 'unknown' }
  | { readonly kind: 'builtinAttribute'; readonly name: AttributeKind }
  | { readonly kind: 'dialectAttribute'; readonly name: string }
  /** An interface or trait, named as in `OpSpec.traits`: `TargetAttrInterface`, `DeviceMappingAttrInterface`. */
  | { readonly kind: 'interface'; readonly name: string }
  /** `typeOf` is on the type of a typed attribute, and `typeValue` on the type that a type attribute holds. */
  | { readonly kind: 'typeOf' | 'typeValue'; readonly predicate: TypePredicate }
  /** On an integer's value, read as signed. */
  | ({ readonly kind: 'value' } & Range)
  /** The value of an integer or string is one of these. */
  | { readonly kind: 'oneOf'; readonly values: readonly (number | string)[] }
  /** An integer has no bit set outside `mask`. */
  | { readonly kind: 'bits'; readonly mask: number }
  | { readonly kind: 'powerOfTwo' }
  /** The length of an array or dense array. */
  | ({ readonly kind: 'count' } & Range)
  /** On every element of an array or dense array. */
  | { readonly kind: 'each'; readonly predicate: AttributePredicate };

/**
 * The name of an operand group, a result group or (for its type) an attribute; or a position among all of the op's
 * operands or results.
 */
export type ValueReference = string | { readonly operand: number } | { readonly result: number };

/** What a type-matching trait makes of the first type before it compares. */
export type TypeTransform =
  | 'same'
  /** Of a shaped type, or of a dialect's container such as `!gpu.mma_matrix` and `!async.value`. */
  | 'elementType'
  /** `i1`, or the same vector or tensor with `i1` elements. */
  | 'i1SameShape'
  /** The list of a function type's inputs or results, to match a variadic group. */
  | 'functionInputs'
  | 'functionResults'
  /** A list with the element type once for each element, to match a variadic group. */
  | 'elements'
  /** The vector with its last dimension doubled (`vector<T>` gives `vector<2xT>`) or halved. */
  | 'doubleLastDimension'
  | 'halveLastDimension'
  /** The vector without its first dimension: as it is, or with `i1` elements. */
  | 'row'
  | 'i1Row'
  /** The vector with its one dimension twice. */
  | 'square'
  /** The tensor with a memref's shape and elements. */
  | 'tensorOfMemRef'
  /** `!llvm.struct<(T, i1)>`. */
  | 'structWithI1'
  | 'unknown';

export type OpPredicate =
  | { readonly kind: 'and' | 'or'; readonly of: readonly OpPredicate[] }
  | { readonly kind: 'not'; readonly predicate: OpPredicate }
  | { readonly kind: 'any' | 'unknown' }
  /**
   * The types of `to` are the transformed type of `from`. It holds when either is an absent optional value. At the top
   * of a predicate trait, it also gives a format the type of `to`.
   */
  | { readonly kind: 'typesMatch'; readonly from: string; readonly to: string; readonly transform: TypeTransform }
  /**
   * The values agree in one aspect. The `elementType` of a scalar is itself, and the `tensorShape` of anything but a
   * tensor is empty. At the top of a predicate trait, `type` also lets a format take each type from any other.
   */
  | {
      readonly kind: 'allMatch';
      readonly aspect: 'type' | 'elementType' | 'shape' | 'tensorShape' | 'rank' | 'elementCount';
      readonly values: readonly ValueReference[];
    }
  /** The value exists. */
  | { readonly kind: 'present'; readonly value: ValueReference }
  | { readonly kind: 'typeIs'; readonly value: ValueReference; readonly predicate: TypePredicate };
