import { checkBody } from '../support/body';
import { check } from '../support/check';

describe('memref syntax', () => {
  it('reads globals', () => {
    check(`
      memref.global "private" constant @table : memref<2xi32> = dense<[3, 5]>
      memref.global @scratch : memref<16xf32, 3> = uninitialized {alignment = 16}
      memref.global @outside : memref<4xi8>
      memref.global @open : memref<?xi8> // error: type should be static shaped memref, but got 'memref<?xi8>'
      memref.global @text : memref<4xi8> = "abcd" // error: initial value should be a unit or elements attribute`);
  });

  it('types the operands and results of views', () => {
    checkBody(
      '%m: memref<4x8xf32>, %i: index, %w: i32',
      `
      %row = memref.subview %m[%i, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<8xf32, strided<[1], offset: ?>>
      %t = memref.transpose %m (r, c) -> (c, r) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
      %a, %b = memref.distinct_objects %m, %t : memref<4x8xf32>, memref<8x4xf32, strided<[1, 8]>>
      memref.dealloc %a : memref<4x8xf32>
      memref.dealloc %b : memref<4x8xf32> // error: expects different type
      memref.subview %m[%w, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<8xf32, strided<[1], offset: ?>> // error: expects different type
      memref.subview %m[0, x] [1, 8] [1, 1] : memref<4x8xf32> to memref<8xf32> // error: expected integer value
      memref.transpose %i (r) -> (r) : index to memref<4xf32> // error: expected builtin.memref, but found 'index'`,
    );
  });

  it('reads ops with regions', () => {
    checkBody(
      '%m: memref<4xi32>, %i: index',
      `
      memref.alloca_scope {
        %local = memref.alloca() : memref<2xf32>
      }
      %old = memref.generic_atomic_rmw %m[%i] : memref<4xi32> {
      ^bb0(%current: i32):
        memref.atomic_yield %current : i32
      }
      arith.negf %old : f32 // error: expects different type`,
    );
  });

  it('reads prefetches and DMA transfers', () => {
    const types = 'memref<4xi32>, memref<4xi32>';
    checkBody(
      '%m: memref<4xi32>, %i: index',
      `
      memref.prefetch %m[%i], write, locality<2>, data : memref<4xi32>
      memref.prefetch %m[%i], fetch, locality<2>, data : memref<4xi32> // error: rw specifier has to be 'read' or 'write'
      memref.prefetch %m[%i], read, locality<2>, code : memref<4xi32> // error: cache type has to be 'data' or 'instr'
      memref.dma_start %m[%i], %m[%i], %i, %m[%i], %i, %i : ${types}, memref<4xi32>
      memref.dma_start %m[%i], %m[%i], %i, %m[%i], %i : ${types}, memref<4xi32> // error: expected two stride related operands
      memref.dma_start %m[%i], %m[%i], %i, %m[%i] : ${types} // error: fewer/more types expected`,
    );
  });
});
