import assert from 'node:assert/strict';
import { leaves, migrates } from '../support/migrate';

const inFunction = (parameters, body, name = 'func.func') => `${name} @f(${parameters}) {\n${body}\n  return\n}\n`;

describe('migrating the language and the core dialects', () => {
  it('moves the ops of std, and keeps a bare return', () => {
    const body = `  %c = constant 1 : i32 // one
  %f = constant @f : (i32, memref<?xf32>) -> ()
  %z = constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %s = shift_left %a, %c : i32
  %r = rank %m : memref<?xf32>
  %p = cmpi slt, %a, %s : i32
  %w = unrealized_conversion_cast %a : i32 to i64
  cond_br %p, ^end, ^end
^end:`;
    const parts = ['arith.constant 1 : i32 // one', 'complex.constant', 'arith.shli', 'memref.rank', '\n  return'];
    migrates(13, inFunction('%a: i32, %m: memref<?xf32>', body, 'func'), parts);
  });

  it('carries generic modules and functions', () => {
    const text = `"module"() ({
  "func"() ({
    "std.return"() : () -> ()
  }) {sym_name = "f", type = () -> ()} : () -> ()
}) : () -> ()`;
    migrates(13, text, ['"builtin.module"', '"func.func"', 'function_type = ', '"func.return"']);
  });

  it('respells aliases, dialect bodies and arrays', () => {
    migrates(14, '!t = type !my<"pair<i32>">\n!u = type !my<"a < b">', ['!t = !my<pair<i32>>', '!u = !my<"a < b">']);
    migrates(15, '"my.op"() {a = [:i32 1, 2], operand_segment_sizes = dense<0> : vector<2xi32>} : () -> ()', [
      'a = array<i32: 1, 2>',
      'operandSegmentSizes = array<i32: 0, 0>',
    ]);
  });

  it('keeps one type for a layout that is spelt in two ways', () => {
    const text = inFunction(
      '%m: memref<4x4xf32, offset: 2, strides: [8, 1]>, %v: memref<4xf32, offset: 0, strides: [1]>',
      '  "my.use"(%m, %v) : (memref<4x4xf32, affine_map<(d0, d1) -> (d0 * 8 + d1 + 2)>>, memref<4xf32>) -> ()',
    );
    migrates(15, text, '(memref<4x4xf32, strided<[8, 1], offset: 2>>, memref<4xf32>)');
  });

  it('computes the dynamic sizes of an expansion', () => {
    const custom = '  %e = memref.expand_shape %m [[0, 1]] : memref<?xf32> into memref<?x4xf32>';
    const generic = '  %e = "memref.expand_shape"(%m) {reassociation = [[0, 1]]} : (memref<?xf32>) -> memref<?x4xf32>';
    migrates(17, inFunction('%m: memref<?xf32>', custom), ['arith.divui %dim, %c4', 'output_shape [%size, 4]']);
    migrates(17, inFunction('%m: memref<?xf32>', generic), '(%m, %size)');
  });

  it('casts a subview to its old type, unless that was wrong', () => {
    const view = (layout) =>
      inFunction(
        '%m: memref<?x?xf32>',
        `  %v = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<?x?xf32> to memref<2x2xf32, ${layout}>
  "my.use"(%v) : (memref<2x2xf32, ${layout}>) -> ()`,
      );
    migrates(17, view('strided<[?, 1], offset: ?>'), '%v = memref.cast %v_view');
    leaves(17, view('strided<[?, 3], offset: ?>'), /contradicts/);
  });

  for (const between of ['', '    // the largest\n', '    %y = arith.negf %x : f32\n'])
    it(`joins reductions with ${JSON.stringify(between)} between them`, () => {
      const reduce = (op) => `    scf.reduce(%x) : f32 {
    ^bb0(%a: f32, %b: f32):
      %c = arith.${op} %a, %b : f32
      scf.reduce.return %c : f32
    }\n`;
      const loop = `  %r:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %x) -> (f32, f32) {
${reduce('addf')}${between}${reduce('maxf')}    scf.yield
  }`;
      const result = migrates(17, inFunction('%n: index, %x: f32', loop), ['(%x, %x : f32, f32)', between]);
      assert.match(result, /arith\.addf.*arith\.maximumf/s);
    });

  it('names the outputs of a parallel loop over tensors', () => {
    const loop = `  %r = scf.foreach_thread (%i) in (%n) -> tensor<8xf32> {
    scf.foreach_thread.perform_concurrently {
      tensor.parallel_insert_slice %s into %t[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }`;
    const text = inFunction('%n: index, %s: tensor<1xf32>, %t: tensor<8xf32>', loop);
    migrates(15, text, ['scf.forall (%i) in (%n) shared_outs(%out = %t)', 'into %out[']);
  });

  it('completes the lists of a slice', () => {
    const body = '  %v = memref.subview %m[0] [2] [1] : memref<4x8xf32> to memref<2x8xf32>';
    migrates(13, inFunction('%m: memref<4x8xf32>', body, 'func'), '%m[0, 0] [2, 8] [1, 1]');
  });

  it('gives a reshape of a plain memref no layout', () => {
    const type = 'memref<2x4xf32, offset: 0, strides: [4, 1]>';
    const body = `  %e = memref.expand_shape %m [[0, 1]] : memref<8xf32> into ${type}
  "my.use"(%e) : (${type}) -> ()`;
    migrates(15, inFunction('%m: memref<8xf32>', body), 'memref<2x4xf32> to memref<2x4xf32, strided<[4, 1]>>');
  });

  it('passes what follows an induction variable as a dimension', () => {
    const loop = (result) =>
      inFunction(
        '%n: index',
        `  affine.for %i = 0 to 8 {
    %a = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %b = affine.apply affine_map<()[s0, s1] -> (${result})>()[%a, %n]
  }`,
      );
    migrates(20, loop('s0 * 4 + s1'), 'affine_map<(d0)[s0] -> (d0 * 4 + s0)>(%a)[%n]');
    leaves(20, loop('s1 mod s0'), /not be affine/);
  });

  it('keeps what stores and atomic operations do', () => {
    const body = `  %o = memref.atomic_rmw maxf %x, %m[] : (f32, memref<f32>) -> f32
  %p = "memref.atomic_rmw"(%x, %m) {kind = 2 : i64} : (f32, memref<f32>) -> f32
  memref.tensor_store %t, %m : memref<f32>`;
    migrates(17, inFunction('%x: f32, %m: memref<f32>, %t: tensor<f32>', body), [
      'maximumf',
      'atomic_rmw assign',
      '%t in writable %m',
    ]);
  });
});
