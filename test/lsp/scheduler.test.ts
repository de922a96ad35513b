import assert from 'node:assert/strict';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { CancellationToken } from 'vscode-languageserver/node';
import { onFault } from '../../server/src/ir/faults';
import { Progress } from '../../server/src/lsp/workspace/progress';
import { Scheduler } from '../../server/src/lsp/workspace/scheduler';

/** A document whose slices have the given outcomes. */
function documentWith(uri, ...outcomes) {
  const work = () => {
    const outcome = outcomes.shift();
    if (outcome instanceof Error) throw outcome;
    return outcome;
  };
  const document = { uri, restarts: 0, analysis: { work }, restart: () => document.restarts++ };
  return document;
}

describe('Scheduler', () => {
  let events: string[];
  let scheduler: Scheduler;
  beforeEach(() => {
    events = [];
    const record = (name) => [name, ({ uri }) => events.push(`${name} ${uri}`)];
    scheduler = new Scheduler(Object.fromEntries(['progressed', 'finished', 'failed'].map(record)));
    onFault(() => events.push('fault'));
  });
  afterEach(() => onFault(assert.fail));

  function ready(document) {
    scheduler.schedule(document);
    return scheduler.ready(document, CancellationToken.None);
  }

  it('gives documents turns', async () => {
    await Promise.all([ready(documentWith('a', false, false, true)), ready(documentWith('b', false, true))]);
    assert.deepEqual(events, ['progressed a', 'progressed b', 'progressed a', 'finished b', 'finished a']);
  });

  it('releases the requests of a closed document, and publishes nothing', async () => {
    const document = documentWith('a', false, true);
    const waiting = ready(document);
    scheduler.drop(document);
    assert.equal(await waiting, false);
    await nextTurn();
    assert.deepEqual(events, ['progressed a']);
  });

  it('starts afresh after a bug in an analysis', async () => {
    const document = documentWith('a', new Error('bug'), true);
    assert.equal(await ready(document), true);
    assert.deepEqual([events, document.restarts], [['fault', 'finished a'], 1]);
  });

  it('gives up on a version whose fresh analysis fails too, until the next edit', async () => {
    const document = documentWith('a', new Error('bug'), new Error('bug'), true);
    assert.equal(await ready(document), false);
    assert.equal(await scheduler.ready(document, CancellationToken.None), false);
    assert.equal(await ready(document), true);
    assert.deepEqual(events, ['fault', 'fault', 'failed a', 'finished a']);
  });
});

describe('Progress', () => {
  async function shown(slices) {
    const calls = [];
    const reporter = Object.fromEntries(
      ['begin', 'report', 'done'].map((name) => [name, (...args) => calls.push([name, ...args].join(' '))]),
    );
    let now = 0;
    const progress = new Progress({ createWorkDoneProgress: async () => reporter }, () => now);
    const document = { uri: 'file:///a%20b.mlir', analysis: {} };
    for ([now, document.analysis.progress] of slices) progress.report(document);
    progress.end(document);
    await nextTurn();
    return calls;
  }

  it('stays silent for a short analysis', async () => {
    assert.deepEqual(
      await shown([
        [0, 0.3],
        [50, 0.9],
      ]),
      [],
    );
  });

  it('shows a long one from beginning to end', async () => {
    assert.deepEqual(
      await shown([
        [0, 0.1],
        [500, 0.5],
        [510, 0.5],
        [900, 0.9],
      ]),
      ['begin Checking MLIR 0 a b.mlir', 'report 50', 'report 90', 'done'],
    );
  });
});
