import { checkBody } from '../support/body';
import { check } from '../support/check';

const LDS = '#gpu.address_space<workgroup>';
const FAT = '#amdgpu.address_space<fat_raw_buffer>';

describe('amdgpu', () => {
  it('checks the argument of each DPP permutation', () => {
    checkBody(
      '%x: f32',
      `
      amdgpu.dpp %x %x quad_perm([1 : i32, 0 : i32, 3 : i32, 2 : i32]) {row_mask = 0xa : i32} : f32
      amdgpu.dpp %x %x row_ror(15 : i32) : f32
      amdgpu.dpp %x %x wave_shl(unit) : f32
      amdgpu.dpp %x %x quad_perm([0, 1, 2]) : f32 // error: quad_perm attribute must have exactly 4 elements
      amdgpu.dpp %x %x quad_perm([0, 1, 4, 2]) : f32 // error: Lane 2 reads from 4
      amdgpu.dpp %x %x row_shr : f32 // error: Attribute 'row_shr' value not specified
      amdgpu.dpp %x %x row_shl(16 : i32) : f32 // error: Attribute value must be between 1 and 15
      amdgpu.dpp %x %x row_mirror(1 : i32) : f32 // error: Expected unit attribute for permArgument
      amdgpu.permlane_swap %x 32 : f32
      amdgpu.permlane_swap %x 8 : f32 // error: row_length attribute must either be 16 or 32.`,
    );
  });

  it('limits DPP to scalars of at most 64 bits', () => {
    checkBody(
      '%wide: i128, %pair: vector<2xf16>',
      `
      amdgpu.dpp %wide %wide row_mirror : i128 // error: larger than 64 bits are not supported
      amdgpu.dpp %pair %pair row_mirror : vector<2xf16> // error: The crash on vectors was fixed later`,
    );
  });

  it('names the right vector for an MFMA', () => {
    checkBody(
      '%h4: vector<4xf16>, %h8: vector<8xf16>, %c4: vector<4xf32>, %c16: vector<16xf32>, %b: vector<4xi8>, %n: vector<4xi32>',
      `
      amdgpu.mfma 16x16x16 %h4 * %h4 + %c4 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
      amdgpu.mfma 16x16x16 %b * %b + %n blgp = none : vector<4xi8>, vector<4xi8>, vector<4xi32>
      amdgpu.mfma 16x16x16 %h8 * %h8 + %c4 blgp = none : vector<8xf16>, vector<8xf16>, vector<4xf32> // error: use 'vector<4xf16>'
      amdgpu.mfma 32x32x8 %h4 * %h4 + %c4 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32> // error: use 'vector<16xf32>'
      amdgpu.mfma 16x16x16 %h4 * %h8 + %c4 blgp = none : vector<4xf16>, vector<8xf16>, vector<4xf32> // error: to match exactly
      amdgpu.mfma 16x16 %h4 * %h4 + %c4 blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32> // error: expected 3 dimensions`,
    );
  });

  it('checks the modifiers of an MFMA', () => {
    const single = 'blgp = none : f32, f32, vector<4xf32>';
    checkBody(
      '%s: f32, %c: vector<4xf32>, %d: f64, %e: vector<4xf64>',
      `
      amdgpu.mfma 16x16x4 %s * %s + %c {cbsz = 1 : i32, abid = 1 : i32} ${single}
      amdgpu.mfma 16x16x4 %s * %s + %c {cbsz = 1 : i32, abid = 2 : i32} ${single} // error: must be below 2 ** cbsz
      amdgpu.mfma 16x16x4 %s * %s + %c {negateB} ${single} // error: negation flags only available
      amdgpu.mfma 16x16x4 %d * %d + %e {negateB} blgp = none : f64, f64, vector<4xf64>
      amdgpu.mfma 16x16x4 %d * %d + %e blgp = rotate_16_right : f64, f64, vector<4xf64> // error: permuting lanes of B
      amdgpu.mfma 16x16x4 %d * %d + %e {cbsz = 2 : i32} blgp = none : f64, f64, vector<4xf64> // error: permuting lanes of A`,
    );
  });

  it('checks a sparse MFMA', () => {
    const types = 'vector<4xf16>, vector<8xf16>, vector<4xf32>';
    checkBody(
      '%a: vector<4xf16>, %b: vector<8xf16>, %c: vector<4xf32>, %quads: vector<4xi8>, %pairs: vector<2xi16>',
      `
      amdgpu.sparse_mfma 16x16x32 %a * %b + %c sparse(%quads : vector<4xi8>) : ${types}
      amdgpu.sparse_mfma 16x16x32 %a * %b + %c sparse(%pairs : vector<2xi16>) : ${types} // error: expected vector<4xi8> sparse indices
      amdgpu.sparse_mfma 16x16x32 %a * %b + %c sparse(%quads : vector<4xi8>) {abid = 4 : i32} : ${types} // error: ABID must be between 0 and 3
      amdgpu.sparse_mfma 16x16x64 %a * %b + %c sparse(%quads : vector<4xi8>) : ${types} // error: expected 16 source values`,
    );
  });

  it('checks the element types and flags of a WMMA', () => {
    checkBody(
      '%h: vector<8xf16>, %g: vector<8xbf16>, %b: vector<8xi8>, %f: vector<8xf32>, %n: vector<8xi32>',
      `
      amdgpu.wmma 16x16x16 %b * %b + %n {clamp, unsignedA} : vector<8xi8>, vector<8xi8>, vector<8xi32>
      amdgpu.wmma 16x16x16 %b * %b + %f : vector<8xi8>, vector<8xi8>, vector<8xf32> // error: expected float sources with float
      amdgpu.wmma 16x16x16 %h * %h + %n : vector<8xf16>, vector<8xf16>, vector<8xi32> // error: expected int sources with int
      amdgpu.wmma 16x16x16 %h * %g + %f : vector<8xf16>, vector<8xbf16>, vector<8xf32> // error: source element types must match
      amdgpu.wmma 16x16x16 %h * %h + %f {clamp} : vector<8xf16>, vector<8xf16>, vector<8xf32> // error: clamp flag is not supported`,
    );
  });

  it('pairs the scales of a scaled WMMA with its sources', () => {
    const [fp4, fp8, exponent, fraction] = ['64xf4E2M1FN', '64xf8E5M2', '4xf8E8M0FNU', '4xf8E4M3FN'].map(
      (body) => `vector<${body}>`,
    );
    const rest = '+ %c {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32}';
    checkBody(
      `%a: ${fp4}, %b: ${fp8}, %e: ${exponent}, %f: ${fraction}, %c: vector<8xf32>`,
      `
      amdgpu.scaled_wmma 16x16x128 (%f * %a) * (%e * %b) ${rest} : ${fraction}, ${fp4}, ${exponent}, ${fp8}, vector<8xf32>
      amdgpu.scaled_wmma 16x16x128 (%f * %a) * (%e * %a) ${rest} : ${fraction}, ${fp4}, ${exponent}, ${fp4}, vector<8xf32> // error: invalid combination
      amdgpu.scaled_wmma 32x16x128 (%e * %a) * (%e * %a) ${rest} : ${exponent}, ${fp4}, ${exponent}, ${fp4}, vector<8xf32> // error: expected output vector of length 16`,
    );
  });

  it('checks raw buffer accesses', () => {
    checkBody(
      '%global: memref<8x8xf32, 1>, %shared: memref<8xf32, 3>, %i: i32',
      `
      amdgpu.raw_buffer_load %global[%i, %i] : memref<8x8xf32, 1>, i32, i32 -> f32
      amdgpu.raw_buffer_load %global[%i] : memref<8x8xf32, 1>, i32 -> f32 // error: Expected 2 indices to memref
      amdgpu.raw_buffer_load %shared[%i] : memref<8xf32, 3>, i32 -> f32 // error: must operate on a memref in global memory`,
    );
  });

  it('derives the type of a fat raw buffer', () => {
    const dense = 'memref<2x3xi8, strided<[3, 1], offset: ?>>';
    const ragged = 'memref<?x3xi8, strided<[3, 1], offset: 6>>';
    const mapped = 'memref<4xi8, affine_map<(d0) -> (d0 + 1)>>';
    checkBody(
      `%dense: ${dense}, %ragged: ${ragged}, %mapped: ${mapped}`,
      `
      amdgpu.fat_raw_buffer_cast %dense resetOffset : ${dense} to memref<2x3xi8, ${FAT}>
      amdgpu.fat_raw_buffer_cast %ragged resetOffset : ${ragged} to memref<?x3xi8, strided<[3, 1]>, ${FAT}>
      amdgpu.fat_raw_buffer_cast %dense : ${dense} to memref<2x3xi8, ${FAT}> // error: expected result type to be 'memref<2x3xi8, strided<[3, 1], offset: ?>, ${FAT}>'
      amdgpu.fat_raw_buffer_cast %mapped resetOffset : ${mapped} to memref<4xi8, ${FAT}> // error: can't have its offset reset`,
    );
  });

  it('checks transfers into and out of LDS', () => {
    const [global, lds, gaps] = ['memref<64xf16>', `memref<64xf16, ${LDS}>`, 'memref<8xf16, strided<[2]>, 3>'];
    checkBody(
      `%global: ${global}, %lds: ${lds}, %gaps: ${gaps}, %i: index`,
      `
      amdgpu.gather_to_lds %global[%i], %lds[%i] : vector<6xf16>, ${global}, ${lds}
      amdgpu.gather_to_lds %global[%i], %lds[%i] : vector<4xf16>, ${global}, ${lds} // error: 'vector<4xf16>' has 64 bits
      amdgpu.gather_to_lds %global[%i], %gaps[%i] : f16, ${global}, ${gaps} // error: inner most dim must be contiguous
      amdgpu.gather_to_lds %lds[%i], %lds[%i] : f16, ${lds}, ${lds} // error: must be global or fat raw buffer
      amdgpu.gather_to_lds %global[%i], %global[%i] : f16, ${global}, ${global} // error: must be Workgroup
      amdgpu.transpose_load %lds[%i] : ${lds} -> vector<4xf16>
      amdgpu.transpose_load %lds[%i] : ${lds} -> vector<8xf16> // error: expected num of elements: 4`,
    );
  });

  it('checks packed conversions', () => {
    const matrix = 'vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<8xf16>';
    checkBody(
      '%x: f32, %old: vector<4xf8E5M2>, %v: vector<8xf4E2M1FN>, %s: vector<4xf8E8M0FNU>',
      `
      amdgpu.packed_trunc_2xfp8 %x, %x into %old[word 1] : f32 to vector<4xf8E5M2> into vector<4xf8E5M2>
      amdgpu.packed_trunc_2xfp8 %x, %x into %old[word 1] : f32 to vector<4xf8E4M3FN> into vector<4xf8E5M2> // error: existing values must have same type
      amdgpu.scaled_ext_packed_matrix %v scale(%s) blockSize(32) firstScaleLane(0) firstScaleByte(2) : ${matrix}
      amdgpu.scaled_ext_packed_matrix %v scale(%s) blockSize(16) firstScaleLane(0) firstScaleByte(2) : ${matrix} // error: firstScaleByte be 0 or 1`,
    );
  });

  it('checks tensor DMA bases and descriptors', () => {
    const types = '!amdgpu.tdm_base<i16> -> !amdgpu.tdm_descriptor';
    checkBody(
      '%global: memref<8xi16>, %lds: memref<8xi16, 3>, %i: index',
      `
      %base = amdgpu.make_dma_base %global[%i], %lds[%i] : memref<8xi16>, memref<8xi16, 3> -> !amdgpu.tdm_base<i16>
      amdgpu.make_dma_base %lds[%i], %lds[%i] : memref<8xi16, 3>, memref<8xi16, 3> -> !amdgpu.tdm_base<i16> // error: global memref must have
      amdgpu.make_dma_descriptor %base globalSize [%i, 8] globalStride [8, 1] sharedSize [2, 8] : ${types}
      amdgpu.make_dma_descriptor %base globalSize [8] globalStride [%i] sharedSize [8] : ${types} // error: innermost dimension must be 1.
      amdgpu.make_dma_descriptor %base globalSize [8] globalStride [1] sharedSize [2, 4] : ${types} // error: same rank as tile.`,
    );
    check('func.func private @f(!amdgpu.tdm_gather_base<f32, i8>) // error: index type must be i16 or i32');
  });
});
