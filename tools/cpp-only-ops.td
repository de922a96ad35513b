// Ops that LLVM defines in C++ alone. Without an entry in the tables they would be reported as unknown.

include "mlir/Dialect/Affine/IR/AffineOps.td"

// The flags are declared, not set, because LLVM 13 and 14 lack them.
class AffineDmaOp<string mnemonic> : Op<Affine_Dialect, mnemonic> {
  let arguments = (ins Variadic<AnyType>:$operands);
  bit hasCustomAssemblyFormat = 1;
  bit hasVerifier = 1;
}

def AffineDmaStartOp : AffineDmaOp<"dma_start">;
def AffineDmaWaitOp : AffineDmaOp<"dma_wait">;

#ifdef LLVM_13
include "mlir/Dialect/MemRef/IR/MemRefBase.td"

def MemRefDmaStartOp : Op<MemRef_Dialect, "dma_start"> {
  let arguments = (ins Variadic<AnyType>:$operands);
  bit hasCustomAssemblyFormat = 1;
  bit hasVerifier = 1;
}

def MemRefDmaWaitOp : Op<MemRef_Dialect, "dma_wait"> {
  let arguments = (ins AnyMemRef:$tagMemRef, Variadic<Index>:$tagIndices, Index:$numElements);
  let assemblyFormat = "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)";
  bit hasVerifier = 1;
}
#endif
