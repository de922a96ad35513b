import assert from 'node:assert/strict';
import { drawn } from '../features/drawn';
import { diagnose } from '../support/check';

const targetOf = (chip) => (chip ? `[#${chip.startsWith('sm') ? 'nvvm' : 'rocdl'}.target<chip = "${chip}">]` : '');

/** A kernel that makes one access to `%m`, at indices that are affine in the thread's `x` and `y`. */
function kernel({ chip = 'sm_80', block = '64, 1, 1', shape, at, vector = '', isStore = false, isGlobal = false }) {
  const type = `memref<${shape}${isGlobal ? '' : ', 3'}>`;
  const value = vector ? `vector<${vector}>` : shape.split('x').at(-1);
  const indices = at.map((index, n) => `%i${n} = affine.apply affine_map<(x, y) -> (${index})>(%x, %y)`);
  const operand = `%m[${at.map((_, n) => `%i${n}`).join(', ')}] : ${type}${vector && `, ${value}`}`;
  const dialect = vector ? 'vector' : 'memref';
  return `gpu.module @kernels ${targetOf(chip)} {
    gpu.func @k(%v: ${value}${isGlobal ? `, %m: ${type})` : `) workgroup(%m: ${type})`}
        kernel ${block && `attributes {known_block_size = array<i32: ${block}>}`} {
      %x = gpu.thread_id x
      %y = gpu.thread_id y
      ${indices.join('\n')}
      ${isStore ? `${dialect}.st‸ore %v,` : `%0 = ${dialect}.lo‸ad`} ${operand}
      gpu.return
    }
  }`;
}

function reported(options) {
  const found = diagnose(kernel(options).replace('‸', ''), 22);
  // The kernels are too small to fill their tile first.
  const others = found.filter(({ code }) => !['uninitialized-read', 'workgroup-race', 'global-race'].includes(code));
  return others.map(({ text }) => text).join('\n');
}

const COLUMN = { shape: '64x32xf32', at: ['x', '0'] };

describe('bank-conflict', () => {
  it('gives the degree, two threads and the padding', () => {
    const text = reported(COLUMN);
    assert.match(text, /32-way .* sm_80: thread \(0, 0, 0\) reads %m\[0, 0\] and thread \(1, 0, 0\) reads %m\[1, 0\]/);
    assert.match(text, /from 32 to 33 elements removes it/);
  });

  for (const [name, options, degree, columns] of [
    ['halves', { shape: '64x64xf16', at: ['x', '0'] }, 32, 66],
    ['vectors, which stay aligned', { shape: '64x64xf16', at: ['x', '0'], vector: '8xf16' }, 8, 72],
    ['a block of two dimensions', { block: '16, 16, 1', shape: '16x16xf32', at: ['x', 'y'] }, 8, 18],
    ['64 banks', { ...COLUMN, chip: 'gfx950' }, 32, 33],
    ['eight bytes a lane', { chip: 'gfx942', shape: '64x16xf64', at: ['x', '0'] }, 16, 17],
  ]) {
    it(`names a padding that works for ${name}`, () => {
      assert.match(reported(options), new RegExp(`^${degree}-way.* to ${columns} elements removes it`, 's'));
      const padded = { ...options, shape: options.shape.replace(/x\d+x/, `x${columns}x`) };
      assert.match(drawn(kernel(padded))[0], /^No bank conflict/);
    });
  }

  it('tries the padding on both halves of a word', () => {
    const options = { block: '32, 2, 1', shape: '32x32xf16', at: ['x', 'y'] };
    assert.match(reported(options), /from 32 to 34 elements removes it/);
    assert.match(drawn(kernel({ ...options, shape: '32x33xf16' }))[0], /^2-way/);
  });

  it('pads the rows of the tile behind a view of one column', () => {
    const view = 'memref<64xf32, strided<[32], offset: 3>, 3>';
    const text = kernel({ ...COLUMN, isStore: true }).replace(
      /memref.st‸ore.*/,
      `%column = memref.subview %m[0, 3] [64, 1] [1, 1] : memref<64x32xf32, 3> to ${view}
       memref.store %v, %column[%x] : ${view}`,
    );
    assert.match(diagnose(text, 22)[0].text, /bank 3.*each row from 32 to 33/s);
  });

  it('pads a flat buffer through its index', () => {
    assert.match(reported({ shape: '512xf32', at: ['x * 4'] }), /^4-way.*i \+ i \/ 32, removes it/s);
    assert.equal(reported({ shape: '512xf32', at: ['x * 4 + (x * 4) floordiv 32'] }), '');
  });

  it('passes over broadcasts, two ways, rotated rows and neighbouring vectors', () => {
    assert.equal(reported({ shape: '64x32xf32', at: ['y', '0'] }), '');
    assert.equal(reported({ shape: '512xf32', at: ['x * 2'] }), '');
    assert.equal(reported({ shape: '64x32xf32', at: ['x', '(x + 5) mod 32'] }), '');
    assert.equal(reported({ shape: '512xf32', at: ['x * 4'], vector: '4xf32' }), '');
  });

  it('pairs the lanes of wide reads on gfx942, but not of writes', () => {
    const options = { chip: 'gfx942', shape: '64x32xf32', at: ['x', '(x floordiv 16) * 4'], vector: '4xf32' };
    assert.match(reported(options), /^4-way/);
    assert.match(reported({ ...options, isStore: true }), /^8-way/);
  });

  it('rests on no unconfirmed figure and no unknown size', () => {
    assert.equal(reported({ ...COLUMN, chip: 'gfx90a' }), '');
    assert.equal(reported({ ...COLUMN, chip: 'gfx950', isStore: true }), '');
    assert.equal(reported({ ...COLUMN, shape: '64x32xf64' }), '');
    assert.equal(reported({ ...COLUMN, block: '' }), '');
  });

  it('reports without a target what every chip has', () => {
    assert.match(reported({ ...COLUMN, chip: '' }), /^16-way bank conflict or worse on every chip/);
    assert.equal(reported({ chip: '', shape: '512xf32', at: ['x * 4'] }), '');
  });
});

