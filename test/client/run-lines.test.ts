import assert from 'node:assert/strict';
import { findAgain, runLinesIn } from '../../client/src/run-lines';

describe("the extension's list of RUN lines", () => {
  const TEXT = '// RUN: opt %s \\\r\n// RUN:   --cse\r\n\r\n// RUN: opt %s --inline\r\n';

  it('joins continued lines', () => {
    assert.deepEqual(runLinesIn(TEXT), [
      { index: 0, line: 0, last: 1, command: 'opt %s --cse' },
      { index: 1, line: 3, last: 3, command: 'opt %s --inline' },
    ]);
  });

  it('follows a command that moves or is edited, and misses one that is gone', () => {
    const [, inline] = runLinesIn(TEXT);
    const lineIn = (text: string) => findAgain(inline, runLinesIn(text))?.line;
    assert.equal(lineIn(`// RUN: opt %s\n${TEXT}`), 4);
    assert.equal(lineIn(`\n\n${TEXT.replace('inline', 'sccp')}`), 5);
    assert.equal(lineIn('// RUN: opt %s'), undefined);
  });
});
