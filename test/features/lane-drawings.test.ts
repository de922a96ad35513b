import assert from 'node:assert/strict';
import { hoverAt } from '../../server/src/features/hover';
import { markup } from '../../server/src/lsp/handlers/conversions';
import { drawn, on } from './drawn';
import { marked } from './marked';

const dpp = (rest) => `func.func @f(%a: i32) {\n  %0 = amdgpu.d‸pp %a %a ${rest} : i32\n  return\n}`;

const shuffle = (mode, offset, width) => `func.func @f(%a: f32, %unknown: i32) {
  %offset = arith.constant ${offset} : i32
  %width = arith.constant ${width} : i32
  %0, %1 = gpu.sh‸uffle ${mode} %a, %offset, %width : f32
  return
}`;

/** The cells of each row of the grid. */
const rows = (snippet, release = 22) =>
  drawn(snippet, release)[1]
    .split('\n')
    .filter((line) => /^\d/.test(line))
    .map((line) => line.split(/ +/).slice(1).join(' '));

const sixteen = (cell) => new Array(16).fill(cell).join(' ');

describe('the lanes of amdgpu.dpp', () => {
  const FIRST_AND_LAST_ROWS = {
    'quad_perm([1 : i32, 0 : i32, 3 : i32, 3 : i32])': [
      '1 0 3 3 5 4 7 7 9 8 11 11 13 12 15 15',
      '49 48 51 51 53 52 55 55 57 56 59 59 61 60 63 63',
    ],
    'row_shl(3 : i32)': ['3 4 5 6 7 8 9 10 11 12 13 14 15 - - -', '51 52 53 54 55 56 57 58 59 60 61 62 63 - - -'],
    'row_shr(3 : i32)': ['- - - 0 1 2 3 4 5 6 7 8 9 10 11 12', '- - - 48 49 50 51 52 53 54 55 56 57 58 59 60'],
    'row_ror(3 : i32)': ['13 14 15 0 1 2 3 4 5 6 7 8 9 10 11 12', '61 62 63 48 49 50 51 52 53 54 55 56 57 58 59 60'],
    row_mirror: ['15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0', '63 62 61 60 59 58 57 56 55 54 53 52 51 50 49 48'],
    row_half_mirror: ['7 6 5 4 3 2 1 0 15 14 13 12 11 10 9 8', '55 54 53 52 51 50 49 48 63 62 61 60 59 58 57 56'],
    wave_shl: ['1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', '49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 -'],
    wave_shr: ['- 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14', '47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62'],
    wave_rol: ['1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16', '49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 0'],
    wave_ror: ['63 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14', '47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62'],
  };
  for (const [kind, expected] of Object.entries(FIRST_AND_LAST_ROWS)) {
    it(`draws ${kind}`, () => {
      const [first, , , last] = rows(dpp(kind));
      assert.deepEqual([first, last], expected);
    });
  }

  it('draws both broadcasts', () => {
    assert.deepEqual(rows(dpp('row_bcast_15')), ['-', 15, 31, 47].map(sixteen));
    assert.deepEqual(rows(dpp('row_bcast_31')), ['-', '-', 31, 31].map(sixteen));
  });

  it('applies the masks before bound_ctrl, and lets a masked lane be read', () => {
    assert.deepEqual(rows(dpp('row_shr(5 : i32) {row_mask = 5 : i32, bank_mask = 6 : i32, bound_ctrl = true}')), [
      '. . . . z 0 1 2 3 4 5 6 . . . .',
      sixteen('.'),
      '. . . . z 32 33 34 35 36 37 38 . . . .',
      sixteen('.'),
    ]);
  });

  it('drops mask bits past the fourth', () => {
    assert.deepEqual(rows(dpp('row_mirror {row_mask = 16 : i32}')), ['.', '.', '.', '.'].map(sixteen));
  });

  it("follows the target's wave size", () => {
    const inModule = (target) => `gpu.module @m [#rocdl.target<${target}>] {\n${dpp('row_mirror')}\n}`;
    assert.equal(rows(inModule('chip = "gfx1100"')).length, 2);
    assert.equal(rows(inModule('chip = "gfx1100", features = "+wavefrontsize64"')).length, 4);
    assert.equal(rows(on('gfx1100', inModule('chip = "gfx942"'))).length, 4);
  });

  it('draws no kind that the chip lacks', () => {
    assert.deepEqual(drawn(on('gfx1100', dpp('wave_shl'))), ['There is no wave_shl on gfx1100.']);
  });

  it('draws nothing for a wrong or half-typed op', () => {
    for (const rest of ['row_shl(16 : i32)', 'row_shl', 'quad_perm([0, 1])', 'quad_perm([0, 1, 2, 4])', 'row_shl('])
      assert.deepEqual(drawn(dpp(rest)), []);
    assert.deepEqual(drawn('"gpu.sh‸uffle"() : () -> ()'), []);
  });

  it('comes first in the hover, unhighlighted and with a legend', () => {
    const { analysis, offset } = marked(on('gfx1100', dpp('row_shr(1 : i32) {bound_ctrl = true}')));
    assert.deepEqual(markup(hoverAt(analysis, offset).paragraphs, 'markdown').value.split('\n').slice(0, 9), [
      'The lane that each lane reads, in a wave of 32:',
      '',
      '```text',
      'lane    0  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15',
      '──────────────────────────────────────────────────────',
      '0-15    z  0  1  2  3  4  5  6  7  8  9 10 11 12 13 14',
      '16-31   z 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30',
      'z = no source: gets 0 (bound_ctrl)',
      '```',
    ]);
  });
});

describe('the lanes of gpu.shuffle', () => {
  it('draws each mode', () => {
    assert.deepEqual(rows(shuffle('xor', 2, 8)), ['2 3 0 1 6 7 4 5']);
    assert.deepEqual(rows(shuffle('up', 2, 8)), ['- - 0 1 2 3 4 5']);
    assert.deepEqual(rows(shuffle('down', 2, 8)), ['2 3 4 5 6 7 - -']);
    assert.deepEqual(rows(shuffle('idx', 2, 8)), ['2 2 2 2 2 2 2 2']);
  });

  it("marks the target's lanes past the width", () => {
    assert.deepEqual(rows(on('sm_80', shuffle('xor', 16, 16))), [sixteen('-'), sixteen('.')]);
  });

  it('draws no more lanes than the target can run', () => {
    const wide = shuffle('xor', 32, 64);
    for (const text of [on('sm_80', wide), on('gfx1250', wide), `gpu.module @m [#nvvm.target] {\n${wide}\n}`]) {
      assert.deepEqual(rows(text), [sixteen('?'), sixteen('?')]);
      assert.match(drawn(text)[2], /a subgroup has 32 lanes/);
    }
    for (const chip of ['gfx942', 'gfx1100']) assert.equal(rows(on(chip, wide)).length, 4);
  });

  it('needs a constant offset, and says which width it assumes', () => {
    assert.deepEqual(drawn(shuffle('xor', 1, 32).replace('%a, %offset', '%a, %unknown')), []);
    const open = shuffle('xor', 1, 32).replace('%offset, %width', '%offset, %unknown');
    assert.equal(drawn(on('gfx942', open))[0], 'The lane that each lane reads, if the width is 64:');
    assert.deepEqual(drawn(shuffle('xor', 1, 1e9)), []);
  });

  it('reads the oldest spelling', () => {
    const old = shuffle('', 1, 4)
      .replace('func.func', 'func')
      .replaceAll('arith.', '')
      .replace('%width : f', '%width xor : f');
    assert.deepEqual(rows(old, 13), ['1 0 3 2']);
  });
});
