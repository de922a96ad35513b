import { checkBody } from '../support/body';

describe('tensor verifiers', () => {
  const t = 'tensor<6x10xf32>';

  it('checks slices, gathers and scatters', () => {
    checkBody(
      `%t: ${t}, %row: tensor<10xf32>, %i: index, %at: tensor<7x1xindex>`,
      `
      tensor.extract %t[%i] : ${t} // error: incorrect number of indices
      tensor.extract_slice %t[%i, 0] [1, 10] [1, 1] : ${t} to tensor<10xf32>
      tensor.extract_slice %t[%i, 0] [2, 10] [1, 1] : ${t} to tensor<10xf32> // error: expected type to be 'tensor<2x10xf32>'
      tensor.insert_slice %row into %t[6, 0] [1, 10] [1, 1] : tensor<10xf32> into ${t} // error: offset 0 is out-of-bounds
      tensor.gather %t[%at] gather_dims([0]) : (${t}, tensor<7x1xindex>) -> tensor<7x10xf32>
      tensor.gather %t[%at] gather_dims([1]) : (${t}, tensor<7x1xindex>) -> tensor<7x10xf32> // error: expected 'tensor<7x6x1xf32>'
      tensor.scatter %row into %t[%at] scatter_dims([2]) unique : (tensor<10xf32>, ${t}, tensor<7x1xindex>) -> ${t} // error: smaller than dest rank`,
    );
  });

  it('checks casts and reshapes', () => {
    checkBody(
      `%t: ${t}`,
      `
      tensor.cast %t : ${t} to tensor<?x10xf32>
      tensor.cast %t : ${t} to tensor<?xf32> // error: are cast incompatible
      tensor.bitcast %t : ${t} to tensor<6x10xi16> // error: The elements have 32 and 16 bits
      tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 3, 10] : ${t} into tensor<2x3x10xf32>
      tensor.collapse_shape %t [[0, 1]] : ${t} into tensor<16xf32> // error: static value of 60
      tensor.collapse_shape %t [[1], [0]] : ${t} into ${t} // error: map #0 to be valid and contiguous`,
    );
  });

  it('checks the ops that make a tensor', () => {
    checkBody(
      `%t: ${t}, %x: f32`,
      `
      tensor.empty() : tensor<?xf32> // error: incorrect number of dynamic sizes, has 0, expected 1
      tensor.concat dim(0) %t, %t : (${t}, ${t}) -> tensor<12x10xf32>
      tensor.concat dim(1) %t, %t : (${t}, ${t}) -> tensor<12x10xf32> // error: inferred shape 'tensor<6x20xf32>'
      tensor.pad %t low[1, 0] high[1, 0] { // error: does not match the inferred type 'tensor<8x10xf32>'
      ^bb0(%r: index, %c: index):
        tensor.yield %x : f32
      } : ${t} to tensor<7x10xf32>
      tensor.generate { // error: It yields 'index', not 'f32'
      ^bb0(%r: index):
        tensor.yield %r : index
      } : tensor<3xf32>`,
    );
  });
});
