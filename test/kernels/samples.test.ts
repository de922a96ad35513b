import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { faultsIn, reportsOn, withoutEachBarrier } from './faults';
import { interpret } from './interpreter';
import { SAMPLES } from './samples';
import { kernel, twins } from './write';

const seen = (text) => new Set(faultsIn(interpret(text)).map(({ code }) => code));
const reported = (text) => new Set(reportsOn(text).map(({ code }) => code));

for (const [name, sample] of Object.entries(SAMPLES))
  describe(`kernel analysis of ${name}`, () => {
    const { right, mistakes } = twins(sample);

    it('is silent on the correct kernel', () => {
      assert.deepEqual([...seen(right)], []);
      assert.deepEqual(
        reportsOn(right).map(({ text }) => text),
        [],
      );
    });

    for (const { text, code, wrong } of mistakes)
      it(`reports ${code} with ${wrong.split('\n')[0]}, and nothing untrue`, () => {
        const [faults, codes] = [seen(text), reported(text)];
        assert.ok(faults.has(code), 'the interpreter sees it');
        assert.ok(codes.has(code), 'it is reported');
        assert.deepEqual(
          [...codes].filter((each) => !faults.has(each)),
          [],
        );
      });

    for (const [at, text] of withoutEachBarrier(right).entries())
      it(`reports a race without barrier ${at + 1} if there is one`, () => {
        assert.equal(reported(text).has('workgroup-race'), seen(text).has('workgroup-race'));
      });
  });

describe('examples/race.mlir', () => {
  it('has a race and nothing else', () => {
    const text = readFileSync(join(__dirname, '../../examples/race.mlir'), 'utf8');
    assert.deepEqual([...seen(text)], ['workgroup-race']);
    assert.deepEqual([...reported(text)], ['workgroup-race']);
  });
});

describe('stores of what a subgroup has summed', () => {
  const SUMS = {
    'gpu.subgroup_reduce': '%sum = gpu.subgroup_reduce add %v : (f32) -> f32',
    'gpu.shuffle': `%sum = scf.for %k = %i0 to %i6 step %i1 iter_args(%part = %v) -> f32 : i32 {
      %gap = arith.shli %i1, %k : i32
      %other, %valid = gpu.shuffle xor %part, %gap, %i64 : f32
      %more = arith.addf %part, %other
      scf.yield %more : f32
    }`,
  };
  const storing = (sum, slot) =>
    kernel(
      { threads: [128], global: { data: '128xf32' }, shared: { slots: '2xf32' } },
      `\n%v = memref.load %data[%tx]\n${sum}\n%wave = arith.divui %tx, %c64\nmemref.store %sum, %slots[${slot}]`,
    );

  for (const [name, sum] of Object.entries(SUMS))
    it(`race between subgroups alone, after ${name}`, () => {
      assert.deepEqual([...reported(storing(sum, '%wave'))], []);
      assert.deepEqual([...reported(storing(sum, '%c0'))], ['workgroup-race']);
    });
});
