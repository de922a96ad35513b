import assert from 'node:assert/strict';
import { drawn, on } from './drawn';

const lines = (snippet, release = 22) => drawn(snippet, release).flatMap((text) => text.split('\n'));

const inFunction = (parameters, body) => `func.func @f(${parameters}) {\n${body}\nreturn\n}`;

const WORKGROUP = '#gpu.address_space<workgroup>';
const PRIVATE = '#gpu.address_space<private>';
const LAUNCH = 'gpu.launch_func @m::@k blocks in (%c64, %c2, %c1) threads in (%c64, %c2, %c2)';

const program = ({ targets = '', buffers = '', launches = [LAUNCH] }) => `module attributes {gpu.container_module} {
gpu.module @m ${targets} {
  gpu.func @k() ${buffers} kernel { gpu.return }
}
func.func @main(%n: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.addi %c1, %c1 : index
  %c64 = arith.constant 64 : index
  ${launches.join('\n')}
  return
}
}`;

describe('the drawing of a launch', () => {
  const launch = (text) => lines(program({ launches: [text.replace('launch', 'la‸unch')] }));

  it('counts threads for each block and in all', () => {
    assert.deepEqual(launch(LAUNCH), [
      'Block   64 × 2 × 2  256 threads',
      'Grid    64 × 2 × 1  128 blocks',
      'In all              32,768 threads',
    ]);
  });

  it('names sizes that are known only at run time', () => {
    const text = `gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %c1, %f = %c1)
      threads(%g, %h, %i) in (%j = %c64, %k = %c1, %l = %c1) { gpu.terminator }`;
    assert.deepEqual(launch(text), [
      'Block   64 × 1 × 1  64 threads',
      'Grid    %n × 1 × 1  %n blocks',
      'In all              64 × %n threads',
    ]);
  });

  it('adds the memory that the launch itself asks for', () => {
    const text = `%size = arith.constant 2048 : i32
      gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %c1, %f = %c1) threads(%g, %h, %i) in (%j = %c64, %k = %c1, %l = %c1)
      dynamic_shared_memory_size %size workgroup(%w: memref<4xf32, ${WORKGROUP}>) private(%p: memref<2xf32, ${PRIVATE}>)
      { gpu.terminator }`;
    assert.deepEqual(launch(text).slice(3), [
      'Workgroup memory: 16 bytes for each block.',
      'Private memory: 8 bytes for each thread.',
      'Dynamic workgroup memory: 2,048 bytes for each block.',
    ]);
  });

  it('stays narrow where several sizes are unknown', () => {
    assert.equal(launch(LAUNCH.replaceAll('%c2', '%n'))[2], 'In all                4,096 × ? threads');
  });

  it('shows clusters', () => {
    assert.equal(
      launch(LAUNCH.replace('blocks', 'clusters in (%c2, %c1, %c1) blocks'))[1],
      'Cluster  2 × 1 × 1   2 blocks',
    );
  });
});

describe('the drawing of a kernel', () => {
  const kernel = (parts) => lines(program(parts).replace('gpu.func', 'gpu.f‸unc'));

  it("holds its memory against each chip's limit, on its op, its name and a launch", () => {
    const text = program({
      targets: '[#rocdl.target<chip = "gfx950">, #nvvm.target<chip = "sm_80">]',
      buffers: `workgroup(%a: memref<16384xf32, ${WORKGROUP}>, %b: memref<16384xi8, ${WORKGROUP}>) private(%p: memref<4xf32, ${PRIVATE}>)`,
    });
    for (const [plain, mark] of [
      ['gpu.func', 'gpu.f‸unc'],
      ['@k(', '@‸k('],
      ['::@k', '::@‸k'],
    ]) {
      assert.deepEqual(lines(text.replace(plain, mark)), [
        'Workgroup memory: 81,920 bytes (80 KiB) for each block.',
        'gfx950  ██████████░░░░░░░░░░  50% of 160 KiB',
        'sm_80   ████████████████████  32,768 bytes over 48 KiB',
        'Private memory: 16 bytes for each thread.',
        'Occupancy, for blocks of 256 threads with 81,920 bytes of workgroup memory',
        '  gfx950: up to 2 blocks on one CU (8 of 32 waves), limited by workgroup memory',
        '  sm_80: up to 2 blocks on one SM (16 of 64 warps), limited by workgroup memory',
        'Registers are not known, and may allow fewer blocks.',
        'Launches',
        '  @main, line 9: 128 blocks of 256 threads',
      ]);
    }
  });

  it('counts the globals that it reaches, and names other workgroup memory', () => {
    const tile = `memref<12288xf32, ${WORKGROUP}>`;
    const module = (buffers, body) => `gpu.module @m [#rocdl.target<chip = "gfx942">] {
      memref.global "private" @a : ${tile}
      memref.global "private" @b : ${tile}
      memref.global "private" @host : memref<4xf32>
      func.func @helper() { %b = memref.get_global @b : ${tile} func.call @helper() : () -> () return }
      gpu.f‸unc @k() ${buffers} kernel { ${body} gpu.return }
    }`;
    const get = (value) => `${value} = memref.get_global @a : ${tile}`;
    assert.deepEqual(lines(module('', `${get('%x')} ${get('%y')} func.call @helper() : () -> ()`)).slice(0, 2), [
      'Workgroup memory: 98,304 bytes (96 KiB) for each block, all of it in globals.',
      'gfx942  ████████████████████  32,768 bytes over 64 KiB',
    ]);
    const small = `memref<4xf32, ${WORKGROUP}>`;
    assert.equal(
      lines(module(`workgroup(%w: ${small})`, `${get('%x')} %y = memref.alloc() : ${small}`))[0],
      'Workgroup memory: 49,168 bytes (48.02 KiB) for each block, 49,152 bytes (48 KiB) of it in globals; allocs take up to ' +
        '16 bytes more. The module has 49,152 bytes (48 KiB) in globals that this kernel does not use.',
    );
  });

  it('counts the globals of a lowered kernel', () => {
    const text = `gpu.module @m {
      llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<64 x f32>
      llvm.func @‸k(%n: i32) attributes {gpu.kernel} { %p = llvm.mlir.addressof @tile : !llvm.ptr<3> llvm.return }
    }`;
    assert.deepEqual(lines(text), [
      'Workgroup memory: 256 bytes for each block, all of it in globals.',
      'No launch in this file.',
    ]);
  });

  it('claims no size that it does not know, and no limit without a chip', () => {
    const buffers = `workgroup(%a: memref<4xf32, ${WORKGROUP}>, %b: memref<?xf32, ${WORKGROUP}>)`;
    assert.deepEqual(kernel({ buffers, launches: [] }), [
      'Workgroup memory: at least 16 bytes for each block.',
      'Private memory: none declared.',
      'No launch in this file.',
    ]);
  });

  it('lists the first few launches, half-typed ones too', () => {
    const listed = kernel({ launches: ['gpu.launch_func @m::@k blocks in (', ...new Array(6).fill(LAUNCH)] }).slice(2);
    assert.deepEqual(listed.slice(0, 2), ['The first 5 of 7 launches', '  @main, line 9: size unknown']);
    assert.equal(listed.length, 6);
  });
});

