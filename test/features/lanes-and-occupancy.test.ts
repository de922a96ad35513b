import assert from 'node:assert/strict';
import { drawn, on } from './drawn';

const text = (snippet) => drawn(snippet).join('\n');

function assertHas(shown, ...parts) {
  for (const part of parts) assert.ok(shown.includes(part), `no '${part}' in\n${shown}`);
}

describe('the lanes of a matrix product', () => {
  const amd = (head, tail, a, c) =>
    text(`func.func @f(%a: ${a}, %c: ${c}) { %d = amdgpu.‸${head} %a * %a + %c ${tail} : ${a}, ${a}, ${c} return }`);
  const nvidia = (shape, a, b, c) =>
    text(`func.func @f(%a: ${a}, %b: ${b}, %c: ${c}) {
      %d = nvgpu.‸mma.sync(%a, %b, %c) {mmaShape = [${shape}]} : (${a}, ${b}, ${c}) -> ${c} return }`);

  it('gives an mfma as formulas and for some lanes', () => {
    assertHas(
      amd('mfma 32x32x8', 'blgp = none', 'vector<4xf16>', 'vector<16xf32>'),
      'A[i][k]  i = l % 32\n         k = 4 × (l / 32) + e\n',
      'C[i][j]  i = 8 × (e / 4) + 4 × (l / 32) + e % 4\n',
      'lane 32  A[0][4..7]\n         B[4..7][0]\n         C[4..7, 12..15, 20..23, 28..31][0]',
    );
  });

  it('numbers blocks, and says where lanes are permuted', () => {
    const shown = amd('mfma 4x4x1', '{blocks = 16 : i32} blgp = rotate_16_right', 'f32', 'vector<4xf32>');
    assertHas(shown, 'b = l / 4', 'lane 63  A[15][3][0]', 'C[15][0..3][3]', 'before cbsz, abid and blgp');
  });

  it("tells a wmma's generation and wave size from its vectors", () => {
    const wmma = (...rest) => amd('wmma 16x16x16', ...rest);
    assertHas(wmma('', 'vector<16xf16>', 'vector<8xf32>'), 'lane 16  A[0][0..15]', 'C[1, 3, 5, 7, 9, 11, 13, 15][0]');
    assertHas(wmma('{subwordOffset = 1 : i32}', 'vector<16xf16>', 'vector<8xf16>'), 'of 64 lanes', 'where e % 2 = 1');
    assertHas(wmma('', 'vector<8xf16>', 'vector<8xf32>'), 'lane 16  A[0][4..7, 12..15]', 'C[8..15][0]');
    assertHas(wmma('', 'vector<4xf16>', 'vector<4xf32>'), 'lane 32  A[0][8..11]', 'C[4..7][0]');
  });

  it('gives the shapes of gfx950 and gfx1250, whose order of k is free', () => {
    assertHas(
      amd('mfma 16x16x32', 'blgp = none', 'vector<8xf16>', 'vector<4xf32>'),
      'k = 8 × (l / 16) + e',
      'number k',
    );
    assertHas(amd('wmma 16x16x32', '', 'vector<16xf16>', 'vector<8xf32>'), 'lane 16  A[0][16..31]', 'C[8..15][0]');
  });

  it('gives an mma.sync', () => {
    const half = nvidia('16, 8, 16', 'vector<4x2xf16>', 'vector<2x2xf16>', 'vector<2x2xf32>');
    assertHas(half, 'lane 1   A[0, 8][2..3, 10..11]\n         B[2..3, 10..11][0]\n         C[0, 8][2..3]');
    assertHas(half, 'i = 8 × (e / 2 % 2) + l / 4');
    const double = nvidia('8, 8, 4', 'vector<1x1xf64>', 'vector<1x1xf64>', 'vector<1x2xf64>');
    assertHas(double, 'lane 31  A[7][3]\n         B[3][7]\n         C[7][6..7]');
  });

  it('says so where it has no layout', () => {
    assertHas(nvidia('16, 16, 8', 'vector<2x2xf16>', 'vector<2x2xf16>', 'vector<4x2xf16>'), 'is not known');
  });
});

describe('the occupancy of a kernel', () => {
  const WORKGROUP = '#gpu.address_space<workgroup>';
  const kernel = (chip, bytes, ...launches) =>
    text(
      on(
        chip,
        `module attributes {gpu.container_module} {
      gpu.module @m { gpu.func @‸k() ${bytes ? `workgroup(%w: memref<${bytes}xi8, ${WORKGROUP}>)` : ''} kernel { gpu.return } }
      func.func @main(%n: index) {
        %c1 = arith.constant 1 : index
        %c64 = arith.constant 64 : index
        %c250 = arith.constant 250 : index
        %more = arith.constant 16384 : i32
        ${launches.map(([threads, rest = '']) => `gpu.launch_func @m::@k blocks in (%c1, %c1, %c1) threads in (${threads}, %c1, %c1) ${rest}`).join('\n')}
        return
      } }`,
      ),
    );

  it('names what limits the blocks', () => {
    assertHas(
      kernel('sm_80', 0, ['%c250']),
      'up to 8 blocks on one SM (64 of 64 warps), limited by threads',
      'Registers',
    );
    assertHas(kernel('sm_86', 0, ['%c64']), 'up to 16 blocks on one SM (32 of 48 warps), limited by the block limit');
    assertHas(kernel('gfx942', 0, ['%c64']), 'up to 32 blocks on one CU (32 of 32 waves), limited by threads');
    assertHas(kernel('gfx942', 70000, ['%c64']), 'no block fits, limited by workgroup memory');
  });

  it("adds each launch's dynamic memory, and what the system reserves", () => {
    const shown = kernel('sm_75', 16384, ['%c64'], ['%c64'], ['%c64', 'dynamic_shared_memory_size %more']);
    assert.deepEqual(shown.match(/up to \d+ blocks/g), ['up to 4 blocks', 'up to 2 blocks']);
    assertHas(kernel('sm_86', 25600, ['%c64']), 'up to 3 blocks');
  });

  it('says when the kernel was not analysed', () => {
    const hover = (body) =>
      text(`gpu.module @m { gpu.func @‸k(%m: memref<64xf32>, %v: f32) kernel
      attributes {known_block_size = array<i32: 1024, 1, 1>} { %t = gpu.thread_id x\n${body}\ngpu.return } }`);
    assert.doesNotMatch(hover(''), /skipped/);
    assertHas(hover('%x = arith.addf %v, %missing : f32'), 'skipped this kernel', 'has errors');
    assertHas(hover('memref.store %v, %m[%t] : memref<64xf32>\n'.repeat(20000)), 'skipped this kernel', 'budget');
  });

  it('claims no more than it knows', () => {
    assertHas(
      kernel('gfx942', 16384, ['%n']),
      'blocks of unknown size',
      'up to 4 blocks on one CU, limited by workgroup',
    );
    assert.doesNotMatch(kernel('sm_72', 16384, ['%c64']), /Occupancy/);
  });
});
