import { check } from '../support/check';

/** Checks one op under each release: it draws the given error, or none where that is empty. */
function checkAcross(parameters, op, errors) {
  for (const [release, error] of Object.entries(errors)) {
    const func = Number(release) < 15 ? 'func' : 'func.func';
    check(`${func} @f(${parameters}) {\n  ${op}${error && ` // error: ${error}`}\n  return\n}`, Number(release));
  }
}

describe('amdgpu across releases', () => {
  it('counts memory space 1 as global from LLVM 17', () => {
    checkAcross(
      '%m: memref<4xf32, 1>, %i: i32',
      '%r = amdgpu.raw_buffer_load {boundsCheck = true} %m[%i] : memref<4xf32, 1>, i32 -> f32',
      {
        15: 'must operate on a memref in global memory',
        16: 'must operate on a memref in global memory',
        17: '',
      },
    );
  });

  it('keeps the strides of a fat buffer whose offset is reset in LLVM 21', () => {
    const source = 'memref<6xf16, strided<[1], offset: 2>>';
    const result = 'memref<6xf16, strided<[1]>, #amdgpu.address_space<fat_raw_buffer>>';
    checkAcross(`%m: ${source}`, `%r = amdgpu.fat_raw_buffer_cast %m resetOffset : ${source} to ${result}`, {
      21: '',
      22: 'expected result type to be',
    });
  });

  it('gathers into padded rows only from LLVM 22', () => {
    const gather = (type, errors) =>
      checkAcross(
        `%m: memref<9xf32>, %lds: ${type}, %i: index`,
        `amdgpu.gather_to_lds %m[%i], %lds[%i, %i] : f32, memref<9xf32>, ${type}`,
        errors,
      );
    gather('memref<2x3xf32, strided<[4, 1]>, 3>', { 21: 'destination types must be contiguous', 22: '' });
    gather('memref<?x3xf32, strided<[3, 1], offset: 5>, 3>', { 21: '' });
    gather('memref<1x3xf32, strided<[4, 1]>, 3>', { 21: '' });
  });

  it('checks an mfma whose shape is in attributes', () => {
    const mfma = (b, k) =>
      `%r = amdgpu.mfma %a * %b + %c {m = 16 : i32, n = 16 : i32, k = ${k} : i32, blocks = 1 : i32} blgp = none : vector<4xf16>, ${b}, vector<4xf32>`;
    const parameters = (b) => `%a: vector<4xf16>, %b: ${b}, %c: vector<4xf32>`;
    checkAcross(parameters('vector<4xf16>'), mfma('vector<4xf16>', 16), { 17: '', 21: '' });
    checkAcross(parameters('vector<4xf16>'), mfma('vector<4xf16>', 8), { 19: 'expected 2 source values' });
    checkAcross(parameters('f32'), mfma('f32', 16), { 20: 'both non-f8 source', 21: 'both non-small-float source' });
  });

  it('compares the sources and destination of a wmma', () => {
    checkAcross(
      '%a: vector<16xf16>, %b: vector<16xbf16>, %c: vector<8xf32>',
      '%r = amdgpu.wmma %a * %b + %c : vector<16xf16>, vector<16xbf16>, vector<8xf32>',
      { 19: 'have same type', 21: 'source element types much match' },
    );
    checkAcross(
      '%a: vector<16xf16>, %c: vector<8xi32>',
      '%r = amdgpu.wmma %a * %a + %c : vector<16xf16>, vector<16xf16>, vector<8xi32>',
      { 17: 'Expected int sources', 21: 'Expected int sources' },
    );
  });
});

describe('nvgpu across releases', () => {
  it('limits the size of a copy from LLVM 17', () => {
    const copy = (space, errors) =>
      checkAcross(
        `%m: memref<9xf32>, %s: memref<9xf32, ${space}>, %i: index`,
        `%t = nvgpu.device_async_copy %m[%i], %s[%i], 3 : memref<9xf32> to memref<9xf32, ${space}>`,
        errors,
      );
    copy(3, { 15: '', 16: '', 17: 'Requested copy elements is 3' });
    copy(1, { 15: 'must have memory space 3', 16: 'must have a memory space attribute' });
  });

  it("measures a swizzled row by each release's rule", () => {
    const map =
      '!nvgpu.tensormap.descriptor<tensor = memref<4x16xf32, 3>, swizzle = swizzle_64b, l2promo = none, oob = zero, interleave = none>';
    checkAcross(
      '%m: memref<*xf32>, %i: index',
      `%d = nvgpu.tma.create.descriptor %m box[%i, %i] : memref<*xf32> -> ${map}`,
      {
        17: '',
        19: 'last dimension of 128 bytes',
        21: 'last dimension of 128 bytes',
        22: '',
      },
    );
  });
});

describe('nvvm and rocdl across releases', () => {
  it('follows the spelling of thread extents', () => {
    const marked = (value) => `"demo.op"() {nvvm.maxntid = ${value}} : () -> ()`;
    checkAcross('', marked('[8, 4]'), { 15: '', 17: '', 19: 'must be integer array' });
    checkAcross('', marked('array<i32: 8, 4>'), { 17: 'must be integer array', 19: '' });
  });

  it('loads matrices that have no shape from shared memory alone', () => {
    const load = (type, errors) =>
      checkAcross(
        `%p: ${type}`,
        `%r = nvvm.ldmatrix %p {num = 1 : i32, layout = #nvvm.mma_layout<col>} : (${type}) -> i32`,
        errors,
      );
    load('!llvm.ptr<3>', { 19: '', 21: '' });
    load('!llvm.ptr<1>', { 19: 'expected source pointer in memory space 3' });
  });

  it('checks the fp8 formats that are named by keywords', () => {
    const convert = (format) => `%r = nvvm.convert.f16x2.to.f8x2 <${format}> %h : vector<2xf16> -> i16`;
    checkAcross('%h: vector<2xf16>', convert('e5m2'), { 21: '' });
    checkAcross('%h: vector<2xf16>', convert('ue8m0'), { 21: 'Only .e4m3 or .e5m2 types' });
  });

  it('reads the ops whose syntax leaves out operand types', () => {
    const parameters = '%i: i32, %b: i1, %v: vector<4xi32>';
    checkAcross(parameters, '%r = nvvm.vote.ballot.sync %i, %b : i32', { 13: '', 20: '' });
    checkAcross(parameters, '%r = nvvm.vote.ballot.sync %i, %i : i32', { 19: 'expects different type' });
    checkAcross(parameters, '%r = nvvm.shfl.sync.bfly %i, %i, %i, %i : i32', { 13: '' });
    checkAcross(parameters, '%r = rocdl.buffer.load %v, %i, %i, %b, %b : f32', { 13: '', 17: '' });
    checkAcross(parameters, 'rocdl.buffer.store %i, %v, %i, %i, %b, %i : i32', { 15: 'expects different type' });
  });

  it('checks the wmma ops that spell their shape in their names', () => {
    const result = (count) => `!llvm.struct<(${new Array(count).fill('f32').join(', ')})>`;
    const load = (pointer, count, error) =>
      checkAcross(
        `%p: ${pointer}, %i: i32`,
        `%r = nvvm.wmma.m16n16k16.load.c.f32.row.stride %p, %i : (${pointer}, i32) -> ${result(count)}`,
        { 13: error },
      );
    load('!llvm.ptr<i32, 1>', 8, '');
    load('!llvm.ptr<i32, 4>', 8, 'source pointer in memory space 0, 1, 3');
    load('!llvm.ptr<i32, 1>', 6, 'expected result type of loadCOp');
  });

  it('checks the cp.async that spells no types', () => {
    const parameters = '%s: !llvm.ptr<i8, 3>, %g: !llvm.ptr<i8, 1>';
    checkAcross(parameters, 'nvvm.cp.async.shared.global %s, %g, 8', { 14: '', 16: '' });
    checkAcross(parameters, 'nvvm.cp.async.shared.global %s, %g, 12', {
      14: 'either 4, 8 or 16',
      16: 'either 4, 8 or 16',
    });
    checkAcross(parameters, 'nvvm.cp.async.shared.global %s, %g, 4 {bypass_l1}', { 15: 'bypass l1' });
  });

  it('verifies a target from LLVM 22', () => {
    checkAcross('', '"demo.op"() {t = #nvvm.target<chip = "">} : () -> ()', {
      19: '',
      21: '',
      22: 'chip cannot be empty',
    });
  });

  it('checks the flat operand list of mma.sync', () => {
    checkAcross('%x: f32', '%r = nvvm.mma.sync %x {alayout = "row", blayout = "col"} : (f32) -> f32', {
      14: 'expected operands to be 4 <halfx2>s',
    });
  });
});
