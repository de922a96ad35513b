import assert from 'node:assert/strict';
import { seeded } from '../support/edits';
import { faultsIn, race, reportsOn } from './faults';
import { interpret } from './interpreter';
import { randomKernel } from './random';

const KERNELS = 100;
const WITNESS = /thread \((.*?)\)(?: of block \((.*?)\))? (\w+) [^%]*(%\w+)\[(.*?)\]/;

/** The accesses on a line that are as a message says. */
function described(accesses, line, message) {
  const [, thread, block, verb, name, indices] = WITNESS.exec(message) ?? assert.fail('it names no witness');
  const kind = { reads: 'read', writes: 'write' }[verb] ?? 'atomic';
  return accesses.filter(
    (each) =>
      each.line === line &&
      each.kind === kind &&
      each.name === name &&
      each.indices.join(', ') === indices &&
      each.thread.join(', ') === thread &&
      (!block || each.block.join(', ') === block),
  );
}

function isConfirmed({ code, line, message, notes }, text, accesses, faults) {
  const named = described(accesses, line, message);
  if (!code.endsWith('race')) return faults.some((fault) => fault.code === code && named.includes(fault.access));
  const others = described(accesses, text.slice(0, notes[0].start).split('\n').length, notes[0].message);
  return named.some((access) => code === `${access.buffer.space}-race` && others.some((other) => race(access, other)));
}

describe('kernel analysis of random kernels', () => {
  it('gives only witnesses that the interpreter confirms, and finds most faulty kernels', () => {
    const codes = new Set();
    let [clean, found] = [0, 0];
    for (let seed = 1; seed <= KERNELS; seed++) {
      const text = randomKernel(seeded(seed));
      const accesses = interpret(text);
      const faults = faultsIn(accesses);
      const reports = reportsOn(text);
      for (const report of reports) {
        assert.ok(
          isConfirmed(report, text, accesses, faults),
          `seed ${seed}, line ${report.line}: ${report.text}\n${text}`,
        );
        codes.add(report.code);
      }
      if (faults.length === 0) clean++;
      if (reports.length > 0) found++;
    }
    assert.equal(codes.size, 4);
    assert.ok(clean > KERNELS / 10, `only ${clean} kernels are correct`);
    assert.ok(found >= 0.9 * (KERNELS - clean), `${found} of ${KERNELS - clean} are found`);
  });
});
