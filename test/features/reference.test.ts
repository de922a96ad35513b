import assert from 'node:assert/strict';
import { rulesFor } from '../../server/src/dialects/registry';
import { descriptionOf } from '../../server/src/features/reference';
import { entriesOf } from '../../server/src/features/reference/entries';
import { exampleOf } from '../../server/src/features/reference/examples';
import { RELEASES } from '../../server/src/ods/load';
import { check } from '../support/check';

const DIALECTS = ['gpu', 'acc', 'amdgpu'];
const TYPES_WITHOUT_TABLE = [
  '!gpu.async.token',
  '!gpu.mma_matrix',
  '!gpu.sparse.dntensor_handle',
  '!gpu.sparse.spmat_handle',
  '!gpu.sparse.spgemmop_handle',
];

const namesIn = (release) =>
  DIALECTS.flatMap((dialect) => rulesFor(release).table(dialect) ?? []).flatMap((table) => [
    ...table.opNames,
    ...table.typeNames.map((name) => `!${name}`),
    ...table.attributeNames.map((name) => `#${name}`),
  ]);

describe('the reference', () => {
  it('describes what any release has, and nothing else', () => {
    const names = new Set([...RELEASES.flatMap(namesIn), ...TYPES_WITHOUT_TABLE]);
    assert.deepEqual(DIALECTS.flatMap((dialect) => [...entriesOf(dialect).keys()]).sort(), [...names].sort());
    assert.match(descriptionOf(rulesFor(22), '!gpu.mma_matrix'), /^A matrix tile/);
    assert.equal(descriptionOf(rulesFor(22), 'arith.addi'), undefined);
  });

  it('has a valid example of everything in LLVM 22', () => {
    for (const name of [...namesIn(22), ...TYPES_WITHOUT_TABLE]) {
      const example = exampleOf(rulesFor(22), name);
      assert.equal(example?.text, entriesOf(/\w+/.exec(name)[0]).get(name).examples[0], name);
      assert.ok(example.program.replaceAll(/(#\w+)</g, '$1.').includes(name), name);
      check(example.program);
    }
  });

  it("gives an older release its own spelling, and no newer release's", () => {
    assert.match(exampleOf(rulesFor(13), 'gpu.thread_id').text, /dimension = "x"/);
    assert.match(exampleOf(rulesFor(21), 'amdgpu.mfma').text, /m = 16/);
    assert.match(exampleOf(rulesFor(19), 'gpu.module_end').text, /module_end/);
    assert.equal(exampleOf(rulesFor(13), 'gpu.rotate'), undefined);
  });
});
