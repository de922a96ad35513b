import { leaves, migrates } from '../support/migrate';

const inFunction = (parameters, body) => `func.func @f(${parameters}) {\n  ${body}\n  return\n}\n`;
const BUFFER = '%m: memref<4xf32>';

describe('migrating gpu and amdgpu', () => {
  it('turns strings into enums, and splits max by type', () => {
    const text = `%x = "gpu.thread_id"() {dimension = "y"} : () -> index
%v = "some.value"() : () -> f32
%r = "gpu.all_reduce"(%v) ({}) {op = "max"} : (f32) -> f32\n`;
    migrates(13, text, ['gpu.thread_id y', '#gpu<all_reduce_op maxnumf>']);
  });

  it('keeps the sign that the old lowering gave to min and max', () => {
    const body = '%a = gpu.all_reduce min %v {} : (i32) -> i32\n  %b = gpu.subgroup_reduce max %v : (i32) -> i32';
    const text = inFunction('%v: i32', body);
    migrates(17, text, ['all_reduce minui', 'subgroup_reduce maxsi']);
    const forSpirv = text.replace(') {', ') attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {');
    migrates(17, forSpirv, ['all_reduce minsi', 'subgroup_reduce maxsi']);
  });

  it('writes the shape of a matrix product, unless the chip decides it', () => {
    const wmma = (a, c) => inFunction(`%a: ${a}, %c: ${c}`, `%r = amdgpu.wmma %a * %a + %c : ${a}, ${a}, ${c}`);
    migrates(21, wmma('vector<16xf16>', 'vector<8xf32>'), 'amdgpu.wmma 16x16x16 %a');
    leaves(21, wmma('vector<16xi4>', 'vector<8xi32>'), /the chip decides/);
  });

  it('indexes a barrier that became a group', () => {
    const type = '!nvgpu.mbarrier.barrier<memorySpace = #gpu.address_space<workgroup>>';
    const text = inFunction(`%b: ${type}, %n: index`, `nvgpu.mbarrier.try_wait.parity %b, %n, %n : ${type}`);
    migrates(17, text, '%b[%first_barrier], %n_parity, %n : !nvgpu.mbarrier.group<');
  });

  it('casts a fat buffer back to the layout that its users spell', () => {
    const fat = 'memref<4xf32, strided<[1]>, #amdgpu.address_space<fat_raw_buffer>>';
    const source = 'memref<4xf32, strided<[1], offset: ?>>';
    const text = inFunction(`%m: ${source}`, `%b = amdgpu.fat_raw_buffer_cast %m resetOffset : ${source} to ${fat}`);
    migrates(21, text, '%b = memref.cast %b_buffer');
  });

  it('drops the types that a tensor store now implies', () => {
    const store = 'nvvm.cp.async.bulk.tensor.global.shared.cta %d, %s, box[%x] : !llvm.ptr, !llvm.ptr<3>';
    migrates(21, inFunction('%d: !llvm.ptr, %s: !llvm.ptr<3>, %x: i32', `${store}, i32`), `${store}\n`);
  });

  it('widens the size of a fat buffer', () => {
    const cast =
      '%b = amdgpu.fat_raw_buffer_cast %m validBytes(%n) : memref<4xf32> to memref<4xf32, #amdgpu.address_space<fat_raw_buffer>>';
    migrates(21, inFunction(`${BUFFER}, %n: i32`, cast), ['arith.extui %n : i32 to i64', 'validBytes(%n_i64)']);
  });
});

describe('migrating acc', () => {
  it('makes ops of data clauses', () => {
    migrates(16, inFunction(BUFFER, 'acc.data copy(%m : memref<4xf32>) {\n    acc.terminator\n  }'), [
      '%m_device = acc.copyin varPtr(%m : memref<4xf32>)',
      'acc.data dataOperands(%m_device : memref<4xf32>) {',
      '}\n  acc.copyout accPtr(%m_device : memref<4xf32>) to varPtr(%m : memref<4xf32>)',
    ]);
  });

  it('gives a private memref a recipe, and its uses the copy', () => {
    const body =
      'acc.parallel private(%m : memref<4xf32>) {\n    "some.use"(%m) : (memref<4xf32>) -> ()\n    acc.yield\n  }';
    migrates(16, inFunction(BUFFER, body), ['acc.private.recipe', 'private(%m_private :', '"some.use"(%m_private)']);
  });

  it('adds device types, and the mode that the construct implies', () => {
    const loop = 'acc.loop gang(num=%n : i32) {\n      acc.yield\n    }';
    migrates(17, inFunction('%n: i32', `acc.kernels wait(%n : i32) {\n    ${loop}\n    acc.terminator\n  }`), [
      'wait({%n : i32})',
      'gang({num=%n : i32})',
      'auto_ = [#acc.device_type<none>]',
    ]);
  });

  it('keeps what a typed pointer points to, and does not guess for an opaque one', () => {
    const copyin = (type) => inFunction(`%p: ${type}`, `%d = acc.copyin varPtr(%p : ${type}) -> ${type}`);
    migrates(17, copyin('!llvm.ptr<f64>'), 'varPtr(%p : !llvm.ptr) varType(f64) -> !llvm.ptr\n');
    leaves(19, copyin('!llvm.ptr'), /what the pointer points to/);
  });

  it('leaves a device type that is a value', () => {
    leaves(17, inFunction('%n: i32', 'acc.init device_type(%n : i32)'), /device type/);
  });
});
