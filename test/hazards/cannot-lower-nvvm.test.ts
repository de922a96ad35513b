import { checkHazards } from '../support/hazards';

const kernel = (parameters, body, passes = '--convert-gpu-to-nvvm') =>
  checkHazards(`// RUN: mlir-opt %s ${passes}
gpu.module @kernels {
  gpu.func @kernel(%i: index, %n: i32, ${parameters}) kernel {
    ${body}
    gpu.return
  }
}`);

const matrix = (shape, role) => `!gpu.mma_matrix<${shape}, "${role}Op">`;

describe('what the NVVM lowerings refuse', () => {
  it('reports an op with no pattern, unless it is dead code', () => {
    kernel(
      '%out: memref<index>',
      `%used = gpu.num_subgroups : index // cannot-lower: rounding up
       memref.store %used, %out[] : memref<index>
       %unused = gpu.num_subgroups : index
       %twice = arith.addi %unused, %unused : index`,
    );
  });

  it('shuffles and reduces 32 or 64 bits', () => {
    for (const [type, mark] of [
      ['f16', "// cannot-lower: of type 'f16'"],
      ['f32', ''],
      ['i64', ''],
    ]) {
      kernel(
        `%x: ${type}, %out: memref<${type}>`,
        `%moved, %valid = gpu.shuffle xor %x, %n, %n : ${type} ${mark}
         %sum = gpu.all_reduce add %moved uniform {} : (${type}) -> ${type} ${mark}`,
      );
    }
  });

  it('wants a reduction over the block to be uniform', () => {
    kernel('%x: f32', '%sum = gpu.all_reduce add %x {} : (f32) -> f32 // cannot-lower: uniform');
  });

  it('reduces over a subgroup only as redux does', () => {
    kernel('%x: i32', '%sum = gpu.subgroup_reduce add %x uniform : (i32) -> i32 // cannot-lower: without its');
    kernel(
      '%x: f32',
      `%a = gpu.subgroup_reduce add %n uniform : (i32) -> i32
       %b = gpu.subgroup_reduce mul %n uniform : (i32) -> i32 // cannot-lower: of kind 'mul'
       %c = gpu.subgroup_reduce add %x uniform : (f32) -> f32 // cannot-lower: of type 'f32'
       %d = gpu.subgroup_reduce add %n uniform cluster(size = 4) : (i32) -> i32 // cannot-lower: clusters`,
      '--convert-gpu-to-nvvm=has-redux=1',
    );
  });

  it('knows the shapes of WMMA', () => {
    for (const [shape, mark] of [
      ['8x32xf32', ''],
      ['8x8xf32', '// cannot-lower: 8x8xf32'],
    ]) {
      kernel(
        '%x: f32, %out: memref<32x32xf32>',
        `%tile = gpu.subgroup_mma_constant_matrix %x : ${matrix(shape, 'C')}
         gpu.subgroup_mma_store_matrix %tile, %out[%i, %i] {leadDimension = 32 : index} : ${matrix(shape, 'C')}, memref<32x32xf32> ${mark}`,
      );
    }
  });

  it('knows the element types of mma.sync', () => {
    for (const [type, mark] of [
      ['f16', ''],
      ['bf16', '// cannot-lower: from bf16 to f32'],
    ]) {
      kernel(
        `%a: vector<4x2x${type}>, %b: vector<2x2x${type}>, %c: vector<2x2xf32>, %out: memref<vector<2x2xf32>>`,
        `%d = nvgpu.mma.sync (%a, %b, %c) {mmaShape = [16, 8, 16]} : (vector<4x2x${type}>, vector<2x2x${type}>, vector<2x2xf32>) -> vector<2x2xf32> ${mark}
         memref.store %d, %out[] : memref<vector<2x2xf32>>`,
        '--convert-nvgpu-to-nvvm',
      );
    }
  });

  it('reports an op that is left, unless an earlier pass lowers it', () => {
    const body = (mark) => `%power = math.ipowi %n, %n : i32 ${mark}\nmemref.store %power, %out[] : memref<i32>`;
    kernel('%out: memref<i32>', body('// cannot-lower: convert-math-to-funcs'), '--gpu-lower-to-nvvm-pipeline');
    kernel('%out: memref<i32>', body(''), '--convert-math-to-funcs --gpu-lower-to-nvvm-pipeline');
  });

  it('reports a transfer and a loop that no pass lowers', () => {
    kernel(
      '%row: vector<4xf32>, %out: memref<8x8xf32>',
      'vector.transfer_write %row, %out[%i, %i] : vector<4xf32>, memref<8x8xf32> // cannot-lower: vector.store',
      '--gpu-lower-to-nvvm-pipeline',
    );
    const loop = (mark) => `scf.for %j = %n to %m step %m : i32 { ${mark}\nmemref.store %j, %out[] : memref<i32>\n}`;
    const passes = '--convert-gpu-to-nvvm --nvvm-attach-target --gpu-module-to-binary';
    kernel('%m: i32, %out: memref<i32>', loop('// cannot-lower: convert-scf-to-cf'), passes);
    kernel('%m: i32, %out: memref<i32>', loop(''), `--convert-scf-to-cf ${passes}`);
  });

  it('reports math that becomes an intrinsic before it can become a call', () => {
    const body = (mark) => `%y = math.exp %x : f32 ${mark}\nmemref.store %y, %out[] : memref<f32>`;
    const values = '%x: f32, %out: memref<f32>';
    kernel(values, body('// cannot-lower: libdevice'), '--convert-math-to-llvm --convert-gpu-to-nvvm');
    kernel(values, body(''), '--convert-gpu-to-nvvm --convert-math-to-llvm');
  });

  it('reports arguments and attributions that have no LLVM type', () => {
    checkHazards(`// RUN: mlir-opt %s --convert-gpu-to-nvvm=use-bare-ptr-memref-call-conv=1
gpu.module @kernels {
  gpu.func @fixed(%a: memref<4xf32>) workgroup(%b: memref<4xf32, 3>) private(%c: memref<4xf32>) kernel { gpu.return }
  gpu.func @sized(%a: memref<?xf32>) kernel { gpu.return } // cannot-lower: bare pointer
  gpu.func @named(%a: memref<4xf32, "fast">) kernel { gpu.return } // cannot-lower: memory space
  gpu.func @scratch() private(%c: memref<4xf32, 5>) kernel { gpu.return } // cannot-lower: private attribution
}`);
  });
});
