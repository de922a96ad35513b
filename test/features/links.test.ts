import assert from 'node:assert/strict';
import { linksIn } from '../../server/src/features/navigation/links';
import { TextBuffer } from '../../server/src/text/text-buffer';
import { marked } from './marked';

describe('links', () => {
  it('are the file locations, and nothing in comments or strings', () => {
    const { analysis, references } = marked(`#a = loc(callsite("name"(«"a\\20b.py":3:4») at «"c.py":0»))
#b = loc("<stdin>":1:1) // loc("d.py":1:1)
#c = "loc(\\"e.py\\":1:1)" : i32`);
    assert.deepEqual(linksIn(analysis.buffer, 10), [
      { ...references[0], place: { file: 'a b.py', line: 3, column: 4 } },
      { ...references[1], place: { file: 'c.py', line: 1, column: 1 } },
    ]);
  });

  it('stop at the limit and follow edits', () => {
    const buffer = new TextBuffer('#a = loc("a.py":1:2)\n'.repeat(3000));
    assert.equal(linksIn(buffer, 2000).length, 2000);
    buffer.replace(0, 0, '//');
    assert.deepEqual(linksIn(buffer, 2000), linksIn(new TextBuffer(buffer.slice()), 2000));
  });
});
