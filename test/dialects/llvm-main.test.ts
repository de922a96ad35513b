import assert from 'node:assert/strict';
import { LLVM_MAIN } from '../../server/src/dialects/llvm-main';
import { builtinTables, rulesFor } from '../../server/src/dialects/registry';
import { check, diagnose } from '../support/check';

const inFunction = (body) => `
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %is: vector<4xindex>, %m: memref<64xf32>, %lds: memref<64xf32, 3>) {
  ${body}
  return
}`;

const FENCE = 'gpu.barrier memfence [#gpu.address_space<workgroup>]';
const FORMS = [
  FENCE,
  'gpu.barrier memfence [] scope <subgroup>',
  '%0 = "my.source"() : () -> memref<4xf32, #gpu.address_space<constant>>',
  `gpu.launch blocks(%a, %b, %c) in (%d = %i, %e = %i, %f = %i) threads(%g, %h, %j) in (%k = %i, %l = %i, %o = %i) cooperative {
     gpu.terminator
   }`,
  '%0 = gpu.subgroup_mma_load_matrix %lds[%i] leadDimension 8 transpose : memref<64xf32, 3> -> !gpu.mma_matrix<8x8xf32, "COp">',
  'amdgpu.gather_to_lds async %m[%i], %lds[%i] : f32, memref<64xf32>, memref<64xf32, 3>',
  '%0 = amdgpu.raw_buffer_atomic_fmax %x -> %m[%n] : f32 -> memref<64xf32>, i32',
  'amdgpu.sched_barrier allow = salu|ds_read',
  'rocdl.sched.group.barrier vmem_read, 1, 0',
  '%0 = rocdl.mfma.f32.16x16x4f32 %x, %x, %v, 0, 0, none : (f32, f32, vector<4xf32>) -> vector<4xf32>',
  'acc.kernel_environment wait_devnum(%n : i32) wait(%n : i32) {\n %0 = arith.constant 0 : i32\n }',
  '%0 = memref.alloca() alignment = 32 : memref<2xf32>',
  '%0 = memref.load %m[%i] alignment(4) nontemporal(true) : memref<64xf32>',
  '%0 = vector.extract_strided_slice %v offsets = [1], sizes = [2], strides = [1] : vector<4xf32> to vector<2xf32>',
  '%0:2 = affine.delinearize_index %is into (2, 3) : vector<4xindex>, vector<4xindex>',
  '%0 = affine.linearize_index [%is, %is] by (2, 3) : vector<4xindex>',
  '%0 = affine.parallel (%p) = (0) to (4) reduce ("maxnumf") -> (f32) {\n affine.yield %x : f32\n }',
  '%0 = vector.step : vector<4xi16>',
  '%r = llvm.mlir.zero : !llvm.ptr<8>\n rocdl.raw.ptr.buffer.store %x, %r, %n, %n, 2 : f32',
  '%0 = gpu.subgroup_reduce add %x : (f32) -> f32\n gpu.barrier memfence []',
  '%0 = arith.extui %n nneg : i32 to i64',
  '%0 = arith.mulf %x, %x upward : f32',
];

const errorsOf = (body, release) => diagnose(inFunction(body), release).filter(({ severity }) => severity === 'error');

describe('LLVM main', () => {
  for (const form of FORMS) {
    it(`reads ${form.split('\n')[0]}`, () => {
      assert.deepEqual(diagnose(inFunction(form), 'auto'), []);
      assert.notDeepEqual(errorsOf(form, 22), []);
    });
  }

  it('compiles the format of every op', () => {
    const { dialectNames, table } = builtinTables(LLVM_MAIN);
    const unread = (release, name) => rulesFor(release).op(name)?.parse === undefined;
    const names = dialectNames.flatMap((dialect) => table(dialect)?.opNames ?? []);
    assert.deepEqual(
      names.filter((name) => unread(LLVM_MAIN, name) && !unread(22, name)),
      [],
    );
  });

  it('still verifies a changed op', () => {
    check(
      inFunction(`amdgpu.gather_to_lds async %m[%i], %m[%i] : f32, memref<64xf32>, memref<64xf32> // error: must be Workgroup
        %0 = memref.alloca() alignment = 3 : memref<2xf32> // error: attribute 'alignment' failed
        gpu.barrier memfence [1] // error: array of GPU address spaces
        %old = amdgpu.raw_buffer_atomic_fadd %x -> %m[%n] : f32 -> memref<64xf32>, i32
        %1 = arith.addi %old, %old : i32 // error: expects different type`),
      'auto',
    );
  });

  it('takes released forms beside new ones', () => {
    check(
      inFunction(`${FENCE}\n %0 = memref.alloca() {alignment = 8} : memref<2xf32>\n rocdl.sched.barrier 0`),
      'auto',
    );
  });

  it('drops a loosened rule only in a file that shows itself newer', () => {
    const permutation = '%0 = amdgpu.dpp %v %v row_mirror : vector<4xf32>';
    assert.equal(errorsOf(permutation, 'auto').length, 1);
    assert.deepEqual(errorsOf(`${FENCE}\n${permutation}`, 'auto'), []);
  });

  it('lets a new op hold a terminator of its dialect', () => {
    check(inFunction('acc.compute_region {\n acc.yield\n }'), 'auto');
  });

  it('tells a new op from a slip', () => {
    assert.deepEqual(errorsOf('%0 = amdgpu.dot %v * %v + %x : vector<4xf32>, vector<4xf32>, f32', 'auto'), []);
    assert.equal(errorsOf('gpu.barier', 'auto').length, 1);
  });
});
