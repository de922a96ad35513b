import { checkBody } from '../support/body';

describe('vector verifiers', () => {
  it('checks transfers', () => {
    const read = (attributes) =>
      `vector.transfer_read %m[%i, %i], %x {${attributes}} : memref<8x8xf32>, vector<2x4xf32>`;
    const map = (results) => `permutation_map = affine_map<(r, c) -> (${results})>`;
    checkBody(
      '%m: memref<8x8xf32>, %i: index, %x: f32, %v: vector<4xf32>',
      `
      ${read(map('c, 0'))}
      vector.transfer_read %m[%i, %i], %x : memref<8x8xf32>, vector<4xi8>
      vector.transfer_read %m[%i], %x : memref<8x8xf32>, vector<4xf32> // error: requires 2 indices
      vector.transfer_read %m[%i, %i], %x : memref<8x8xf32>, vector<3xf16> // error: integral multiple of the bitwidth
      ${read(map('c, c'))} // error: found one dim used more than once
      ${read(map('r + c, c'))} // error: requires a projected permutation_map
      ${read(map('c'))} // error: result dims of the same rank as the vector type
      ${read('in_bounds = [true]')} // error: vs inBounds of size: 1
      vector.transfer_write %v, %m[%i, %i] {${map('0')}} : vector<4xf32>, memref<8x8xf32> // error: should not have broadcast dimensions`,
    );
  });

  it('checks loads and stores', () => {
    const strided = 'memref<8xf32, strided<[2]>>';
    const gathered = 'memref<8xf32>, vector<4xi32>, vector<2xi1>, vector<4xf32>';
    checkBody(
      `%m: memref<8xf32>, %s: ${strided}, %i: index, %v: vector<4xf32>, %k: vector<2xi1>, %at: vector<4xi32>`,
      `
      vector.load %s[%i] : ${strided}, vector<1xf32>
      vector.load %s[%i] : ${strided}, vector<2xf32> // error: most minor memref dim must have unit stride
      vector.load %m[%i] : memref<8xf32>, vector<2xi32> // error: base and result element types should match
      vector.load %m[%i] : memref<8xf32>, vector<2x2xf32> // error: has lower rank than the result vector
      vector.store %v, %m[%i, %i] : memref<8xf32>, vector<4xf32> // error: requires 1 indices
      vector.maskedstore %m[%i], %k, %v : memref<8xf32>, vector<2xi1>, vector<4xf32> // error: expected valueToStore shape to match mask shape
      vector.compressstore %m[%i], %k, %v : memref<8xf32>, vector<2xi1>, vector<4xf32> // error: expected valueToStore dim to match mask dim
      vector.gather %m[%i][%at], %k, %v : ${gathered} into vector<4xf32> // error: expected result dim to match mask dim`,
    );
  });

  it('checks positions and slices', () => {
    const slice = (offset, size) =>
      `vector.extract_strided_slice %v {offsets = [${offset}], sizes = [${size}], strides = [1]} : vector<4xf32> to vector<2xf32>`;
    checkBody(
      '%v: vector<4xf32>, %w: vector<2x4xf32>, %x: f32, %i: index',
      `
      vector.extract %w[%i, -1] : f32 from vector<2x4xf32>
      vector.extract %v[3] : vector<1xf32> from vector<4xf32>
      vector.extract %w[1, 4] : f32 from vector<2x4xf32> // error: expected position attribute #2 to be
      vector.extract %w[1] : f32 from vector<2x4xf32> // error: inferred type(s) 'vector<4xf32>' are incompatible
      vector.insert %x, %w[1] : f32 into vector<2x4xf32> // error: rank to match the dest vector rank
      vector.shuffle %v, %v [7, 8] : vector<4xf32>, vector<4xf32> // error: mask index #2 out of range
      ${slice(2, 2)}
      ${slice(3, 2)} // error: expected sum(offsets, sizes) dimension 0 to be confined to [1, 5)
      ${slice(0, 3)} // error: expected result type to be 'vector<3xf32>'
      vector.insert_strided_slice %v, %w {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
      vector.insert_strided_slice %v, %w {offsets = [1, 1], strides = [1]} : vector<4xf32> into vector<2x4xf32> // error: dimension 1 to be confined to [1, 5)`,
    );
  });

  it('checks casts', () => {
    checkBody(
      '%w: vector<2x4xf32>, %n: vector<2xindex>, %x: f32, %m: memref<2x4xf32>',
      `
      vector.bitcast %n : vector<2xindex> to vector<4xi32>
      vector.bitcast %w : vector<2x4xf32> to vector<2x4xf16> // error: They have 128 and 64 bits
      vector.shape_cast %w : vector<2x4xf32> to vector<6xf32> // error: elements at source (8) and result (6)
      vector.broadcast %w : vector<2x4xf32> to vector<3x2x4xf32>
      vector.broadcast %w : vector<2x4xf32> to vector<2x[4]xf32> // error: dimension mismatch (4 vs. [4])
      vector.broadcast %m : memref<2x4xf32> to vector<4xf32> // error: source type is not a vector
      vector.transpose %w, [1, 0] : vector<2x4xf32> to vector<2x4xf32> // error: dimension size mismatch at: 1
      vector.type_cast %m : memref<2x4xf32> to memref<vector<2x4xf32>>
      vector.type_cast %m : memref<2x4xf32> to memref<vector<8xf32>> // error: concatenated result and operand shapes`,
    );
  });

  it('checks products and reductions', () => {
    const contract = (...results) =>
      `vector.contract {indexing_maps = [${results.map((each) => `affine_map<(m, k) -> (${each})>`)}], iterator_types = ["parallel", "reduction"]}`;
    checkBody(
      '%w: vector<2x4xf32>, %v: vector<4xf32>, %u: vector<2xf32>, %x: f32',
      `
      ${contract('m, k', 'k', 'm')} %w, %v, %u : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
      ${contract('m, k', 'k', 'm')} %w, %u, %u : vector<2x4xf32>, vector<2xf32> into vector<2xf32> // error: invalid contracting dimension map
      ${contract('m, k', 'k', 'm')} %w, %v, %v : vector<2x4xf32>, vector<4xf32> into vector<4xf32> // error: expected: 'vector<2xf32>'
      ${contract('k', 'k', 'm')} %w, %v, %u : vector<2x4xf32>, vector<4xf32> into vector<2xf32> // error: map 0 to have 2 number of outputs
      vector.outerproduct %u, %v {kind = #vector.kind<xor>} : vector<2xf32>, vector<4xf32> // error: unsupported outerproduct type
      vector.outerproduct %u, %v {kind = "add"} : vector<2xf32>, vector<4xf32> // error: expected 'kind' attribute
      vector.reduction <maxnumf>, %v : vector<4xf32> into f32
      vector.reduction <maxsi>, %v : vector<4xf32> into f32 // error: for kind 'maxsi'
      vector.multi_reduction <add>, %w, %x [0, 1] : vector<2x4xf32> to f32
      vector.multi_reduction <add>, %w, %u [0] : vector<2x4xf32> to vector<2xf32> // error: The reduction leaves 'vector<4xf32>'`,
    );
  });

  it('checks masks', () => {
    const sum = 'vector.reduction <add>, %v : vector<4xf32> into f32';
    checkBody(
      '%m: memref<8xf32>, %v: vector<4xf32>, %k: vector<4xi1>, %short: vector<2xi1>, %i: index, %x: f32',
      `
      vector.constant_mask [2, 0] : vector<4x4xi1> // error: expected all mask dim sizes to be zeros
      vector.create_mask %i : vector<4x4xi1> // error: an operand for each result vector dimension
      vector.mask %k, %v { vector.transfer_read %m[%i], %x : memref<8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
      vector.mask %k { %s = ${sum} vector.yield %s : f32 } : vector<4xi1> -> f32
      vector.mask %k { %s = ${sum} vector.yield %x : f32 } : vector<4xi1> -> f32 // error: values returned by the terminator
      vector.mask %k, %x { ${sum} } : vector<4xi1> -> f32 // error: doesn't expect a passthru
      vector.mask %short { ${sum} } : vector<2xi1> -> f32 // error: expects a 'vector<4xi1>' mask
      vector.mask %k { arith.negf %x : f32 } : vector<4xi1> -> f32 // error: expects a MaskableOpInterface`,
    );
  });

  it('is silent about unknown ops and types', () => {
    checkBody(
      '%v: vector<4x!my.number>, %k: vector<4xi1>',
      `
      vector.reduction <add>, %v : vector<4x!my.number> into !my.number
      vector.bitcast %v : vector<4x!my.number> to vector<2xi8>
      vector.mask %k { "my.op"() : () -> f32 } : vector<4xi1> -> f32`,
    );
  });
});
