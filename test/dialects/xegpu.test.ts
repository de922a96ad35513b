import assert from 'node:assert/strict';
import { checkBody } from '../support/body';
import { diagnose } from '../support/check';

const tile = (shape, ...options) => `!xegpu.tensor_desc<${[shape, ...options].join(', ')}>`;
const TILE = tile('4x32xf16');
const GATHER = tile('8x2xf32', '#xegpu.scatter_tdesc_attr<chunk_size = 2>');
const MATRIX = '!xegpu.mem_desc<8x8xf32>';

describe('xegpu', () => {
  it('checks block accesses', () => {
    checkBody(
      `%m: memref<64x64xf16>, %t: ${TILE}, %v: vector<4x32xf16>`,
      `
      %0 = xegpu.create_nd_tdesc %m : memref<64x64xf16> -> ${TILE}
      %1 = xegpu.create_nd_tdesc %m : memref<64x64xf16> -> ${tile('4xf32')} // error: same element type
      %2 = xegpu.load_nd %t[0, 0] <{packed}> : ${TILE} -> vector<2x32x2xf16>
      %3 = xegpu.load_nd %t[0, 0] : ${tile('4x32xf16', '#xegpu.block_tdesc_attr<array_length = 1>')} -> vector<8xf16>
      %4 = xegpu.load_nd %t[0, 0] : ${TILE} -> vector<32x4xf16> // error: is not consistent
      %5 = xegpu.load_nd %t[0] : ${TILE} -> vector<4x32xf16> // error: Mismatched ranks
      xegpu.store_nd %v, %t[0, 0] <{l2_hint = #xegpu.cache_hint<streaming>}> : vector<4x32xf16>, ${TILE} // error: invalid l2_hint`,
    );
  });

  it('only doubts the stacked blocks of LLVM main, unless a release is pinned', () => {
    const pair = tile('4x8xf16', '#xegpu.block_tdesc_attr<array_length = 2>');
    const text = `func.func @f(%t: ${pair}) {\n %0 = xegpu.load_nd %t[0, 0] : ${pair} -> vector<8x8xf16>\n return\n}`;
    const codes = (release) => diagnose(text, release).map(({ code }) => code);
    assert.deepEqual([codes('auto'), codes(22)], [['other-dialect-version'], ['invalid-op']]);
  });

  it('checks layouts against shapes', () => {
    const created = (layout) =>
      `xegpu.create_nd_tdesc %m : memref<64x64xf16> -> ${tile('4x32xf16', `#xegpu.layout<${layout}>`)}`;
    checkBody(
      '%m: memref<64x64xf16>',
      `
      %0 = ${created('sg_layout = [2, 2], sg_data = [4, 16]')}
      %1 = ${created('lane_layout = [8, 2]')} // error: cannot distribute [4, 32] using #xegpu.layout<lane_layout = [8, 2]>
      %2 = ${created('inst_data = [4, 8], lane_data = [1, 1]')} // error: lane_layout being used with lane_data`,
    );
  });

  it('checks gathers and matrices', () => {
    checkBody(
      `%g: ${GATHER}, %k: vector<8xi1>, %s: ${MATRIX}, %a: vector<4x8xf16>`,
      `
      %0 = xegpu.load %g, %k : ${GATHER}, vector<8xi1> -> vector<8x2xf32>
      %1 = xegpu.load %g, %k : ${GATHER}, vector<8xi1> -> vector<2x8xf32> // error: neither a valid distribution
      %2 = xegpu.load_matrix %s[0, 0] : ${MATRIX} -> vector<16x8xf32> // error: must not exceed
      %3 = xegpu.dpas %a, %a : vector<4x8xf16>, vector<4x8xf16> -> vector<4x8xf32> // error: K-dimension mismatch`,
    );
  });
});

describe('xevm', () => {
  it('checks the sizes of tiles and rows', () => {
    const prefetch = (width) =>
      `xevm.blockprefetch2d %p, %i, %i, %i, %i, %i <{elem_size_in_bits = 16 : i32, tile_width = ${width} : i32, tile_height = 4 : i32, v_blocks = 1 : i32}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32)`;
    checkBody(
      '%p: !llvm.ptr<1>, %i: i32',
      `
      ${prefetch(16)}
      ${prefetch(8)} // error: should be equal to 16
      %0 = xevm.blockload %p : (!llvm.ptr<1>) -> vector<16xi32> // error: vector size must be 2, 4 or 8`,
    );
  });
});
