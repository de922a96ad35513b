// mlir-opt accepts this file. It has three mistakes that show only on the GPU.
module attributes {gpu.container_module} {
  gpu.module @kernels [#rocdl.target<chip = "gfx1100">] {
    gpu.func @row_sums(%matrix: memref<512x32xf32>, %sums: memref<512xf32>, %columns: index)
        workgroup(%partial : memref<128xf32, #gpu.address_space<workgroup>>) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %zero = arith.constant 0.0 : f32
      %thread = gpu.thread_id x
      %block = gpu.block_id x
      %size = gpu.block_dim x
      %first = arith.muli %block, %size : index
      %row = arith.addi %first, %thread : index
      %sum = scf.for %column = %c0 to %columns step %c1 iter_args(%so_far = %zero) -> (f32) {
        %element = memref.load %matrix[%row, %column] : memref<512x32xf32>
        %more = arith.addf %so_far, %element : f32
        scf.yield %more : f32
      }
      memref.store %sum, %partial[%thread] : memref<128xf32, #gpu.address_space<workgroup>>
      %leads = arith.cmpi eq, %thread, %c0 : index
      scf.if %leads {
        gpu.barrier
      }
      %total = gpu.all_reduce add %sum {} : (f32) -> f32
      memref.store %total, %sums[%row] : memref<512xf32>
      gpu.return
    }

    gpu.func @tile(%input: memref<?xf16>, %output: memref<?xf32>, %at: i32) kernel {
      %zeros = arith.constant dense<0.0> : vector<4xf32>
      %a = amdgpu.raw_buffer_load {boundsCheck = true} %input[%at] : memref<?xf16>, i32 -> vector<4xf16>
      %product = amdgpu.mfma 16x16x16 %a * %a + %zeros blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
      %corner = vector.extract %product[0] : f32 from vector<4xf32>
      amdgpu.raw_buffer_store {boundsCheck = true} %corner -> %output[%at] : f32 -> memref<?xf32>, i32
      gpu.return
    }
  }

  func.func @main(%host: memref<512x32xf32>, %sums: memref<512xf32>, %columns: index) {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c128 = arith.constant 128 : index
    %start = gpu.wait async
    %matrix, %allocated = gpu.alloc async [%start] () : memref<512x32xf32>
    %copied = gpu.memcpy async [%allocated] %matrix, %host : memref<512x32xf32>, memref<512x32xf32>
    %summed = gpu.launch_func async [%copied] @kernels::@row_sums blocks in (%c4, %c1, %c1) threads in (%c128, %c1, %c1)
        args(%matrix : memref<512x32xf32>, %sums : memref<512xf32>, %columns : index)
    %freed = gpu.dealloc async [%copied] %matrix : memref<512x32xf32>
    gpu.wait [%summed, %freed]
    return
  }
}
