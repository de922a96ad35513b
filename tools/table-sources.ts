/** The TableGen files of each built-in dialect, under a release's `include`. Those that a release lacks are skipped. */

export type Sources = Readonly<Record<string, readonly string[]>>;

const upstream = (sources: Readonly<Record<string, string>>): Sources =>
  Object.fromEntries(
    Object.entries(sources).map(([name, files]) => [name, files.split(/\s+/).map((file) => `mlir/Dialect/${file}.td`)]),
  );

/** These have a table in every release that has the dialect. They name each other's classes, so they are imported together. */
export const CORE_SOURCES: Sources = {
  builtin: ['mlir/IR/BuiltinOps.td'],
  ...upstream({
    acc: 'OpenACC/OpenACCOps',
    affine: 'Affine/IR/AffineOps',
    amdgpu: 'AMDGPU/IR/AMDGPU AMDGPU/AMDGPU',
    arith: 'Arith/IR/ArithOps Arithmetic/IR/ArithmeticOps',
    async: 'Async/IR/AsyncOps',
    cf: 'ControlFlow/IR/ControlFlowOps',
    dlti: 'DLTI/DLTIAttrs',
    func: 'Func/IR/FuncOps',
    gpu: 'GPU/IR/GPUOps GPU/GPUOps',
    index: 'Index/IR/IndexOps',
    llvm: 'LLVMIR/LLVMOps LLVMIR/LLVMIntrinsicOps LLVMIR/LLVMTypes',
    math: 'Math/IR/MathOps',
    memref: 'MemRef/IR/MemRefOps',
    nvgpu: 'NVGPU/IR/NVGPUOps NVGPU/IR/NVGPU',
    nvvm: 'LLVMIR/NVVMOps',
    rocdl: 'LLVMIR/ROCDLOps',
    scf: 'SCF/IR/SCFOps SCF/SCFOps',
    std: 'StandardOps/IR/Ops',
    tensor: 'Tensor/IR/TensorOps',
    ub: 'UB/IR/UBOps',
    vector: 'Vector/IR/VectorOps Vector/VectorOps',
  }),
};

/** Before this release, the dialects below are opaque. */
export const FIRST_OUTER_RELEASE = 19;

/** The rest of upstream, and flang. Each is imported alone. */
export const OUTER_SOURCES: Sources = {
  cuf: ['flang/Optimizer/Dialect/CUF/CUFOps.td'],
  fir: ['flang/Optimizer/Dialect/FIROps.td'],
  fircg: ['flang/Optimizer/Dialect/FIRCG/CGOps.td'],
  hlfir: ['flang/Optimizer/HLFIR/HLFIROps.td', 'flang/Optimizer/Dialect/FIROps.td'],
  mif: ['flang/Optimizer/Dialect/MIF/MIFOps.td'],
  ...upstream({
    amx: 'AMX/AMX',
    arm_neon: 'ArmNeon/ArmNeon',
    arm_sme: 'ArmSME/IR/ArmSMEOps ArmSME/IR/ArmSMEIntrinsicOps',
    arm_sve: 'ArmSVE/IR/ArmSVE',
    bufferization: 'Bufferization/IR/BufferizationOps',
    complex: 'Complex/IR/ComplexOps Complex/IR/ComplexAttributes',
    emitc: 'EmitC/IR/EmitC',
    irdl: 'IRDL/IR/IRDLOps',
    linalg: 'Linalg/IR/LinalgOps Linalg/IR/LinalgStructuredOps Linalg/IR/LinalgRelayoutOps',
    mesh: 'Mesh/IR/MeshOps',
    ml_program: 'MLProgram/IR/MLProgramOps',
    mpi: 'MPI/IR/MPIOps',
    omp: 'OpenMP/OpenMPOps',
    pdl: 'PDL/IR/PDLOps',
    pdl_interp: 'PDLInterp/IR/PDLInterpOps',
    polynomial: 'Polynomial/IR/Polynomial',
    ptr: 'Ptr/IR/PtrOps',
    quant: 'Quant/IR/QuantOps Quant/QuantOps',
    shape: 'Shape/IR/ShapeOps',
    shard: 'Shard/IR/ShardOps',
    smt: 'SMT/IR/SMT',
    sparse_tensor: 'SparseTensor/IR/SparseTensorOps',
    spirv: 'SPIRV/IR/SPIRVOps SPIRV/IR/SPIRVAttributes',
    tosa: 'Tosa/IR/TosaOps',
    transform: `Transform/IR/TransformOps Transform/IR/TransformTypes Transform/DebugExtension/DebugExtensionOps
      Transform/IRDLExtension/IRDLExtensionOps Transform/LoopExtension/LoopExtensionOps
      Transform/PDLExtension/PDLExtensionOps Transform/SMTExtension/SMTExtensionOps Transform/TuneExtension/TuneExtensionOps
      Affine/TransformOps/AffineTransformOps ArmNeon/TransformOps/ArmNeonVectorTransformOps
      ArmSVE/TransformOps/ArmSVEVectorTransformOps Bufferization/TransformOps/BufferizationTransformOps
      DLTI/TransformOps/DLTITransformOps Func/TransformOps/FuncTransformOps GPU/TransformOps/GPUTransformOps
      Linalg/TransformOps/LinalgMatchOps Linalg/TransformOps/LinalgTransformOps MemRef/TransformOps/MemRefTransformOps
      NVGPU/TransformOps/NVGPUTransformOps SCF/TransformOps/SCFTransformOps SparseTensor/TransformOps/SparseTensorTransformOps
      Tensor/TransformOps/TensorTransformOps Vector/TransformOps/VectorTransformOps
      X86Vector/TransformOps/X86VectorTransformOps XeGPU/TransformOps/XeGPUTransformOps`,
    wasmssa: 'WasmSSA/IR/WasmSSAOps',
    x86vector: 'X86Vector/X86Vector',
    xegpu: 'XeGPU/IR/XeGPUOps',
    xevm: 'LLVMIR/XeVMOps',
  }),
};
