import assert from 'node:assert/strict';
import { LLVM_MAIN } from '../../server/src/dialects/llvm-main';
import { additionsTo } from '../../server/src/dialects/llvm-main/new-ops';
import { rulesFor } from '../../server/src/dialects/registry';
import { offeredRules } from '../../server/src/features/completion/offered-rules';
import { opSnippet } from '../../server/src/features/completion/op-snippet';
import { analyse, check } from '../support/check';

describe('the new ops of LLVM main', () => {
  it('are read, and mistakes in and beside them are found', () => {
    check(
      `func.func @f(%p: i1, %n: i32, %k: i64, %i: index, %m: memref<4xf32>, %h: vector<2xf16>, %x: f32) {
        %0 = gpu.ballot %p : i64
        %1 = gpu.initialize_named_barrier %n : i32 -> !gpu.named_barrier
        gpu.barrier named(%1 : !gpu.named_barrier)
        %2 = amdgpu.dot %h * %h + %x clamp : vector<2xf16>, vector<2xf16>, f32
        %3 = amdgpu.permlane_var %x, %n cross(true) : f32
        amdgpu.global_prefetch %m[%k] HT DEV speculative : memref<4xf32>
        %4 = acc.par_width %i par_dim(#acc.par_dim<thread_y>)
        %5 = acc.privatize [#acc<par_dims[block_x, thread_y]>] : () -> !acc.private_type<memref<f32>>
        %9 = acc.privatize par_dims(#acc<par_dims[block_z]>) : () -> !acc.private_type<memref<f32>>
        acc.reduction_combine %m into %m <maxnumf> : memref<4xf32>
        acc.compute_region launch(%w = %4) ins(%a = %m) : (memref<4xf32>) {
          %6 = memref.load %a[%w] : memref<4xf32>
          %7 = memref.load %a[%w, %w] : memref<4xf32> // error: indices
          acc.yield
        } {origin = "acc.serial"}
        %8 = gpu.ballot %n : i32 // error: 'i1'
        return
      }`,
      'auto',
    );
  });

  it('each have a snippet', () => {
    const names = ['gpu', 'acc', 'amdgpu'].flatMap((dialect) => Object.keys(additionsTo(dialect).ops));
    const rules = rulesFor(LLVM_MAIN);
    assert.deepEqual(
      names.filter((name) => !rules.op(name).parse || !opSnippet(rules, name)),
      [],
    );
  });

  it('are offered unless a release is pinned', () => {
    const offers = (release) => offeredRules(analyse('', release), 'gpu').dialect('gpu').opNames.includes('gpu.ballot');
    assert.deepEqual([offers('auto'), offers(22)], [true, false]);
  });
});
