import { checkBody } from '../support/body';
import { check } from '../support/check';

describe('memref verifiers', () => {
  it('counts the sizes and symbols of an allocation', () => {
    checkBody(
      '%n: index, %m: memref<6xf32>',
      `
      memref.alloc(%n)[%n, %n] : memref<?x3xf32, strided<[?, 1], offset: ?>>
      memref.alloc(%n) : memref<?x?xf32> // error: incorrect number of dynamic sizes, has 1, expected 2
      memref.alloca() : memref<3xf32, strided<[?]>> // error: symbol count: expected 1, got 0
      memref.realloc %m(%n) : memref<6xf32> to memref<?xf32>
      memref.realloc %m : memref<6xf32> to memref<?xf32> // error: missing dimension operand
      memref.realloc %m(%n) : memref<6xf32> to memref<9xf32> // error: unnecessary dimension operand
      memref.realloc %m : memref<6xf32> to memref<9xf16> // error: different element types
      memref.realloc %m : memref<6xf32> to memref<9xf32, strided<[2]>> // error: unsupported layout for result`,
    );
  });

  it('wants a scope around a stack buffer', () => {
    check(`
      memref.alloca() : memref<3xi8> // error: requires an ancestor op with AutomaticAllocationScope trait
      "other.function"() ({
        memref.alloca() : memref<3xi8>
      }) : () -> ()
      %r = memref.alloca_scope -> i8 { // error: region branch point has 0 operands, but region successor needs 1
        memref.alloca() : memref<3xi8>
      }`);
  });

  it('matches a reference with its global', () => {
    check(`
      memref.global @lut : memref<3xi8> = dense<7>
      "memref.global"() <{sym_name = "g", type = memref<3xi8>, initial_value = dense<7> : tensor<5xi8>}> : () -> () // error: shape expected to be 3 but was 5
      func.func @f() {
        memref.get_global @lut : memref<3xi8>
        memref.get_global @lut : memref<5xi8> // error: does not match type 'memref<3xi8>' of the global memref @lut
        memref.get_global @f : memref<3xi8> // error: 'f' does not reference a valid global memref
        return
      }`);
  });

  it('checks accesses', () => {
    checkBody(
      '%m: memref<3x5xf32>, %i: index, %x: f32',
      `
      memref.load %m[%i] : memref<3x5xf32> // error: expected 2 but got 1
      memref.store %x, %m[] : memref<3x5xf32> // error: store index operand count not equal to memref rank
      memref.prefetch %m[%i], read, locality<0>, data : memref<3x5xf32> // error: too few indices
      memref.assume_alignment %m, 24 : memref<3x5xf32> // error: alignment must be power of 2
      memref.atomic_rmw addf %x, %m[%i, %i] : (f32, memref<3x5xf32>) -> f32
      memref.atomic_rmw maxu %x, %m[%i, %i] : (f32, memref<3x5xf32>) -> f32 // error: expects an integer type
      memref.dma_wait %m[%i], %i : memref<3x5xf32> // error: expected 2, but got 1
      "memref.dma_start"(%m, %i, %x, %m, %i, %i) : (memref<3x5xf32>, index, f32, memref<3x5xf32>, index, index) -> () // error: source indices to be of index type
      memref.generic_atomic_rmw %m[%i, %i] : memref<3x5xf32> {
      ^bb0(%old: f32):
        memref.store %old, %m[%i, %i] : memref<3x5xf32> // error: only operations with no side effects
        memref.atomic_yield %i : index // error: types mismatch between yield op
      }`,
    );
  });

  it('checks casts', () => {
    checkBody(
      '%m: memref<3x5xf32>, %i: index, %u: memref<*xf32>',
      `
      memref.cast %m : memref<3x5xf32> to memref<?x5xf32, strided<[?, 1], offset: ?>>
      memref.cast %m : memref<3x5xf32> to memref<3x6xf32> // error: are cast incompatible
      memref.cast %m : memref<3x5xf32> to memref<3x5xf32, strided<[8, 1]>> // error: The operand has strides [5, 1]
      memref.cast %m : memref<3x5xf32> to memref<3x5xf32, 3> // error: Only 'memref.memory_space_cast'
      memref.cast %u : memref<*xf32> to memref<*xf32> // error: One of the two must be ranked
      memref.memory_space_cast %m : memref<3x5xf32> to memref<3x5xf32, 3>
      memref.memory_space_cast %m : memref<3x5xf32> to memref<3x5xf16, 3> // error: Only the memory space may change
      memref.reinterpret_cast %u to offset: [2], sizes: [7], strides: [1] : memref<*xf32> to memref<?xf32, strided<[1], offset: 2>>
      memref.reinterpret_cast %u to offset: [0], sizes: [%i], strides: [1] : memref<*xf32> to memref<7xf32> // error: size = dynamic instead of 7 in dim = 0
      memref.reinterpret_cast %u to offset: [2], sizes: [7], strides: [1] : memref<*xf32> to memref<7xf32> // error: offset = 2 instead of 0`,
    );
  });

  it('works out the type of a subview', () => {
    const from = 'memref<6x10xf32> to';
    checkBody(
      '%m: memref<6x10xf32>, %i: index',
      `
      memref.subview %m[1, 2] [2, 3] [2, 1] : ${from} memref<2x3xf32, strided<[20, 1], offset: 12>>
      memref.subview %m[0, 0] [1, 1] [1, 1] : ${from} memref<1xf32, strided<[10]>>
      memref.subview %m[0, 0] [1, 1] [1, 1] : ${from} memref<1xf32>
      memref.subview %m[0, 0] [1, 1] [1, 1] : ${from} memref<1xf32, strided<[4]>> // error: mismatch of result layout
      memref.subview %m[%i, 0] [2, 3] [1, 1] : ${from} memref<2x3xf32> // error: 'memref<2x3xf32, strided<[10, 1], offset: ?>>'
      memref.subview %m[0, 0] [2, 10] [1, 1] : ${from} memref<10xf32> // error: mismatch of result sizes
      memref.subview %m[0] [2] [1] : ${from} memref<2xf32> // error: expected 2 offset values, got 1
      memref.subview %m[0, -1] [1, 1] [1, 1] : ${from} memref<f32> // error: offsets to be non-negative
      memref.subview %m[0, 0] [7, 10] [1, 1] : ${from} memref<7x10xf32> // error: dimension 0 runs out-of-bounds: 6 >= 6`,
    );
  });

  it('works out the type of a reshape', () => {
    const padded = 'memref<6x10xf32, strided<[16, 1]>>';
    checkBody(
      `%m: memref<6x10xf32>, %p: ${padded}, %s: memref<3xindex>`,
      `
      memref.collapse_shape %m [[0, 1]] : memref<6x10xf32> into memref<60xf32>
      memref.collapse_shape %m [[0, 1]] : memref<6x10xf32> into memref<16xf32> // error: group size (60)
      memref.collapse_shape %m [[1, 0]] : memref<6x10xf32> into memref<60xf32> // error: must be contiguous
      memref.collapse_shape %p [[0, 1]] : ${padded} into memref<60xf32> // error: collapsing non-contiguous dims
      memref.expand_shape %p [[0], [1, 2]] output_shape [6, 2, 5] : ${padded} into memref<6x2x5xf32, strided<[16, 5, 1]>>
      memref.expand_shape %p [[0], [1, 2]] output_shape [6, 2, 5] : ${padded} into memref<6x2x5xf32> // error: strided<[16, 5, 1]>
      memref.expand_shape %m [[0], [1, 2]] output_shape [6, 5, 2] : memref<6x10xf32> into memref<6x2x5xf32> // error: at pos 1
      memref.reshape %m(%s) : (memref<6x10xf32>, memref<3xindex>) -> memref<?x?xf32> // error: length of shape operand differs`,
    );
  });

  it('checks views and transposes', () => {
    checkBody(
      '%b: memref<64xi8>, %m: memref<2x3xf32>, %i: index',
      `
      memref.view %b[%i][%i] : memref<64xi8> to memref<?xf32>
      memref.view %b[%i][] : memref<64xi8> to memref<4xf32, 3> // error: different memory spaces
      memref.transpose %m (a, b) -> (b, a) : memref<2x3xf32> to memref<3x2xf32, affine_map<(a, b) -> (a + b * 3)>>
      memref.transpose %m (a, b) -> (b, a) : memref<2x3xf32> to memref<3x2xf32> // error: Write 'memref<3x2xf32, strided<[1, 3]>>'
      memref.transpose %m (a, b) -> (b, b) : memref<2x3xf32> to memref<3x3xf32> // error: expected a permutation map
      memref.transpose %b (a) -> (a) : memref<64xi8> to memref<64xi8> // error: 'memref<64xi8, strided<[1]>>'
      memref.extract_strided_metadata %b : memref<64xi8> -> memref<f32>, index, index, index // error: inferred type(s) 'memref<i8>'`,
    );
  });
});
