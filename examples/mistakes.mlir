// Two mistakes for `mlir-gpu-lsp check` to find. add-pairs.mlir is the same program without them.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    // Adds each element to that of the neighbouring lane.
    gpu.func @add_pairs(%data: memref<64xf32>, %scale: f32) kernel {
      %lane = gpu.thread_id x
      %own = memref.load %data[%lane] : memref<64xf32>
      // A quad has the lanes 0 to 3.
      %other = amdgpu.dpp %own %own quad_perm([1 : i32, 0 : i32, 3 : i32, 4 : i32]) : f32
      %sum = arith.addf %own, %other : f32
      %scaled = arith.mulf %sum, %scale : f32
      memref.store %scaled, %data[%lane] : memref<64xf32>
      gpu.return
    }
  }

  func.func @main(%data: memref<64xf32>) {
    %c1 = arith.constant 1 : index
    %c64 = arith.constant 64 : index
    // The kernel takes an f32.
    %half = arith.constant 0.5 : f64
    gpu.launch_func @kernels::@add_pairs blocks in (%c1, %c1, %c1) threads in (%c64, %c1, %c1)
        args(%data : memref<64xf32>, %half : f64)
    return
  }
}
