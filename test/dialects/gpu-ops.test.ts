import { check } from '../support/check';

const matrix = (shape, role) => `!gpu.mma_matrix<${shape}xf16, "${role}">`;
const [A, B, C] = [matrix('16x8', 'AOp'), matrix('8x32', 'BOp'), matrix('16x32', 'COp')];
const SPARSE_ROWS = 'memref<32x32xf16, strided<[64, 2]>>';

const inFunction = (body) => `
  func.func @f(%n: index, %i: i32, %x: f32, %lanes: vector<[4]xf32>, %pair: vector<2xf32>, %a: ${A}, %b: ${B}, %c: ${C},
      %square: ${matrix('32x32', 'COp')}, %m: memref<32x32xf16>, %gaps: ${SPARSE_ROWS}, %open: memref<?x32xf16>,
      %row: memref<32xf16>, %ints: memref<32x32xi16>) {
    ${body}
    return
  }`;

/** One test for the valid ops, and one for each line that draws an error. */
function describeOps(title, valid, invalid) {
  describe(title, () => {
    it('accepts valid ops', () => check(inFunction(valid.join('\n'))));
    for (const [op, message] of invalid)
      it(`reports: ${message}`, () => check(inFunction(`${op} // error: ${message}`)));
  });
}

const cast = (type) => `%v = builtin.unrealized_conversion_cast to ${type}`;

describeOps(
  'gpu types',
  [cast('!gpu.sparse.spmat_handle, !gpu.sparse.dntensor_handle, !gpu<async.token>').replace('%v', '%v:3')],
  [
    [cast('!gpu.queue'), 'unknown gpu type: queue'],
    [cast(matrix('16x16', 'DOp')), 'operand expected to be one of AOp, BOp or COp'],
    [cast(matrix('16', 'AOp')), 'MMAMatrixType must have exactly two dimensions'],
    [cast('!gpu.mma_matrix<16x16xi8, "AOp">'), 'MMAMatrixType elements must be'],
    [cast('!gpu.mma_matrix<16x16xf16, AOp>'), 'expected string'],
  ],
);

describeOps(
  'gpu matrix ops',
  [
    `%0 = gpu.subgroup_mma_load_matrix %m[%n, %n] {leadDimension = 32 : index} : memref<32x32xf16> -> ${A}`,
    `%1 = gpu.subgroup_mma_compute %0, %b, %c : ${A}, ${B} -> ${C}`,
    `gpu.subgroup_mma_store_matrix %1, %m[%n, %n] {leadDimension = 32 : index} : ${C}, memref<32x32xf16>`,
  ],
  [
    [
      `%0 = gpu.subgroup_mma_load_matrix %gaps[%n, %n] {leadDimension = 64 : index} : ${SPARSE_ROWS} -> ${A}`,
      'expected source memref most minor dim must have unit stride',
    ],
    [
      `gpu.subgroup_mma_store_matrix %a, %m[%n, %n] {leadDimension = 32 : index} : ${A}, memref<32x32xf16>`,
      "being stored to have 'COp' operand type",
    ],
    [`%0 = gpu.subgroup_mma_compute %b, %a, %c : ${B}, ${A} -> ${C}`, 'operands must be in the order AOp, BOp, COp'],
    [`%0 = gpu.subgroup_mma_compute %a, %b, %square : ${A}, ${B} -> ${matrix('32x32', 'COp')}`, 'matmul constraints'],
  ],
);

describeOps(
  'gpu memory ops',
  [
    '%0, %t = gpu.alloc async (%n)[%n] : memref<?xf32, strided<[1], offset: ?>>',
    '%u = gpu.memcpy async [%t] %open, %m : memref<?x32xf16>, memref<32x32xf16>',
    '%1 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>',
  ],
  [
    ['%0 = gpu.alloc () : memref<?xf32>', 'incorrect number of dynamic sizes, has 0, expected 1'],
    ['%0 = gpu.alloc ()[%n] : memref<4xf32>', 'symbol operand count does not equal memref symbol count'],
    ['gpu.memcpy %m, %ints : memref<32x32xf16>, memref<32x32xi16>', 'arguments have incompatible element type'],
    ['gpu.memcpy %m, %row : memref<32x32xf16>, memref<32xf16>', 'arguments have incompatible shape'],
    ['%0 = gpu.dynamic_shared_memory : memref<?xi8, 3>', 'address space must be address_space<workgroup>'],
    ['%0 = gpu.dynamic_shared_memory : memref<8xi8, #gpu.address_space<workgroup>>', 'result memref type must be'],
  ],
);

