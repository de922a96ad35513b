// Ops that LLVM defines in C++ alone. Without an entry in the tables they would be reported as unknown.

include "mlir/Dialect/Affine/IR/AffineOps.td"

class AffineDmaOp<string mnemonic> : Op<Affine_Dialect, mnemonic> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def AffineDmaStartOp : AffineDmaOp<"dma_start">;
def AffineDmaWaitOp : AffineDmaOp<"dma_wait">;
