import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { faultsIn, reportsOn, withoutEachBarrier } from './faults';
import { interpret } from './interpreter';
import { SAMPLES } from './samples';
import { twins } from './write';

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
