import assert from 'node:assert/strict';
import { caseOf } from '../tools/fuzz/cases';
import { loadCorpus } from '../tools/fuzz/corpus';
import { AT_RANGE } from '../tools/fuzz/features';
import { minimise } from '../tools/fuzz/minimise';
import { failureOf } from '../tools/fuzz/run';
import { applyEdit } from './support/edits';

describe('the fuzzer', () => {
  it('finds no failure in its first cases', () => {
    const corpus = loadCorpus();
    assert.ok(corpus.every((group) => group.length > 0));
    for (let seed = 1; seed <= 30; seed++) {
      const failure = failureOf(caseOf(seed, corpus));
      assert.equal(failure, undefined, `npm run fuzz -- --replay ${seed}\n${failure?.kind}\n${failure?.detail}`);
    }
  });

  it('notices an exception, a range outside the text, and an answer that depends on the edits', () => {
    const steps = [
      { kind: 'edit', start: 0, end: 0, text: ' ' },
      { kind: 'ask', start: 0, end: 0 },
    ];
    const kindWith = (faulty) => {
      AT_RANGE.faulty = faulty;
      const failure = failureOf({ text: 'module {}', steps });
      delete AT_RANGE.faulty;
      return failure.kind;
    };
    assert.match(
      kindWith((analysis) => analysis.missing.field),
      /^exception at .*fuzz\.test\.ts/,
    );
    assert.equal(
      kindWith(() => [{ start: 0, end: 11 }]),
      'faulty: range outside the document',
    );
    assert.equal(
      kindWith(({ revision }) => revision),
      'faulty: edited differs from fresh',
    );
  });

  it('shrinks a case to what its failure needs, and keeps the edit in its place', () => {
    const text = 'first line\nkeep this\nlast line\n';
    const steps = [{ kind: 'work' }, { kind: 'edit', start: 15, end: 15, text: '!' }, { kind: 'work' }];
    const fails = ({ text, steps }) => {
      const edit = steps.find(({ kind }) => kind === 'edit');
      return !!edit && applyEdit(text, edit).includes('keep!');
    };
    const smallest = minimise({ text, steps }, fails);
    assert.equal(smallest.text, 'keep\n');
    assert.deepEqual(smallest.steps, [{ kind: 'edit', start: 4, end: 4, text: '!' }]);
  });
});