describe('the drawing of a matrix product', () => {
  const product = (op, head, tail, a, c) =>
    inFunction(`%a: ${a}, %c: ${c}`, `%d = amdgpu.‸${op} ${head} %a * %a + %c ${tail} : ${a}, ${a}, ${c}`);

  it('is the same for both spellings of an mfma', () => {
    const types = ['vector<8xf16>', 'vector<16xf32>'];
    const expected = [
      'D = A × B + C, with M×N×K = 32×32×16:',
      '      Matrix     Each lane holds',
      'A     32×16 f16  8 × f16',
      'B     16×32 f16  8 × f16',
      'C, D  32×32 f32  16 × f32',
      'Chips: gfx950. Not on gfx942.',
    ];
    const attributes = '{m = 32 : i32, n = 32 : i32, k = 16 : i32, blocks = 1 : i32} blgp = none';
    const spelt = lines(on('gfx942', product('mfma', '32x32x16', 'blgp = none', ...types)));
    assert.deepEqual(spelt.slice(0, expected.length), expected);
    assert.deepEqual(lines(on('gfx942', product('mfma', '', attributes, ...types)), 21), spelt);
  });

  it('counts blocks, and says where no chip has the shape', () => {
    const blocks = lines(product('mfma', '4x4x1', '{blocks = 16 : i32} blgp = none', 'f32', 'vector<4xf32>'));
    assert.equal(blocks[0], 'D = A × B + C, with M×N×K = 4×4×1, on 16 blocks at once:');
    const absent = lines(product('mfma', '16x16x16', 'blgp = none', 'vector<4xf32>', 'vector<4xf32>'));
    assert.equal(absent.at(-1), 'No known chip has this shape with these types.');
  });

  it('works out the shape of a wmma that spells none', () => {
    const types = ['vector<8xf16>', 'vector<8xf32>'];
    const spelt = lines(product('wmma', '16x16x16', '', ...types));
    assert.equal(spelt[5], 'Chips: gfx1200, gfx1201, gfx12-generic.');
    assert.deepEqual(lines(product('wmma', '', '', ...types), 21), spelt);
    const shapeOn = (chip) => lines(on(chip, product('wmma', '', '', 'vector<16xi4>', 'vector<8xi32>')), 21)[0];
    assert.match(shapeOn('gfx1100'), /16×16×16:/);
    assert.match(shapeOn('gfx1200'), /16×16×32:/);
  });
});

describe('the drawing of an async token', () => {
  it('follows its dependencies, each once', () => {
    const body = `%a = gpu.wait async
      %m, %b = gpu.alloc async [%a] () : memref<4xf32>
      %‸c = gpu.dealloc async [%b, %a, %given] %m : memref<4xf32>`;
    assert.deepEqual(lines(inFunction('%given: !gpu.async.token', body)), [
      'Waits for:',
      'Token  Op           Line  After',
      '%c     gpu.dealloc  4     %b, %a, %given',
      '%b     gpu.alloc    3     %a',
      '%a     gpu.wait     2     nothing',
      '…',
    ]);
  });

  it('follows a loop', () => {
    const body = `%a = gpu.wait async
      %‸r = scf.for %i = %n to %n step %n iter_args(%t = %a) -> !gpu.async.token {
        %u = gpu.wait async [%t]
        scf.yield %u : !gpu.async.token
      }`;
    assert.deepEqual(lines(inFunction('%n: index', body)), [
      'Depending on the path through branches and loops, waits for:',
      'Token  Op        Line  After',
      '%u     gpu.wait  4     %t',
      '%a     gpu.wait  2     nothing',
    ]);
  });

  it('cuts a long chain short', () => {
    const chain = Array.from({ length: 30 }, (_, at) => `%t${at + 1} = gpu.wait async [%t${at}]`).join('\n');
    const found = lines(inFunction('%t0: !gpu.async.token', `${chain}\ngpu.wait [%‸t30]`));
    assert.deepEqual(found.slice(-2), ['%t23   gpu.wait  24    %t22', '…']);
  });

  it('says nothing of a token from an unknown op', () => {
    assert.deepEqual(lines('%‸t = "a.b"() : () -> !gpu.async.token'), []);
  });
});
