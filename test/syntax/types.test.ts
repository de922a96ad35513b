import assert from 'node:assert/strict';
import { printType } from '../../server/src/ir/print';
import { stridesAndOffset } from '../../server/src/ir/strides';
import { DYNAMIC, F32, tupleType } from '../../server/src/ir/types';
import { check } from '../support/check';
import { itReads, itRejects, parseType } from '../support/parse';

describe('builtin types', () => {
  itReads([
    'si7',
    'f8E4M3FNUZ',
    'complex<ui8>',
    'tuple<>',
    'tuple<index, tuple<none>>',
    '(i1, f16) -> (() -> ())',
    ['() -> (bf16)', '() -> bf16'],
    'vector<f32>',
    'vector<2x[4]xindex>',
    'tensor<*xvector<2xf16>>',
    'tensor<0x0xf32, "packed">',
    ['tensor<3 x ? x f64>', 'tensor<3x?xf64>'],
    'memref<?x8xf32, strided<[?, 1], offset: 16>, 3>',
    'memref<*xmemref<i8>, 1 : i32>',
    ['memref<4xf32, affine_map<(i) -> (i)>, 0>', 'memref<4xf32>'],
    'memref<4x!fir.char<1, ?>, #hal.space<shared>>',
    '!tt.fn<(i32) -> i32, ">">',
  ]);

  itRejects([
    ['i16777216', 'integer bitwidth is limited to 16777215 bits'],
    ['complex<index>', 'invalid element type for complex'],
    ['vector<?xf32>', 'expected non-function type'],
    ['vector<3x0xf32>', 'vector types must have positive constant sizes but got 3, 0'],
    ['vector<[2xf32>', "missing ']' closing scalable dimension"],
    ['vector<2xcomplex<f32>>', "failed to verify 'elementType': VectorElementTypeInterface instance"],
    ['tensor<3f32>', "expected 'x' in dimension list"],
    ['tensor<9223372036854775808xf32>', 'invalid dimension'],
    ['tensor<2xmemref<f32>>', 'invalid tensor element type'],
    ['tensor<*xf32, 1>', 'cannot apply encoding to unranked tensor'],
    ['memref<2xnone>', 'invalid memref element type'],
    ['memref<2xf32, 1, 2>', 'multiple memory spaces specified in memref type'],
    ['memref<2xf32, 1, strided<[1]>>', 'expected memory space to be last in memref type'],
    ['memref<*xf32, strided<[]>>', 'cannot have affine map for unranked memref type'],
    ['memref<2x2xf32, strided<[1]>>', 'expected the number of strides to match the rank'],
    ['memref<2xf32, affine_map<(i, j) -> (i, j)>>', 'memref layout mismatch between rank and affine map: 1 != 2'],
    ['memref<2xf32, [1]>', 'unsupported memory space Attribute'],
    ['(i32) i32', "expected '->' in function type"],
    ['!tt.ptr<(f32>', "unbalanced '(' character in pretty dialect name"],
    ['!tt.ptr<f32', "unbalanced '<' character in pretty dialect name"],
    ['tuple<'.repeat(5000), 'nesting is deeper than the limit'],
  ]);

  it('reads a dialect type whose body is longer than a piece of the buffer', () => {
    assert.equal(parseType(`!big.record<${'field: [i32],\n'.repeat(5000)}>`).name, 'big.record');
  });

  it('looks an alias up anew each time that one spelling recurs', () => {
    check(`
      !cell = f32
      func.func private @good(memref<2x!cell>)
// -----
      !cell = none
      func.func private @bad(memref<2x!cell>) // error: invalid memref element type
      func.func private @worse(memref<2x!cel>) // error: undefined symbol alias id 'cel'
    `);
  });

  it('prints only the start of a type that doubles at each step', () => {
    let type = F32;
    for (let step = 0; step < 200; step++) type = tupleType([type, type]);
    assert.match(printType(type), /^tuple<.{1994}\.\.\.$/);
  });
});

describe('strides', () => {
  for (const [type, expected] of [
    ['memref<2x?x4xf32>', [[DYNAMIC, 4, 1], 0]],
    ['memref<2xf32, strided<[-3], offset: ?>>', [[-3], DYNAMIC]],
    ['memref<2x4xf32, affine_map<(i, j)[n] -> ((i * n + j) * 2 + 7)>>', [[DYNAMIC, 2], 7]],
    ['memref<8xf32, affine_map<(i)[n] -> ((i floordiv 4) * 4 + i mod 4 + n)>>', [[1], DYNAMIC]],
    ['memref<8xf32, affine_map<(i) -> (i mod 4)>>', undefined],
    ['memref<2x4xf32, affine_map<(i, j) -> (j, i)>>', undefined],
  ]) {
    it(`of ${type}`, () => {
      const found = stridesAndOffset(parseType(type));
      assert.deepEqual(found && [found.strides, found.offset], expected);
    });
  }
});