const allReduce = (body) => `%r = gpu.all_reduce %x { ${body} } : (f32) -> f32`;

describeOps(
  'gpu reductions',
  [
    allReduce('^bb(%p: f32, %q: f32): gpu.yield %p : f32'),
    '%0 = gpu.all_reduce xor %i uniform {} : (i32) -> i32',
    '%1 = gpu.subgroup_reduce maximumf %pair cluster(size = 8, stride = 2) : (vector<2xf32>) -> vector<2xf32>',
  ],
  [
    [allReduce(''), 'expected either an op attribute or a non-empty body'],
    [allReduce('^bb(%p: f32): gpu.yield %p : f32'), 'expected two region arguments'],
    [allReduce('^bb(%p: f32, %q: i8): gpu.yield %p : f32'), 'incorrect region argument type'],
    [allReduce('^bb(%p: f32, %q: f32): gpu.yield'), 'expected one gpu.yield operand'],
    [allReduce('^bb(%p: f32, %q: f32): %t = arith.constant true gpu.yield %t : i1'), 'incorrect gpu.yield type'],
    [allReduce('^bb(%p: f32, %q: f32): cf.br ^spin ^spin: cf.br ^spin'), 'expected gpu.yield op in region'],
    ['%0 = gpu.all_reduce sum %x {} : (f32) -> f32', 'invalid op kind'],
    ['%0 = gpu.all_reduce maxui %x {} : (f32) -> f32', "`maxui` reduction operation is not compatible with type 'f32'"],
    ['%0 = gpu.subgroup_reduce minimumf %i : (i32) -> i32', '`minimumf` reduction operation is not compatible'],
    ['%0 = gpu.subgroup_reduce add %lanes : (vector<[4]xf32>) -> vector<[4]xf32>', 'fixed-length vector'],
    ['%0 = gpu.subgroup_reduce add %x cluster(size = 6) : (f32) -> f32', 'cluster size 6 is not a power of two'],
    ['%0 = gpu.subgroup_reduce add %x cluster(size = 4, stride = 3) : (f32) -> f32', 'cluster stride 3 is not'],
    ['%0 = gpu.subgroup_reduce add %x {cluster_stride = 2 : i32} : (f32) -> f32', 'only be specified if cluster size'],
  ],
);

const distribute = (whole) =>
  `gpu.warp_execute_on_lane_0(%n)[32] args(%pair : vector<2xf32>) { ^bb(%whole: ${whole}): gpu.yield }`;

describeOps(
  'gpu subgroup ops',
  [
    distribute('vector<64xf32>'),
    'gpu.warp_execute_on_lane_0(%n)[32] {}',
    '%0 = gpu.warp_execute_on_lane_0(%n)[32] -> f32 { gpu.yield %x : f32 }',
    '%1, %valid = gpu.rotate %x, 15, 16 : f32',
    '%2 = gpu.subgroup_broadcast %x, specific_lane %i : f32',
  ],
  [
    ['%0, %valid = gpu.rotate %x, 16, 16 : f32', 'offset must be in the range [0, 16)'],
    ['%0 = gpu.subgroup_broadcast %x, specific_lane : f32', 'lane must be specified'],
    ['%0 = gpu.subgroup_broadcast %x, first_active_lane %i : f32', 'lane can only be specified'],
    ['gpu.warp_execute_on_lane_0(%n)[32] args(%x : f32) {}', 'same number op arguments and block arguments'],
    ['%0 = gpu.warp_execute_on_lane_0(%n)[32] -> f32 {}', 'same number of yield operands and return values'],
    [distribute('f32'), 'expected vector type for distributed operands'],
    [distribute('vector<64xi32>'), 'same rank and element type'],
    [distribute('vector<63xf32>'), 'dimension #0 (63) to be a multipler'],
    [distribute('vector<32xf32>'), "from 'vector<32xf32>' to 'vector<2xf32>' with warp size = 32"],
  ],
);
