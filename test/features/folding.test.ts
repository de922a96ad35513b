import assert from 'node:assert/strict';
import { foldsOf } from '../../server/src/features/structure/folding';
import { analyse } from '../support/check';

const TEXT = `// One
// two
#list = [
  1, 2]
func.func @f(%c: i1) { // not a run
  // alone
  scf.if %c {
    a.b
  } else {
    a.b { a.c {
      a.d
    } }
  }
  cf.br ^next
^next:
  return
}
// above
// -----
// below
{-#
  external_resources: {}
#-}

// -----// IR Dump After CSE (cse) //----- //
module {
}
`;

const lines = (text, options = {}) =>
  foldsOf(analyse(text), { wholeLines: true, ...options })
    .map(({ kind, startLine, endLine }) => `${kind === 'code' ? '' : `${kind} `}${startLine}-${endLine}`)
    .join(', ');

describe('folding', () => {
  it('covers comment runs, aliases, regions, blocks, chunks, resources and passes, and leaves closers in sight', () => {
    for (const text of [TEXT, TEXT.replaceAll('\n', '\r\n')])
      assert.equal(lines(text), 'comment 0-1, 2-3, 4-15, 6-7, 8-11, 9-10, 14-15, chunk 18-22, 20-21, chunk 24-26');
  });

  it('drops the innermost beyond the limit', () =>
    assert.equal(lines(TEXT, { limit: 6 }), 'comment 0-1, 2-3, 4-15, 6-7, chunk 18-22, chunk 24-26'));

  it('hides what is between the braces, where the editor can fold within a line', () => {
    const text = 'module {\n  a.b\n}';
    assert.deepEqual(
      foldsOf(analyse(text)).map(({ start, end }) => text.slice(start, end)),
      ['\n  a.b\n'],
    );
  });

  it('ends an unclosed region at its last op', () => assert.equal(lines('module {\n  a.b\n  a.c\n\n'), '0-2'));

  it('finds nothing in an empty text', () => assert.equal(lines(''), ''));
});
