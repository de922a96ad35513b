import assert from 'node:assert/strict';
import { fixesIn } from '../../server/src/features/fixes';
import { applyEdits } from '../../server/src/features/fixes/fix';
import { analyse, diagnose } from '../support/check';

const ARGUMENTS = '%m: memref<8x16xf32>, %t: tensor<8x16xf32>, %v: vector<2x4xf32>, %i: index, %n: i32';
const inFunction = (body) => `func.func private @g(i32) -> f32\nfunc.func @f(${ARGUMENTS}) {\n  ${body}\n  return\n}`;

/** `«old|new»` marks what the first preferred fix changes. */
function assertFixes(marked) {
  const [before, after] = ['$1', '$2'].map((side) => marked.replace(/«(.*?)\|(.*?)»/g, side));
  const fix = fixesIn(analyse(before, 22), { start: 0, end: before.length }).find(({ isPreferred }) => isPreferred);
  assert.equal(applyEdits(before, fix?.edits ?? []), after);
  assert.deepEqual(
    diagnose(after, 22).filter(({ severity }) => severity === 'error'),
    [],
  );
}

describe('fixes that write types', () => {
  const ROW = '«memref<5xf32>|memref<4xf32, strided<[1], offset: ?>>»';
  for (const body of [
    `%s = memref.subview %m[%i, 0] [1, 4] [1, 1] : memref<8x16xf32> to ${ROW}\n  %x = memref.load %s[%i] : ${ROW}`,
    '%s = tensor.extract_slice %t[0, 0] [4, 1] [1, 1] : tensor<8x16xf32> to tensor<«5|4»xf32>',
    '%s = memref.reinterpret_cast %m to offset: [2], sizes: [4], strides: [3] : memref<8x16xf32> to memref<4xf32«|, strided<[3], offset: 2>»>',
    '%s = vector.bitcast %v : vector<2x4xf32> to vector<2x«4|8»xf16>',
    `%a = vector.transpose %v, [1, 0] : vector<2x4xf32> to vector<«4x3|4x2»xf32>
  %b = arith.addf %a, %a : vector<«4x3|4x2»xf32>
  %c = vector.transpose %b, [1, 0] : vector<«4x3|4x2»xf32> to vector<«3x4|2x4»xf32>
  vector.print %c : vector<«3x4|2x4»xf32>`,
    '%r = func.call @g(%n) : (i32) -> «i32|f32»\n  vector.print %r : «i32|f32»',
    '%r = func.call @g(%n)«| : (i32) -> f32»',
    '%x = memref.load %m[%i, %i]«| : memref<8x16xf32>»',
    '%s = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<8x16xf32>«| to memref<2x2xf32, strided<[16, 1]>>»',
    '%s = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<8x16xf32> to«| memref<2x2xf32, strided<[16, 1]>>» // rows',
    '%s = tensor.collapse_shape %t [[0, 1]]«| : tensor<8x16xf32> into tensor<128xf32>»',
    `%s = memref.subview %m[%i, 0] [1, 4] [1, 1] : memref<8x16xf32> to ${ROW}
  %c = arith.constant true
  %o = scf.if %c -> ${ROW} { scf.yield %s : ${ROW} } else { scf.yield %s : ${ROW} }
  cf.br ^next(%o : ${ROW})
^next(%a: ${ROW}):
  %x = memref.load %a[%i] : ${ROW}`,
    `%s = memref.subview %m[%i, 0] [1, 4] [1, 1] : memref<8x16xf32>«| to memref<4xf32, strided<[1], offset: ?>>»
  %x = memref.load %s[%i] : ${ROW}`,
    '%r = vector.extract %v[0]«| : vector<4xf32> from vector<2x4xf32>»',
    '%r = vector.load %m[%i, %i] : memref<8x16xf32>, vector<4x«i32|f32»>',
    '%r = linalg.copy ins(%t : tensor<8x16xf32>) outs(%t : tensor<8x16xf32>)«| -> tensor<8x16xf32>»',
    'scf.for %j = %i to %i«| step» %i { }',
    '%w = arith.extsi %n : i32«| to» i64',
    '%c = arith.constant 0 : «idnex|index»',
    '%a = memref.alloca() : «memerf|memref»<4xf32>',
    '%a = memref.alloca() : memref<4x«f23|f32»>',
  ])
    it(body.split('\n')[0], () => assertFixes(inFunction(body)));

  it('follows a returned value into the signature and its calls', () => {
    const type = 'tensor<«7|8»xf32>';
    assertFixes(`func.func @flat(%t: tensor<2x4xf32>) -> ${type} {
  %r = tensor.collapse_shape %t [[0, 1]] : tensor<2x4xf32> into ${type}
  return %r : ${type}
}
func.func @main(%t: tensor<2x4xf32>) {
  %r = call @flat(%t) : (tensor<2x4xf32>) -> ${type}
  return
}`);
  });

  it('takes the spelling of a use that cannot change, where the op allows it', () => {
    assertFixes(`func.func @f(%m: memref<4xf32>) -> memref<2xf32, strided<[1]>> {
  %s = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2xf32«|, strided<[1]>»>
  return %s : memref<2xf32, strided<[1]>>
}`);
  });

  it("writes a launch argument's type", () => {
    assertFixes(`module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k(%x: f32) kernel { gpu.return } }
  func.func @f(%i: index, %x: f32) {
    gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%x«| : f32»)
    return
  }
}`);
  });

  it('offers each value of a missing attribute', () => {
    const text = inFunction('%d = "gpu.thread_id"() : () -> index');
    const fixes = fixesIn(analyse(text, 22), { start: 0, end: text.length }).filter(({ title }) =>
      title.includes('dimension ='),
    );
    assert.deepEqual(
      fixes.map(({ edits }) => applyEdits(text, edits)),
      ['x', 'y', 'z'].map((axis) =>
        inFunction(`%d = "gpu.thread_id"() <{dimension = #gpu<dim ${axis}>}> : () -> index`),
      ),
    );
  });

  it('offers a missing dimension on the line of its op, and prefers none', () => {
    for (const next of ['', '\n  %c = arith.constant 1 : index']) {
      const text = inFunction(`%d = gpu.thread_id${next}`);
      const start = text.indexOf('thread_id');
      const fixes = fixesIn(analyse(text, 22), { start, end: start }).filter(({ title }) => title.startsWith('Insert'));
      assert.deepEqual(
        fixes.map(({ edits, isPreferred }) => [applyEdits(text, edits), isPreferred]),
        ['x', 'y', 'z'].map((axis) => [inFunction(`%d = gpu.thread_id ${axis}${next}`), undefined]),
      );
    }
  });
});
