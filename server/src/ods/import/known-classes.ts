/** The C++ classes that ODS refers to without a definition that gives their MLIR name. */

import type { AttributeKind, AttributePredicate, TypeKind, TypePredicate } from '../schema';

const FLOAT_KEYWORDS: Readonly<Record<string, string>> = { BFloat16: 'bf16', FloatTF32: 'tf32' };

const DIALECT_TYPES: Readonly<Record<string, string>> = {
  'gpu::AsyncTokenType': 'gpu.async.token',
  'gpu::MMAMatrixType': 'gpu.mma_matrix',
  'gpu::SparseDnTensorHandleType': 'gpu.sparse.dntensor_handle',
  'gpu::SparseSpMatHandleType': 'gpu.sparse.spmat_handle',
  'gpu::SparseSpGEMMOpHandleType': 'gpu.sparse.spgemmop_handle',
  'nvgpu::DeviceAsyncTokenType': 'nvgpu.device.async.token',
  'LLVM::LLVMArrayType': 'llvm.array',
  'LLVM::LLVMFunctionType': 'llvm.func',
  'LLVM::LLVMLabelType': 'llvm.label',
  'LLVM::LLVMMetadataType': 'llvm.metadata',
  'LLVM::LLVMPointerType': 'llvm.ptr',
  'LLVM::LLVMStructType': 'llvm.struct',
  'LLVM::LLVMTokenType': 'llvm.token',
  'LLVM::LLVMVoidType': 'llvm.void',
  'spirv::ArrayType': 'spirv.array',
  'spirv::CooperativeMatrixType': 'spirv.coopmatrix',
  'spirv::ImageType': 'spirv.image',
  'spirv::JointMatrixINTELType': 'spirv.jointmatrix',
  'spirv::MatrixType': 'spirv.matrix',
  'spirv::PointerType': 'spirv.ptr',
  'spirv::RuntimeArrayType': 'spirv.rtarray',
  'spirv::SampledImageType': 'spirv.sampled_image',
  'spirv::StructType': 'spirv.struct',
  'spirv::TensorArmType': 'spirv.arm.tensor',
};

const BUILTIN_ATTRIBUTES: Readonly<Record<string, AttributeKind>> = {
  UnitAttr: 'unit',
  BoolAttr: 'bool',
  IntegerAttr: 'integer',
  FloatAttr: 'float',
  StringAttr: 'string',
  TypeAttr: 'type',
  ArrayAttr: 'array',
  DictionaryAttr: 'dictionary',
  SymbolRefAttr: 'symbolRef',
  FlatSymbolRefAttr: 'flatSymbolRef',
  AffineMapAttr: 'affineMap',
  IntegerSetAttr: 'integerSet',
  StridedLayoutAttr: 'stridedLayout',
  LocationAttr: 'location',
  TypedAttr: 'typed',
  ElementsAttr: 'elements',
  DenseElementsAttr: 'denseElements',
  DenseIntElementsAttr: 'denseIntElements',
  DenseFPElementsAttr: 'denseFloatElements',
  DenseArrayAttr: 'denseArray',
  DenseBoolArrayAttr: 'denseBoolArray',
  DenseI8ArrayAttr: 'denseI8Array',
  DenseI16ArrayAttr: 'denseI16Array',
  DenseI32ArrayAttr: 'denseI32Array',
  DenseI64ArrayAttr: 'denseI64Array',
  DenseF32ArrayAttr: 'denseF32Array',
  DenseF64ArrayAttr: 'denseF64Array',
};

export function knownTypeClasses(): [string, TypePredicate][] {
  const builtin = (name: TypeKind): TypePredicate => ({ kind: 'builtinType', name });
  const scalable: TypePredicate = { kind: 'scalable' };
  return [
    ['Type', { kind: 'any' }],
    ['IntegerType', { kind: 'integer' }],
    ['fir::BaseBoxType', { kind: 'or', of: ['fir.box', 'fir.class'].map((name) => ({ kind: 'dialectType', name })) }],
    ['FloatType', { kind: 'float' }],
    ['IndexType', builtin('index')],
    ['NoneType', builtin('none')],
    ['ComplexType', builtin('complex')],
    ['TupleType', builtin('tuple')],
    ['FunctionType', builtin('function')],
    ['VectorType', builtin('vector')],
    ['ScalableVectorType', { kind: 'and', of: [builtin('vector'), scalable] }],
    ['FixedVectorType', { kind: 'and', of: [builtin('vector'), { kind: 'not', predicate: scalable }] }],
    ['MemRefType', builtin('memref')],
    ['UnrankedMemRefType', builtin('unrankedMemref')],
    ['BaseMemRefType', { kind: 'or', of: [builtin('memref'), builtin('unrankedMemref')] }],
    ['RankedTensorType', builtin('tensor')],
    ['UnrankedTensorType', builtin('unrankedTensor')],
    ['TensorType', { kind: 'or', of: [builtin('tensor'), builtin('unrankedTensor')] }],
    ['ShapedType', { kind: 'interface', name: 'ShapedType' }],
    ['quant::QuantizedType', { kind: 'ofDialect', name: 'quant' }],
    ['pdl::PDLType', { kind: 'ofDialect', name: 'pdl' }],
    ...Object.entries(DIALECT_TYPES).map(([className, name]): [string, TypePredicate] => [
      className,
      { kind: 'dialectType', name },
    ]),
  ];
}

export function knownAttributeClasses(): [string, AttributePredicate][] {
  return [
    ['Attribute', { kind: 'any' }],
    ...Object.entries(BUILTIN_ATTRIBUTES).map(([className, name]): [string, AttributePredicate] => [
      className,
      { kind: 'builtinAttribute', name },
    ]),
  ];
}

/** The keyword of a float type, from its name in `Float8E5M2Type`, `isF32()` or `getBF16Type()`. */
export function floatKeyword(name: string): string | undefined {
  if (/^(?:BF|TF|F)\d+$/.test(name)) return name.toLowerCase();
  const format = /^Float(\d\w*)$/.exec(name);
  if (format) return `f${format[1]}`;
  return Object.hasOwn(FLOAT_KEYWORDS, name) ? FLOAT_KEYWORDS[name] : undefined;
}
