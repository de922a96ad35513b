import assert from 'node:assert/strict';
import { signatureAt } from '../../server/src/features/hints/signature-help';
import { marked } from './marked';

const HEAD = `module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%n: index, %data: memref<?xf32, 1>) workgroup(%tile: memref<4xf32, 3>) kernel {
      gpu.return
    }
  }
  func.func private @declared(i32, f32) -> (i1, i1)
  llvm.func @low(%p: i64) {
    llvm.return
  }
  func.func @main(%c: index, %b: memref<?xf32, 1>) {
    `;
const TAIL = '\n    return\n  }\n}\n';
const LAUNCH = 'gpu.launch_func @m::@k blocks in (%c, %c, %c) threads in (%c, %c, %c)';

/** The label, with the active parameter in brackets. */
function shown(line, tail = TAIL) {
  const { analysis, offset } = marked(HEAD + line + tail);
  const signature = signatureAt(analysis, offset);
  const place = signature?.parameters[signature.active];
  if (!place) return signature?.label;
  const { label } = signature;
  return `${label.slice(0, place[0])}[${label.slice(...place)}]${label.slice(place[1])}`;
}

const FIRST = '@m::@k([%n: index], %data: memref<?xf32, 1>)';
const SECOND = '@m::@k(%n: index, [%data: memref<?xf32, 1>])';

describe('signature help', () => {
  for (const [what, line, expected] of [
    ['a whole launch', `${LAUNCH} args(%c : index, ‸%b : memref<?xf32, 1>)`, SECOND],
    ['a comma inside a type', `${LAUNCH} args(%c : index, %b : memref<?xf32, 1‸>)`, SECOND],
    ['an open list', `${LAUNCH} args(‸`, FIRST],
    ['a list that the editor closed', `${LAUNCH} args(%c : index, ‸)`, SECOND],
    ['an empty next line', `${LAUNCH}\n      args(%c : index,\n      ‸`, SECOND],
    ['a half-typed next line', `${LAUNCH} args(%c : index,\r\n    %b‸`, SECOND],
    ['a comment', `${LAUNCH} args( // size, (first)\n      %c‸ : index)`, FIRST],
    ['the grid', 'gpu.launch_func @m::@k blocks in (%c, ‸', undefined],
    ['the end of the list', `${LAUNCH} args(%c : index)‸`, undefined],
    ['a declaration', '%r:2 = func.call @declared(%x, ‸', '@declared(i32, [f32]) -> (i1, i1)'],
    ['a call without its dialect', 'call @main(‸', '@main([%c: index], %b: memref<?xf32, 1>)'],
    ['the types of a call', 'call @main(%c, %b) : (index, ‸', undefined],
    ['llvm.call', 'llvm.call @low(‸', '@low([%p: i64])'],
    [
      'the generic form',
      '"func.call"(%x, ‸%y) {callee = @declared} : (i32, f32) -> ()',
      '@declared(i32, [f32]) -> (i1, i1)',
    ],
    ['too many arguments', 'llvm.call @low(%a, ‸', '@low(%p: i64)'],
    ['an unknown function', 'call @missing(‸', undefined],
    ['the op after an open call', 'call @main(\n    %x = arith.addi %c, ‸', undefined],
  ]) {
    it(`answers for ${what}`, () => assert.equal(shown(line), expected));
  }

  it('answers at the end of a file whose regions are open', () => {
    assert.equal(shown(`${LAUNCH} args(%c : index, ‸`, ''), SECOND);
  });
});
