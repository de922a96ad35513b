import { checkBody } from '../support/body';

const repeat = (count, text) => new Array(count).fill(text).join(', ');
const struct = (count, type) => `!llvm.struct<(${repeat(count, type)})>`;
const shape = (m, n, k) => `#nvvm.shape<m = ${m}, n = ${n}, k = ${k}>`;
const packs = (type) =>
  `multiplicandAPtxType = #nvvm.mma_type<${type}>, multiplicandBPtxType = #nvvm.mma_type<${type}>`;

const H = 'vector<2xf16>';
const VALUES = `%h: ${H}, %f: f32, %i: i32, %s: i16, %l: i64, %p: !llvm.ptr<3>, %local: !llvm.ptr<5>`;
const LAYOUTS = 'layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>';
const FOUR = `C[${repeat(4, '%f')}]`;
const SINGLES = `(${H}, ${H}, f32) -> ${struct(4, 'f32')}`;

describe('nvvm matrix ops', () => {
  it('matches the registers of mma.sync to its shape', () => {
    const mma = (operands, k, types = SINGLES, more = LAYOUTS) =>
      `nvvm.mma.sync ${operands} {${more}, shape = ${shape(16, 8, k)}} : ${types}`;
    const operands = `A[%h, %h] B[%h] ${FOUR}`;
    const integers = [`A[%i, %i] B[%i] C[${repeat(4, '%i')}]`, 16, `(i32, i32, i32) -> ${struct(4, 'i32')}`];
    checkBody(
      VALUES,
      `
      ${mma(operands, 8)}
      ${mma(operands, 16)} // error: A operands; expected one of 4x${H} but got ${H}, ${H}
      ${mma(operands, 32)} // error: The shapes for f16 are m16n8k8, m16n8k16, m8n8k4.
      ${mma(operands, 8, `(${H}, ${H}, f32) -> ${struct(2, H)}`)} // error: ctype does not match dtype
      ${mma(operands, 8, `(${H}, ${H}, f32) -> ${struct(3, 'f32')}`)} // error: allowed types for the result
      ${mma(operands, 8, SINGLES, LAYOUTS.replace('col', 'row'))} // error: requires layoutA
      ${mma(...integers, `${LAYOUTS}, ${packs('u8')}, intOverflowBehavior = #nvvm.mma_int_overflow<wrapped>`)}
      ${mma(...integers, `${LAYOUTS}, ${packs('u8')}`)} // error: requires intOverflowBehavior
      ${mma(...integers)} // error: invalid shape or multiplicand type: s32`,
    );
  });

  it('gives a sparse A half the registers', () => {
    const mma = (operands, types) =>
      `nvvm.mma.sp.sync ${operands} ${FOUR} sparseMetadata[%i] selector[%i] {shape = ${shape(16, 8, 16)}} : ${types}`;
    checkBody(
      VALUES,
      `
      ${mma('A[%h, %h] B[%h, %h]', SINGLES)}
      ${mma('A[%h, %h, %h, %h] B[%h, %h]', SINGLES)} // error: expected one of 2x${H}
      ${mma('A[%i, %i] B[%i, %i]', '(i32, i32, f32) -> f32')} // error: multiplicandAPtxType is not provided explicitly
      ${mma('A[%h, %h] B[%h, %h]', `(${H}, f32) -> f32`)} // error: but got 2 types`,
    );
  });

  it('matches block scaling to the shape and kind', () => {
    const mma = (sparse, k, kind, size) =>
      `nvvm.mma.${sparse ? 'sp.' : ''}block_scale A[${repeat(4, '%i')}] B[%i, %i] ${FOUR} ` +
      `${sparse ? 'sparseMetadata[%i] selector[%i]' : ''} scaleA[%i, %s, %s] scaleB[%i, %s, %s] ` +
      `{shape = ${shape(16, 8, k)}, ${packs('e2m1')}, kind = #nvvm.block_scale_kind<${kind}>, ` +
      `scaleVecSize = #nvvm.scale_vec_size<${size}>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>} ` +
      `: (i32, i32, f32) -> ${struct(4, 'f32')}`;
    checkBody(
      VALUES,
      `
      ${mma(false, 64, 'mxf4', 'x2')}
      ${mma(true, 64, 'mxf8f6f4', 'x1')}
      ${mma(false, 64, 'mxf4', 'x4')} // error: unsupported ScaleVecSize attribute for mma.m16n8k64.mxf4
      ${mma(true, 128, 'mxf4nvf4', 'x4')} // error: attributes for mma.m16n8k128.mxf4nvf4
      ${mma(false, 128, 'mxf4', 'x2')} // error: unsupported Geom`,
    );
  });

  it('knows the wmma fragments', () => {
    const geometry = 'm = 32 : i32, n = 8 : i32, k = 16 : i32';
    const holds = (type) => `${geometry}, layout = #nvvm.mma_layout<row>, eltype = #nvvm.mma_type<${type}>`;
    const load = (matrix, type, result) =>
      `nvvm.wmma.load %p, %i {${holds(type)}, frag = #nvvm.mma_frag<${matrix}>} : (!llvm.ptr<3>) -> ${result}`;
    const mma = (count, accumulator) =>
      `nvvm.wmma.mma ${repeat(count, '%i')} {${geometry}, ${LAYOUTS}, eltypeA = #nvvm.mma_type<s8>, ` +
      `eltypeB = #nvvm.mma_type<${accumulator}>} : (${repeat(count, 'i32')}) -> ${struct(8, 'i32')}`;
    checkBody(
      VALUES,
      `
      ${load('a', 's8', struct(4, 'i32'))}
      ${load('b', 's8', struct(4, 'i32'))} // error: a structure of 1 elements of type 'i32'
      ${load('a', 'f32', struct(8, 'f32'))} // error: Fragment a of m32n8k16 holds f16 or s8 or u8.
      ${mma(13, 's32')}
      ${mma(12, 's32')} // error: expected 13 arguments
      ${mma(13, 'f32')} // error: s8 accumulates in s32.
      nvvm.wmma.store %p, %i, %f {${holds('f32')}} : !llvm.ptr<3>, f32 // error: expected 8 data operands
      nvvm.wmma.store %local, %i, %f {${holds('f32')}} : !llvm.ptr<5>, f32 // error: memory space 0, 1, 3`,
    );
  });

  it('checks the types, shape and layouts of wgmma', () => {
    const D = struct(4, 'f32');
    const mma = (n, k, a, b, layoutB = 'col') =>
      `nvvm.wgmma.mma_async %l, %l, %d, ${shape(64, n, k)}, D [<f32>, <one>], ` +
      `A [<${a}>, <one>, <row>], B [<${b}>, <one>, <${layoutB}>] : ${D} -> ${D}`;
    checkBody(
      `%l: i64, %d: ${D}`,
      `
      ${mma(8, 32, 'e4m3', 'e5m2')}
      ${mma(8, 16, 'bf16', 'bf16', 'row')}
      ${mma(8, 32, 'e4m3', 'e5m2', 'row')} // error: requires transpose
      ${mma(8, 32, 's8', 's8')} // error: f32 += s8 * s8, it is not supported.
      ${mma(8, 16, 'tf32', 'tf32')} // error: shape 'k' must be 8
      ${mma(12, 16, 'f16', 'f16')} // error: n must be a multiple of 8
      ${mma(16, 16, 'f16', 'f16')} // error: results 8, however output struct has 4 elements`,
    );
  });

  it('checks each form of ldmatrix and stmatrix', () => {
    const form = (m, n, element) =>
      `shape = #nvvm.ld_st_matrix_shape<m = ${m}, n = ${n}>, eltType = #nvvm.ld_st_matrix_elt_type<${element}>, ` +
      'layout = #nvvm.mma_layout<col>';
    const load = (count, attributes) =>
      `nvvm.ldmatrix %p {num = ${count} : i32, ${attributes}} : (!llvm.ptr<3>) -> i32`;
    checkBody(
      VALUES,
      `
      ${load(1, form(8, 8, 'b16'))}
      ${load(3, form(8, 8, 'b16'))} // error: to be 1, 2 or 4 for 8x8 matrix
      ${load(1, form(16, 16, 'b8'))} // error: a structure of 2 elements
      ${load(1, form(8, 16, 'b8'))} // error: expected layout to be row
      nvvm.stmatrix %p, %i {${form(16, 8, 'b8')}} : !llvm.ptr<3>, i32
      nvvm.stmatrix %p, %i {${form(8, 8, 'b8')}} : !llvm.ptr<3>, i32 // error: to be B16 for 8x8 matrix`,
    );
  });
});
