import assert from 'node:assert/strict';
import { completionsAt } from '../../server/src/features/completion';
import { applyEdits } from '../../server/src/features/fixes/fix';
import { analyse } from '../support/check';

const file = (line) => `module attributes {gpu.container_module} {
gpu.module @kernels {
  gpu.func @scale(%data: memref<64x64xf32>, %by: f32) workgroup(%w: memref<4xf32, 3>) kernel { gpu.return }
}
memref.global @table : memref<4xi8>
func.func private @pair(index, f32) -> (i1, f32)
func.func @f(%i: index, %x: f32, %m: memref<64x64xf32>, %t: tensor<8x8xf32>, %v: vector<2x4xf32>, %one: vector<1xf32>) {
  ${line}
  return
}
}`;
function complete(line) {
  const text = file(line);
  return completionsAt(analyse(text.replace('‸', ''), 22), text.indexOf('‸'));
}
const inferred = (line) =>
  complete(line)
    .candidates.filter(({ detail }) => detail === 'inferred' || detail === 'rank-reduced')
    .map(({ text }) => text);
const SIZES = 'blocks in (%i, %i, %i) threads in (%i, %i, %i)';
const TILE = 'memref<4x8xf32, strided<[64, 1], offset: ?>>';

describe('completion of inferred types', () => {
  const endings = {
    '%r = memref.subview %m[%i, 0] [4, 8] [1, 1] ‸': [`: memref<64x64xf32> to ${TILE}`],
    '%r = memref.subview %m[%i, 0] [4, 8] [1, 1] : memref<64x64xf32> to mem‸ // tile': [TILE],
    '%r = memref.subview %m[2, 0] [1, 8] [1, 1] : memref<64x64xf32> to ‸': [
      'memref<1x8xf32, strided<[64, 1], offset: 128>>',
      'memref<8xf32, strided<[1], offset: 128>>',
    ],
    '%r = memref.load %m[%i, %i]‸': [' : memref<64x64xf32>'],
    '%r = tensor.collapse_shape %t [[0, 1]] ‸': [': tensor<8x8xf32> into tensor<64xf32>'],
    '%r = vector.extract %v[0] ‸': [': vector<4xf32> from vector<2x4xf32>'],
    '%r = vector.extract %one[0] ‸': [': f32 from vector<1xf32>'],
    '%r = vector.transpose %v, [1, 0] : ‸': ['vector<2x4xf32> to vector<4x2xf32>'],
    '%r = linalg.fill ins(%x : f32) outs(%t : tensor<8x8xf32>) ‸': ['-> tensor<8x8xf32>'],
    '%r:2 = call @pair(%i, %x) ‸': [': (index, f32) -> (i1, f32)'],
    '%r = memref.get_global @table ‸': [': memref<4xi8>'],
    [`gpu.launch_func @kernels::@scale ${SIZES} args(%m : ‸, %x : f32)`]: ['memref<64x64xf32>'],
    '%r = memref.cast %m ‸': [],
    '%r = memref.load %m[%i] ‸': [],
    '%r = memref.load %missing[%i] ‸': [],
    '%r = arith.addf %x, %x : f32 ‸': [],
  };
  for (const [line, expected] of Object.entries(endings)) {
    it(`ends ${line}`, () => {
      assert.deepEqual(inferred(line), expected);
      if (expected.length > 0) assert.equal(complete(line).candidates[0].text, expected[0]);
    });
  }

  for (const line of [
    '%r = arith.addf %x, %x‸',
    '%r = arith.addf %x, %x : f32‸',
    '%r = vector.transpose %v, [1, 0] : vector<2x4xf32> to‸',
    'gpu.launch_func @kernels::@scale‸',
  ])
    it(`opens no list after ${line}`, () => assert.deepEqual(complete(line).candidates, []));

  it("keeps the aliases of the operands' definitions", () => {
    const text = `#shared = 3
!row = vector<4xf32>
func.func @f(%m: memref<3x4xf32, #shared>, %v: !row, %i: index) {
  vector.store %v, %m[%i, %i] ‸
  return
}`;
    const { candidates } = completionsAt(analyse(text.replace('‸', ''), 22), text.indexOf('‸'));
    assert.equal(candidates[0].label, ': memref<3x4xf32, #shared>, !row');
  });

  const ARGS = 'args(%data : memref<64x64xf32>, %by : f32)';

  it("writes a slot for each of a kernel's parameters", () => {
    const [{ text, snippet }] = complete('gpu.launch_func @‸').candidates;
    assert.ok(text.startsWith('@kernels::@scale blocks in (') && text.endsWith(ARGS), text);
    assert.match(snippet, /args\(\$\{7:%data\} : memref<64x64xf32>, \$\{8:%by\} : f32\)$/);
  });

  for (const [written, expected] of [
    ['', ` ${ARGS}`],
    [' args(%argument : f32)', ` ${ARGS.replace('%data', '%argument')}`],
    [' args(%x : f32)', ' args(%x : f32)'],
  ]) {
    it(`completes a kernel before '${written}'`, () => {
      const line = `gpu.launch_func @kernels::@sc‸ ${SIZES}${written}`;
      const { range, candidates } = complete(line);
      const edits = [{ ...range, text: candidates[0].label }, candidates[0].alsoEdits ?? []].flat();
      const after = file(`gpu.launch_func @kernels::@scale ${SIZES}${expected}`);
      assert.equal(applyEdits(file(line).replace('‸', ''), edits), after);
    });
  }
});
