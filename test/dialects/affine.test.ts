import { checkBody } from '../support/body';

describe('affine syntax', () => {
  it('reads loops, conditions and accesses', () => {
    checkBody(
      '%m: memref<64x64xf32>, %n: index, %zero: f32',
      `
      %sum = affine.for %i = 0 to min affine_map<()[s] -> (s, 64)>()[%n] step 2 iter_args(%partial = %zero) -> f32 {
        %x = affine.load %m[%i + 1, %i floordiv 2 + symbol(%n)] : memref<64x64xf32>
        affine.if affine_set<(d) : (d - 8 >= 0)>(%i) {
          %v = affine.vector_load %m[%i, 0] : memref<64x64xf32>, vector<4xf32>
          affine.vector_store %v, %m[0, %i] : memref<64x64xf32>, vector<4xf32>
        } else {
          affine.prefetch %m[%i, 0], read, locality<3>, data : memref<64x64xf32>
        }
        %next = arith.addf %partial, %x : f32
        affine.yield %next : f32
      }
      affine.store %sum, %m[0, 0] : memref<64x64xf32>
      affine.store %n, %m[0, 0] : memref<64x64xf32> // error: 'f32' vs 'index'`,
    );
  });

  it('reads parallel loops', () => {
    checkBody(
      '%n: index, %x: f32',
      `
      %total = affine.parallel (%i, %j) = (0, max(%n, 2)) to (symbol(%n), min(%n + 4, 32)) step (1, 4) reduce ("addf") -> f32 {
        %k = arith.addi %i, %j : index
        affine.yield %x : f32
      }
      affine.parallel (%i) = (0) to (8) step (%n) {} // error: steps must be constant integers
      affine.parallel (%i) = (0) to (8) reduce ("sum") -> f32 {} // error: invalid reduction value: "sum"`,
    );
  });

  it('matches inputs with maps and sets', () => {
    checkBody(
      '%n: index',
      `
      %a = affine.apply affine_map<(d)[s] -> (d * 4 + s)>(%n)[%n]
      %b = affine.min affine_map<(d) -> (d, 16)>(%a)
      %q, %r = affine.delinearize_index %b into (%n, 8) : index, index
      %c = affine.linearize_index disjoint [%q, %r] by (%n, 8) : index
      affine.apply affine_map<(d)[s] -> (d + s)>(%n) // error: dimension or symbol index mismatch
      affine.if affine_set<(d) : (d >= 0)>() {} // error: dim operand count and integer set dim count must match
      affine.for %i = 0 to affine_map<()[s] -> (s)>() {} // error: symbol operand count and affine map symbol count must match
      affine.for %i = affine_map<() -> (0, 1)>() to 4 {} // error: requires 'max' prefix
      affine.for %i = 0 to 4 step -1 {} // error: expected step to be representable as a positive signed integer`,
    );
  });

  it('reads DMA transfers', () => {
    checkBody(
      '%m: memref<8xi32>, %n: index',
      `
      affine.dma_start %m[%n + 1], %m[0], %m[%n], %n : memref<8xi32>, memref<8xi32>, memref<8xi32>
      affine.dma_wait %m[%n], %n : memref<8xi32>`,
    );
  });
});