describe('uncoalesced-access', () => {
  const global = (options) => reported({ isGlobal: true, ...options });

  it('counts the sectors of a warp or a wave', () => {
    assert.match(global(COLUMN), /32 sectors of 32 bytes for 128 bytes, 8 times the 4/);
    assert.match(global({ ...COLUMN, chip: 'gfx942' }), /64 sectors of 32 bytes for 256 bytes, 8 times the 8/);
    assert.match(global({ ...COLUMN, chip: '' }), /8 times/);
  });

  it('passes over lesser waste, a broadcast and long vectors', () => {
    assert.equal(global({ shape: '512xf32', at: ['x * 4'] }), '');
    assert.equal(global({ shape: '512xf32', at: ['7'] }), '');
    assert.equal(global({ ...COLUMN, vector: '32xf32' }), '');
    assert.equal(global({ block: '16, 16, 1', shape: '16x64xf32', at: ['x', 'y'] }), '');
  });

  it('needs the waste to hold in lines too, where the chip may have them', () => {
    const few = { block: '8, 1, 1', shape: '64xf32', at: ['x * 8'] };
    assert.match(global(few), /8 sectors/);
    assert.equal(global({ ...few, chip: 'gfx942' }), '');
    assert.equal(global({ ...few, chip: '' }), '');
  });
});

describe('the drawing of a load or store', () => {
  it('shows elements and banks', () => {
    const [verdict, , elements, , banks] = drawn(kernel({ shape: '64x8xf32', at: ['x', '1'] }));
    assert.match(verdict, /^8-way bank conflict on sm_80: lanes 0, 4, 8, …, 28 want different words of bank 1\./);
    assert.match(elements, /8-15 +8,1 +9,1 +10,1/);
    assert.match(banks, /0-15 +1 +9 +17 +25 +1 /);
  });

  it('shows the share of fetched bytes, in lines on AMD', () => {
    const options = { isGlobal: true, shape: '128xf32', at: ['x * 2'] };
    const [verdict, , , , sectors] = drawn(kernel(options));
    assert.match(verdict, /^50% .* 128 bytes in 8 sectors of 32 bytes, where 4 would do/);
    assert.match(sectors, /16-31 +4 +4 +4 +4 +5/);
    assert.match(drawn(kernel({ ...options, chip: 'gfx942' }))[0], /256 bytes in 4 lines of 128 bytes/);
  });

  it('says what it assumes', () => {
    const text = drawn(kernel({ ...COLUMN, chip: 'gfx90a', block: '' })).join('\n');
    assert.match(text, /32-way.*assumed to be served.*size is not known/s);
  });
});
