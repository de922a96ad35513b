import { leaves, migrates } from '../support/migrate';

const ARGUMENTS = `%v: vector<4xf32>, %w: vector<2x4xi32>, %s: f32, %i: i32, %n: index, %k: vector<4x4xi1>,
  %m: memref<?x?xf32>, %t: tensor<?xf32>, %q: tensor<4x4xf32>, %p: tensor<2x2x2x2xf32>`;
const inFunction = (release, body) => `${release < 15 ? '' : 'func.'}func @f(${ARGUMENTS}) {\n  ${body}\n  return\n}\n`;
const SQUARE = 'tensor<4x4xf32>';
const TRAIT = `{indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
  iterator_types = ["reduction"], kind = #vector.kind<max>}`;

const CHANGES = [
  [13, '%0 = vector.reduction "max", %v : vector<4xf32> into f32', 'vector.reduction <maxnumf>, %v'],
  [13, '%0 = "vector.reduction"(%v) {kind = "add"} : (vector<4xf32>) -> f32', 'kind = #vector.kind<add>'],
  [
    13,
    '%0 = vector.multi_reduction #vector.kind<min>, %w [1] : vector<2x4xi32> to vector<2xi32>',
    ['%neutral = arith.constant dense<2147483647>', '<minsi>, %w, %neutral [1]'],
  ],
  [13, '%0 = linalg.init_tensor [%n, 4] : tensor<?x4xf32>', 'tensor.empty(%n) : tensor<?x4xf32>'],
  [13, 'linalg.fill(%s, %m) : f32, memref<?x?xf32> // why', 'ins(%s : f32) outs(%m : memref<?x?xf32>) // why'],
  [13, 'linalg.copy(%m, %m) : memref<?x?xf32>, memref<?x?xf32>', 'memref.copy %m, %m : memref<?x?xf32> to memref'],
  [
    13,
    '%0 = linalg.pad_tensor %t low[1] high[2] {\n^bb0(%a: index):\nlinalg.yield %s : f32\n} : tensor<?xf32> to tensor<?xf32>',
    ['tensor.pad %t', 'tensor.yield %s'],
  ],
  [13, `%0 = tensor.extract_slice %q[2] [1] [1] : ${SQUARE} to tensor<1x4xf32>`, '%q[2, 0] [1, 4] [1, 1]'],
  [
    15,
    '%0 = vector.transfer_read %m[%n, %n], %s, %k {permutation_map = affine_map<(a, b) -> (b, a)>} : memref<?x?xf32>, vector<4x4xf32>',
    ['%mask_in_memory_order = vector.transpose %k, [1, 0]', '%s, %mask_in_memory_order {'],
  ],
  [16, '%0 = vector.broadcast %s : f32 to vector<[2x4]xf32>', 'vector<[2]x[4]xf32>'],
  [17, '%0 = vector.extract %w[1] : vector<2x4xi32>', ': vector<4xi32> from vector<2x4xi32>'],
  [
    17,
    '%0 = "vector.transpose"(%w) {transp = [1, 0]} : (vector<2x4xi32>) -> vector<4x2xi32>',
    'permutation = array<i64: 1, 0>',
  ],
  [
    17,
    '%0 = tensor.expand_shape %t [[0, 1]] : tensor<?xf32> into tensor<?x4xf32>',
    ['%dim = tensor.dim %t, %c0', '%size = arith.divui %dim, %c4', 'output_shape [%size, 4]'],
  ],
  [19, '%0 = bufferization.to_tensor %m : memref<?x?xf32>', ': memref<?x?xf32> to tensor<?x?xf32>'],
  [19, '%0 = bufferization.to_memref %t : memref<?xf32>', 'to_buffer %t : tensor<?xf32> to memref<?xf32>'],
  [
    19,
    '%0 = vector.warp_execute_on_lane_0(%n)[32] -> (f32) {\nvector.yield %s : f32\n}',
    ['gpu.warp_execute_on_lane_0', 'gpu.yield'],
  ],
  [
    20,
    `%0 = tensor.pack %q inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %p : ${SQUARE} -> tensor<2x2x2x2xf32>`,
    'linalg.pack %q',
  ],
  [
    20,
    `%0 = linalg.elemwise_unary {fun = #linalg.unary_fn<log>} ins(%q : ${SQUARE}) outs(%q : ${SQUARE}) -> ${SQUARE}`,
    'linalg.elementwise kind=#linalg.elementwise_kind<log> ins(',
  ],
  [
    21,
    `%0 = linalg.matmul_transpose_a ins(%q, %q : ${SQUARE}, ${SQUARE}) outs(%q : ${SQUARE}) -> ${SQUARE}`,
    'linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>',
  ],
  [21, '%0 = vector.splat %s : vector<4xf32>', 'vector.broadcast %s : f32 to vector<4xf32>'],
  [21, '%0 = vector.extractelement %v[%n : index] : vector<4xf32>', 'vector.extract %v[%n] : f32 from vector<4xf32>'],
  [
    21,
    '%0 = vector.insertelement %s, %v[%i : i32] : vector<4xf32>',
    ['%index = arith.index_castui %i : i32 to index', 'vector.insert %s, %v[%index] : f32 into vector<4xf32>'],
  ],
  [21, '%0 = "vector.extractelement"(%v, %i) : (vector<4xf32>, i32) -> f32', '"vector.extract"(%v, %index)'],
];

describe('migrating vector, tensor and linalg ops', () => {
  for (const [release, body, parts] of CHANGES)
    it(`gives '${[parts].flat()[0]}' from LLVM ${release}`, () =>
      void migrates(release, inFunction(release, body), parts));

  it('respells the kind in a trait that two contractions share', () => {
    const product = 'vector.contract #trait %v, %v, %s : vector<4xf32>, vector<4xf32> into f32';
    migrates(13, `#trait = ${TRAIT}\n${inFunction(13, `%0 = ${product}\n%1 = ${product}`)}`, '#vector.kind<maximumf>}');
  });

  it('leaves an elementwise op that broadcasts', () => {
    const body = `%0 = linalg.elemwise_binary ins(%q, %s : ${SQUARE}, f32) outs(%q : ${SQUARE}) -> ${SQUARE}`;
    leaves(20, inFunction(20, body), /neither casts nor broadcasts/);
  });
});
