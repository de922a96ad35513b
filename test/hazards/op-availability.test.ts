import { checkHazards } from '../support/hazards';

const kernel = (chip, features, values, body, onModule = '') => `gpu.module @m [#${
  chip.startsWith('sm') ? 'nvvm' : 'rocdl'
}.target<chip = "${chip}"${features && `, features = "${features}"`}>] { ${onModule}
  gpu.func @k(${values}) kernel {
    ${body}
    gpu.return
  }
}`;

const mark = (text) => `// unsupported-on-chip: ${text}`;
const wmma = (a, c) => [
  `%a: ${a}, %c: ${c}`,
  `%d = rocdl.wmma.f32.16x16x16.f16 %a, %a, %c : (${a}, ${a}, ${c}) -> ${c}`,
];
const mma = (shape, a, b, c) => [
  `%a: ${a}, %b: ${b}, %c: ${c}`,
  `%d = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [${shape}]} : (${a}, ${b}, ${c}) -> ${c}`,
];
const fmax = (type) => [
  `%v: ${type}, %r: !llvm.ptr<8>, %i: i32`,
  `rocdl.raw.ptr.buffer.atomic.fmax %v, %r, %i, %i, %i : ${type}`,
];
const SHUFFLE = ['%v: f32, %o: i32', '%w = arith.constant 64 : i32\n%r, %ok = gpu.shuffle up %v, %o, %w : f32'];
const MMA_K8 = mma('16, 8, 8', 'vector<2x2xf16>', 'vector<1x2xf16>', 'vector<2x2xf16>');
const MMA_K16 = mma('16, 8, 16', 'vector<4x2xf16>', 'vector<2x2xf16>', 'vector<2x2xf16>');
const TILE = '!gpu.mma_matrix<8x4xf64, "AOp">';
const F64_LOAD = [
  '%m: memref<8x8xf64>, %i: index',
  `%t = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 8 : index} : memref<8x8xf64> -> ${TILE}`,
];
const WIDE = '+wavefrontsize64';

/** An op, a target that takes it, one that does not, and what the warning says there. */
const CASES = [
  [['', '%b = gpu.cluster_block_id z'], 'sm_121', 'sm_87', 'Chips that can run this op: sm_90, sm_90a, sm_100'],
  [['', '%b = gpu.cluster_dim x'], 'gfx942', 'sm_52', 'no instruction for gpu.cluster_dim'],
  [['', '%t = nvvm.read.ptx.sreg.tid.x : i32'], 'sm_35', 'gfx90a', 'has no nvvm ops'],
  [['', 'nvvm.cp.async.commit.group'], 'sm_80', 'sm_72', 'sm_72 has no nvvm.cp.async.commit.group'],
  [['', '%e = nvvm.elect.sync -> i1'], 'sm_90 +ptx80', 'sm_90 +ptx78', 'needs PTX 8.0'],
  [MMA_K8, 'sm_75', 'sm_70', 'of this shape and type'],
  [MMA_K16, 'sm_80', 'sm_75', 'of this shape and type'],
  [F64_LOAD, 'sm_80', 'sm_75', 'for bf16, tf32 or f64'],
  [['', 'rocdl.s.wait.dscnt 0'], 'gfx1201', 'gfx1151', 'gfx1151 has no rocdl.s.wait.dscnt'],
  [['', 'rocdl.s.wait.dscnt 0'], 'gfx701', 'gfx803', 'gfx1200'],
  [fmax('f32'), 'gfx1030', 'gfx90a', 'f32 form'],
  [wmma('vector<16xf16>', 'vector<8xf32>'), 'gfx1100', `gfx1100 ${WIDE}`, 'for waves of 32 lanes'],
  [wmma('vector<4xf16>', 'vector<4xf32>'), `gfx1200 ${WIDE}`, 'gfx1200', 'for waves of 64 lanes'],
  [wmma('vector<8xf16>', 'vector<8xf32>'), 'gfx1201', 'gfx1101', 'operands of these lengths'],
  [SHUFFLE, `gfx1030 ${WIDE}`, 'gfx1030', 'which has 32'],
  [SHUFFLE, 'gfx908', 'sm_89', 'at most 32'],
];

describe('unsupported-on-chip, for nvvm, nvgpu, rocdl and gpu ops', () => {
  const on = (target, values, body) => kernel(target.split(' ')[0], target.split(' ')[1] ?? '', values, body);
  for (const [[values, body], good, bad, text] of CASES)
    it(`${/[a-z]+\.[\w.]+(?!.*\n)/.exec(body)?.[0]} is for ${good}, not ${bad}`, () => {
      checkHazards(on(good, values, body));
      checkHazards(on(bad, values, `${body} ${mark(text)}`));
    });

  it('knows that the f64 form of an atomic is on other chips than the f32 form', () =>
    checkHazards(on('gfx90a', ...fmax('f64'))));

  it('reports a written PTX version that is older than the chip', () => {
    checkHazards(kernel('sm_120', '+ptx86', '', '', mark('Write +ptx87 or later')));
    checkHazards(kernel('sm_120', '+ptx87', '', ''));
    checkHazards(kernel('sm_120', '', '', ''));
  });
});
