import { checkBody } from '../support/body';

const SHARED = 'memref<8x8xf32, #gpu.address_space<workgroup>>';
const GLOBAL = 'memref<8x8xf32>';
const BARRIERS = '!nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>';

const tensorMap = (box, swizzle = 'none', interleave = 'none') =>
  `!nvgpu.tensormap.descriptor<tensor = ${box}, swizzle = ${swizzle}, l2promo = none, oob = zero, interleave = ${interleave}>`;
const matrix = (shape) => `!nvgpu.warpgroup.descriptor<tensor = memref<${shape}, 3>>`;
const accumulator = (shape) => `!nvgpu.warpgroup.accumulator<fragmented = vector<${shape}>>`;

describe('nvgpu', () => {
  it('checks asynchronous copies', () => {
    const gaps = 'memref<8x8xf32, strided<[16, 2]>>';
    checkBody(
      `%i: index, %global: ${GLOBAL}, %shared: ${SHARED}, %gaps: ${gaps}, %half: memref<8xf16>`,
      `
      nvgpu.device_async_copy %global[%i, %i], %shared[%i, %i], 4 {bypassL1} : ${GLOBAL} to ${SHARED}
      nvgpu.device_async_copy %gaps[%i, %i], %shared[%i, %i], 4 : ${gaps} to ${SHARED} // error: source memref most minor dim
      nvgpu.device_async_copy %global[%i, %i], %global[%i, %i], 4 : ${GLOBAL} to ${GLOBAL} // error: has no memory space
      nvgpu.device_async_copy %half[%i], %shared[%i, %i], 4 : memref<8xf16> to ${SHARED} // error: the same element type
      nvgpu.device_async_copy %global[%i], %shared[%i, %i], 4 : ${GLOBAL} to ${SHARED} // error: expected 2 source indices, got 1
      nvgpu.device_async_copy %global[%i, %i], %shared[%i, %i], 3 : ${GLOBAL} to ${SHARED} // error: could be one of 1, 2, 4.
      nvgpu.device_async_copy %global[%i, %i], %shared[%i, %i], 2 {bypassL1} : ${GLOBAL} to ${SHARED} // error: set destination element to 4`,
    );
  });

  it('checks the registers that ldmatrix fills', () => {
    const load = (transpose, result) =>
      `nvgpu.ldmatrix %shared[%i, %i] {transpose = ${transpose}, numTiles = 4 : i32} : ${SHARED} -> vector<${result}>`;
    checkBody(
      `%i: index, %shared: ${SHARED}`,
      `
      ${load(false, '4x1xf32')}
      ${load(true, '4x1xf32')} // error: transpose works only at 16b granularity
      ${load(false, '4xf32')} // error: results must be 2 dimensional vector
      ${load(false, '4x2xf32')} // error: expected vector register shape[1] = 1
      ${load(false, '2x1xf32')} // error: shape[0] is 2 and numTiles is 4`,
    );
  });

  it('matches the fragments of a warp with the shape of its product', () => {
    const [a, b, turned] = ['vector<4x2xf16>', 'vector<2x2xf16>', 'vector<2x4xf16>'];
    const sparse = 'nvgpu.mma.sp.sync(%a, %a, %b) metadata(%kept)';
    checkBody(
      `%a: ${a}, %b: ${b}, %turned: ${turned}, %kept: vector<2xi16>`,
      `
      nvgpu.mma.sync(%a, %b, %b) {mmaShape = [16, 8, 16]} : (${a}, ${b}, ${b}) -> ${b}
      ${sparse} {mmaShape = [16, 8, 32]} : (${a}, ${a}, ${b}) -> ${b}
      nvgpu.mma.sync(%a, %a, %b) {mmaShape = [16, 8, 16]} : (${a}, ${a}, ${b}) -> ${b} // error: expected 128 warp-wide matrix B elements
      nvgpu.mma.sync(%turned, %b, %b) {mmaShape = [16, 8, 16]} : (${turned}, ${b}, ${b}) -> ${b} // error: matrix A to be shaped (4 x 2)
      nvgpu.mma.sync(%a, %b, %b) {mmaShape = [16, 8, 16], tf32Enabled} : (${a}, ${b}, ${b}) -> ${b} // error: only for F32 operands
      ${sparse} {mmaShape = [16, 8, 32], sparsitySelector = 2 : i32} : (${a}, ${a}, ${b}) -> ${b} // error: should be 0 or 1`,
    );
  });

  it('checks the box of a tensor map', () => {
    const create = (...map) => `nvgpu.tma.create.descriptor %any box[%i, %i] : memref<*xf32> -> ${tensorMap(...map)}`;
    checkBody(
      '%i: index, %any: memref<*xf32>',
      `
      ${create(SHARED, 'swizzle_32b')}
      ${create(SHARED, 'swizzle_64b')} // error: last dimension of 64 bytes but it is 32 bytes
      ${create(SHARED, 'none', 'interleave_16b')} // error: Interleave options are not supported yet.
      ${create(GLOBAL)} // error: it must be shared memory address space
      ${create('memref<?x8xf32, 3>')} // error: must be static shaped
      ${create('memref<512x8xf32, 3>')} // error: between 1 and 256 but it is 512`,
    );
  });

  it('matches a transfer with its tensor map', () => {
    const map = tensorMap(SHARED);
    const small = 'memref<4x8xf32, 3>';
    checkBody(
      `%i: index, %map: ${map}, %barriers: ${BARRIERS}, %shared: ${SHARED}, %small: ${small}`,
      `
      nvgpu.tma.async.load %map[%i, %i], %barriers[%i] to %shared : ${map}, ${BARRIERS} -> ${SHARED}
      nvgpu.tma.async.load %map[%i], %barriers[%i] to %shared : ${map}, ${BARRIERS} -> ${SHARED} // error: Expected 2, but got 1.
      nvgpu.tma.async.store %small to %map[%i, %i] : ${small} -> ${map} // error: memref and tensor map shapes mismatch
      nvgpu.warpgroup.generate.descriptor %shared, %map : ${SHARED}, ${map} -> ${matrix('8x8xf32')} // error: supports only swizzle_128b`,
    );
  });

  it('checks the products of a warpgroup', () => {
    const [a, b, brain, sum] = [
      matrix('64x16xf16'),
      matrix('16x32xf16'),
      matrix('16x32xbf16'),
      accumulator('64x32xf32'),
    ];
    checkBody(
      `%a: ${a}, %b: ${b}, %brain: ${brain}, %out: memref<64x64xf32, 3>`,
      `
      %sum = nvgpu.warpgroup.mma.init.accumulator -> ${sum}
      nvgpu.warpgroup.mma %a, %b, %sum : ${a}, ${b}, ${sum} -> ${sum}
      nvgpu.warpgroup.mma %a, %a, %sum : ${a}, ${a}, ${sum} -> ${sum} // error: 2nd dim matrix-A (16)!= 1st dim matrix-B (64 )
      nvgpu.warpgroup.mma %a, %brain, %sum : ${a}, ${brain}, ${sum} -> ${sum} // error: 'f32' += 'f16' * 'bf16', it is not supported.
      nvgpu.warpgroup.mma.store %sum, %out : ${sum} to memref<64x64xf32, 3> // error: does not have same size as results
      nvgpu.warpgroup.mma.init.accumulator -> ${accumulator('32x32xf32')} // error: M is a multiple of 64`,
    );
  });

  it('has one mode of reciprocal', () => {
    checkBody(
      '%v: vector<4xf32>',
      `
      nvgpu.rcp %v {rounding = approx, ftz} : vector<4xf32>
      nvgpu.rcp %v {rounding = rn, ftz} : vector<4xf32> // error: or non-ftz is not supported yet.`,
    );
  });
});
