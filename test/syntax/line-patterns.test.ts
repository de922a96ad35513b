import assert from 'node:assert/strict';
import { Operation } from '../../server/src/ir/operation';
import { walk } from '../../server/src/ir/walk';
import { forgetPatterns } from '../../server/src/syntax/line-patterns';
import { analyse, diagnose } from '../support/check';
import { repeat } from '../support/kernels';

const inFunction = (body) => `func.func @f(%x: f32, %n: i32) {\n${body}  return\n}\n`;
const sums = repeat(5, (index) => `  %sum${index} = arith.addf %x, %x : f32\n`);
const faultyLines = (body) => diagnose(inFunction(body)).map(({ line }) => line);

describe('lines that differ only in their names', () => {
  beforeEach(forgetPatterns);

  it('share one parse, and keep their own names', () => {
    const ops = [];
    const [chunk] = analyse(inFunction(sums)).chunks;
    walk(chunk.body, (item) => item instanceof Operation && (item.name !== 'arith.addf' || ops.push(item)));
    assert.ok(ops[1].pattern);
    assert.equal(ops[3].pattern, ops[1].pattern);
    assert.equal(ops[3].results[0].name, '%sum3');
  });

  it('have their own operands checked', () => {
    const faulty = '  %a = arith.addf %x, %n : f32\n  %b = arith.addf %x, %lost : f32\n';
    assert.deepEqual(faultyLines(sums + faulty + sums.replaceAll('sum', 'more')), [7, 8]);
  });

  it('each report a constraint that they break', () => {
    assert.deepEqual(faultyLines(repeat(5, (index) => `  %r${index} = arith.addf %n, %n : i32\n`)), [2, 3, 4, 5, 6]);
  });

  it('may go on over the next line', () => {
    assert.deepEqual(faultyLines(`${sums}  %last = arith.addf %x, %x : f32\n    loc("a.py":1:2)\n`), []);
  });
});
