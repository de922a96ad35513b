// mlir-opt accepts this file. The kernel transposes a tile, and reads it before the other threads have filled it.
gpu.module @kernels [#nvvm.target<chip = "sm_80">] {
  gpu.func @transpose(%source: memref<32x32xf32>, %result: memref<32x32xf32>)
      workgroup(%tile : memref<32x33xf32, #gpu.address_space<workgroup>>)
      kernel attributes {known_block_size = array<i32: 32, 32, 1>, known_grid_size = array<i32: 1, 1, 1>} {
    %column = gpu.thread_id x
    %row = gpu.thread_id y
    %element = memref.load %source[%row, %column] : memref<32x32xf32>
    memref.store %element, %tile[%row, %column] : memref<32x33xf32, #gpu.address_space<workgroup>>
    %mirrored = memref.load %tile[%column, %row] : memref<32x33xf32, #gpu.address_space<workgroup>>
    memref.store %mirrored, %result[%row, %column] : memref<32x32xf32>
    gpu.return
  }
}
