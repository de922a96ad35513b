import assert from 'node:assert/strict';
import { fixesIn } from '../../server/src/features/fixes';
import { applyEdits } from '../../server/src/features/fixes/fix';
import { analyse, diagnose } from '../support/check';
import { checkHazards } from '../support/hazards';

const inFunction = (type, body) => `func.func @f(%m: ${type}, %v: i32) {
  %two = arith.constant 2 : i32
  %back = arith.constant -1 : i32
  %four = arith.muli %two, %two : i32
${body}  return
}`;

describe('buffer-out-of-bounds', () => {
  for (const release of [16, 22]) {
    it(`adds up indices and offsets in LLVM ${release}`, () => {
      const load = (attributes, access) =>
        `amdgpu.raw_buffer_load {${attributes}} %m${access} : memref<3x4xi32>, i32, i32 -> i32`;
      const on = 'boundsCheck = true';
      const body = `
        %0 = ${load(on, '[%two, %two]')}
        %1 = ${load(on, '[%two, %four]')} // buffer-out-of-bounds: element 12
        %2 = ${load(on, '[%two, %two] sgprOffset %two')} // buffer-out-of-bounds: always gives zero
        %3 = ${load(`${on}, indexOffset = 3 : i32`, '[%two, %two]')} // buffer-out-of-bounds: element 13
        %4 = ${load('boundsCheck = false', '[%four, %four]')}
        %5 = ${load(on, '[%four, %four] sgprOffset %v')}
        %6 = ${load(on, '[%back, %two]')}
      `;
      checkHazards(inFunction('memref<3x4xi32>', body), release);
    });
  }

  it('is silent where the layout is dynamic', () => {
    const type = 'memref<4xi32, strided<[1], offset: ?>>';
    checkHazards(inFunction(type, `amdgpu.raw_buffer_store %v -> %m[%four] : i32 -> ${type}, i32\n`));
  });

  for (const [written, wanted] of [
    ['amdgpu.raw_buffer_atomic_umin %v -> %m[%back] : i32 -> memref<4xi32>, i32', ''],
    [
      '%r = amdgpu.raw_buffer_atomic_cmpswap %v, %v -> %m[%four] : i32 -> memref<4xi32>, i32',
      '%r = arith.constant 0 : i32',
    ],
    [
      '%r = amdgpu.raw_buffer_load %m[%four] : memref<4xi32>, i32 -> vector<2xi32> loc("a")',
      '%r = arith.constant dense<0> : vector<2xi32> loc("a")',
    ],
    ['amdgpu.raw_buffer_load %m[%four] : memref<4xi32>, i32 -> i32', ''],
  ]) {
    it(`folds ${written}`, () => {
      const [text, fixed] = [written, wanted].map((op) => inFunction('memref<4xi32>', op && `  ${op}\n`));
      const [fix] = fixesIn(analyse(text), { start: 0, end: text.length });
      assert.equal(applyEdits(text, fix.edits), fixed);
      assert.deepEqual(diagnose(fixed), []);
    });
  }
});
