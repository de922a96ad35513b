import { checkBody } from '../support/body';

describe('vector syntax', () => {
  it('infers the results that the text leaves out', () => {
    checkBody(
      '%v: vector<2xf32>, %s: vector<[4]xf32>, %i: index',
      `
      %mixed = vector.shuffle %v, %v [0, 3, 1] : vector<2xf32>, vector<2xf32>
      %x, %y, %z = vector.to_elements %mixed : vector<3xf32>
      %put = vector.insert %z, %mixed[%i] : f32 into vector<3xf32>
      %outer = vector.outerproduct %put, %s : vector<3xf32>, vector<[4]xf32>
      %row = vector.extract %outer[1] : vector<[4]xf32> from vector<3x[4]xf32>
      %scaled = vector.outerproduct %row, %x, %s : vector<[4]xf32>, f32
      arith.negf %mixed : vector<2xf32> // error: 'vector<2xf32>' vs 'vector<3xf32>'
      vector.outerproduct %x, %v : f32, vector<2xf32> // error: expected vector type for operand #1`,
    );
  });

  it('derives the mask of a transfer from its map', () => {
    const swapped = '{permutation_map = affine_map<(r, c) -> (c, r)>}';
    const repeated = '{in_bounds = [true, false], permutation_map = affine_map<(r, c) -> (0, c)>}';
    checkBody(
      '%m: memref<?x?xf32>, %t: tensor<9x9xf32>, %i: index, %pad: f32, %wide: vector<2x4xi1>, %row: vector<4xi1>',
      `
      %v = vector.transfer_read %m[%i, %i], %pad, %wide : memref<?x?xf32>, vector<2x4xf32>
      vector.transfer_read %m[%i, %i], %pad, %wide ${swapped} : memref<?x?xf32>, vector<4x2xf32>
      vector.transfer_read %m[%i, %i], %pad, %row ${repeated} : memref<?x?xf32>, vector<2x4xf32>
      vector.transfer_write %v, %m[%i, %i], %wide : vector<2x4xf32>, memref<?x?xf32>
      %next = vector.transfer_write %v, %t[%i, %i] : vector<2x4xf32>, tensor<9x9xf32>
      vector.transfer_write %v, %m[%i, %i], %wide ${swapped} : vector<2x4xf32>, memref<?x?xf32> // error: 'vector<4x2xi1>' vs 'vector<2x4xi1>'
      vector.transfer_read %m[%i, %i], %pad : memref<?x?xf32> // error: requires two types
      vector.transfer_read %m[%i, %i], %pad : memref<?x?xf32>, f32 // error: requires vector type
      vector.transfer_read %m[%i, %i], %pad : memref<?x?xf32>, vector<2x2x2xf32> // error: expected a custom permutation_map`,
    );
  });

  it('reads contractions and masks', () => {
    const maps = 'indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]';
    const rest = '%v, %v, %x : vector<4xf32>, vector<4xf32> into f32';
    checkBody(
      '%v: vector<4xf32>, %x: f32, %mask: vector<4xi1>',
      `
      %dot = vector.mask %mask { vector.contract {${maps}, iterator_types = ["reduction"]} ${rest} } : vector<4xi1> -> f32
      arith.negf %dot : f64 // error: expects different type
      vector.contract {${maps}, iterator_types = ["window"]} ${rest} // error: unexpected iterator_type (window)
      vector.contract {${maps}} ${rest} // error: expected "iterator_types" array attribute
      vector.mask %mask, %v { } : vector<4xi1> // error: expects a result if passthru operand is provided`,
    );
  });
});
