import assert from 'node:assert/strict';
import { check, diagnose } from '../support/check';

const RELEASES = [13, 14, 15, 16, 17, 19, 20, 21, 22];
const withAttribute = (text) => `"a.b"() {a = ${text}} : () -> ()`;

/** Each form, with the first and last release whose `mlir-opt` takes it. */
const FORMS = [
  ['!word = type i32', 13, 14],
  ['!word = i32', 15, 22],
  ['builtin.module {}', 14, 22],
  ['"a.b"() <{a = 1}> : () -> ()', 17, 22],
  ['{-# dialect_resources: {} #-}', 15, 22],
  ['"a.b"() : () -> () loc("f":1:2 to :3)', 20, 22],
  ['"a.b"() : () -> () loc("f":1)', 20, 22],
  ['"a.b"() : () -> () loc("f"("g"))', 14, 22],
  [withAttribute('!gpu<"async.token">'), 13, 14],
  [withAttribute('!gpu<async.token>'), 15, 22],
  [withAttribute('opaque<"a", "0xBEEF"> : tensor<2xi8>'), 13, 15],
  [withAttribute('[:i32 1, -2]'), 15, 15],
  [withAttribute('array<i32: 1, -2>'), 16, 22],
  [withAttribute('dense_resource<blob> : tensor<2xi8>'), 16, 22],
  [withAttribute('distinct[0]<>'), 17, 22],
  [withAttribute('f8E5M2'), 16, 22],
  [withAttribute('tf32'), 17, 22],
  [withAttribute('vector<2xf8E4M3>'), 19, 22],
  [withAttribute('f4E2M1FN'), 20, 22],
  [withAttribute('memref<4xf32, offset: ?, strides: [2]>'), 13, 15],
  [withAttribute('memref<4xf32, strided<[2]>>'), 16, 22],
  [withAttribute('strided<[0]>'), 20, 22],
  [withAttribute('memref<2x2xf32, affine_map<(i, j) -> (i + j)>, affine_map<(i) -> (i * 2)>>'), 13, 13],
  [withAttribute('vector<f32>'), 14, 22],
  [withAttribute('vector<2x[4]xf32>'), 14, 22],
  [withAttribute('vector<[2x4]xf32>'), 14, 16],
  [withAttribute('vector<[2]x4xf32>'), 17, 22],
  [withAttribute('affine_set<(i) : (i >= 0, i - 1 == 0)>'), 13, 22],
  [withAttribute('affine_set<(i) : (i <= 4)>'), 15, 22],
  [withAttribute('affine_map<(mod) -> (mod)>'), 15, 22],
  ['#pairs = dense<[3, 4]> : tensor<2xcomplex<i32>>', 13, 20],
  [withAttribute('sparse<[[3]], [1]> : tensor<2xi8>'), 13, 13],
];

describe('the language across releases', () => {
  for (const [text, first, last] of FORMS) {
    it(`takes ${text} from ${first} to ${last}`, () => {
      assert.deepEqual(
        RELEASES.filter((release) => !diagnose(text, release).some(({ severity }) => severity === 'error')),
        RELEASES.filter((release) => release >= first && release <= last),
      );
    });
  }

  it('reads an offset and strides as the map that they stand for', () => {
    const use = (map) => `%m = "a.b"() : () -> memref<4x4xf32, offset: ?, strides: [?, 1]>
      "a.c"(%m) : (memref<4x4xf32, affine_map<(i, j)[o, s] -> (${map})>>) -> ()`;
    check(use('i * s + o + j'), 15);
    check(`${use('i * o + s + j')} // error: expects different type`, 15);
  });

  it('takes segment sizes in the form of the release', () => {
    const alloc = (sizes) => `%n = "a.b"() : () -> index
      %m = "memref.alloc"(%n) {operand_segment_sizes = ${sizes}} : (index) -> memref<?xf32>`;
    const elements = alloc('dense<[1, 0]> : vector<2xi32>');
    check(elements, 13);
    check(`${elements} // error: requires dense i32 array attribute 'operand_segment_sizes'`, 16);
    check(`${elements} // error: does not match with the total size (0)`, 19);
    check(alloc('array<i32: 1, 0>'), 16);
    check(`${alloc('1')} // error: requires 1D vector attribute`, 13);
    check(`${alloc('dense<[1, 0]> : vector<2xi64>')} // error: requires 1D i32 elements attribute`, 15);
  });

  it('records the sizes of nested groups in the form that the table demands', () => {
    const text = `func @f(%flag: i32) {
      switch %flag : i32, [default: ^end, 1: ^end, 2: ^end]
    ^end:
      return
    }`;
    check(text, 14);
  });

  it('names builtin ops without their dialect in 13', () => {
    check(`"module"() ({ ^a: }) {plain} : () -> () // error: 'module' op can only contain attributes`, 13);
  });

  it('words an unknown op as the release does', () => {
    const messages = [13, 14, 15].map((release) => diagnose('nothing', release)[0].message);
    assert.deepEqual(messages, [
      "custom op 'nothing' is unknown",
      "custom op 'builtin.nothing' is unknown",
      "custom op 'nothing' is unknown (tried 'builtin.nothing' as well)",
    ]);
  });

  it('reports a missing token at the next one until 14, and after the last one since', () => {
    const lines = [14, 15].map((release) => diagnose('"a.b"()\n"a.c"() : () -> ()', release)[0].line);
    assert.deepEqual(lines, [2, 1]);
  });

  it('leaves the class of a type to the verifier in 13', () => {
    check('%m = memref.alloc() : i32 // error: result #0 must be memref', 13);
    check('%m = memref.alloc() : i32 // error: invalid kind of type specified', 14);
  });

  it('knows the DMA ops of 13, which have no TableGen definition', () => {
    check(
      `%m, %t, %i = "a.b"() : () -> (memref<4xf32>, memref<1xi32>, index)
      memref.dma_wait %t[%i], %i : memref<1xi32>`,
      13,
    );
  });
});
