import { checkBody } from '../support/body';
import { check } from '../support/check';

describe('bufferization', () => {
  it('checks new tensors and their destinations', () => {
    checkBody(
      '%t: tensor<6xf32>, %m: memref<6xf32>, %n: index',
      `
      %a = bufferization.alloc_tensor(%n) size_hint = %n : tensor<?x2xf32>
      %b = bufferization.alloc_tensor() copy(%t) : tensor<6xf32>
      %c = bufferization.alloc_tensor() : tensor<?xf32> // error: incorrect number of dynamic sizes, has 0, expected 1
      %d = bufferization.alloc_tensor(%n) copy(%t) : tensor<6xf32> // error: dynamic sizes not needed
      bufferization.materialize_in_destination %t in writable %m : (tensor<6xf32>, memref<6xf32>) -> ()
      bufferization.materialize_in_destination %t in %m : (tensor<6xf32>, memref<6xf32>) -> () // error: 'writable' must be specified
      %e = bufferization.to_tensor %m : memref<6xf32> to tensor<?xf32> // error: shapes do not match
      %f = bufferization.to_buffer %t : tensor<6xf32> to memref<6xi32> // error: element types do not match`,
    );
  });

  it('gives a dealloc one flag for each retained buffer', () => {
    checkBody(
      '%m: memref<6xf32>, %c: i1',
      `
      %kept:2 = bufferization.dealloc (%m : memref<6xf32>) if (%c) retain (%m, %m : memref<6xf32>, memref<6xf32>)
      %both = arith.andi %kept#0, %kept#1 : i1
      bufferization.dealloc (%m : memref<6xf32>) if (%c, %c) // error: same number of conditions`,
    );
  });

  it('checks its attributes on arguments', () => {
    check(`
      func.func private @a(tensor<2xf32> {bufferization.access = "read"})
      func.func private @b(tensor<2xf32> {bufferization.access = "peek"}) // error: invalid value
      func.func private @c(tensor<2xf32> {bufferization.writable = true}) // error: invalid on external functions`);
  });

  it('reads LLVM 19 in its own way', () => {
    check(
      `func.func @f(%m: memref<6xf32>) {
        %t = bufferization.to_tensor %m : memref<6xf32>
        %u = tensor.cast %t : tensor<7xf32> to tensor<?xf32> // error: expects different type
        return
      }
      func.func @g() {
        %a = bufferization.alloc_tensor() : tensor<?xf32> // error: expected 1 dynamic sizes
        return
      }`,
      19,
    );
  });
});

describe('complex', () => {
  it('checks constants and bitcasts', () => {
    checkBody(
      '%z: complex<f32>',
      `
      %a = complex.constant [0.5 : f32, 2.0 : f32] : complex<f32>
      %b = complex.constant [0.5, 2.0] : complex<f32> // error: element types ('f64', 'f64')
      %c = complex.constant [0.5] : complex<f64> // error: array of two values
      %d = complex.bitcast %z : complex<f32> to i64
      %e = complex.bitcast %z : complex<f32> to i32 // error: casting bitwidths do not match`,
    );
  });
});
