import assert from 'node:assert/strict';
import { code, figure, sentence } from '../../server/src/features/prose';
import { markup } from '../../server/src/lsp/handlers/conversions';

const markdown = (paragraph) => markup([paragraph], 'markdown').value;

describe('markup', () => {
  it('fences code with more backticks than it holds', () => {
    assert.equal(markdown(code('a\n````\nb')), '`````mlir\na\n````\nb\n`````');
  });

  it('keeps a sentence from becoming a link, HTML or a new block', () => {
    assert.equal(
      markdown(sentence('In [a](b) <i>*c*</i> `d` x://y\n# e')),
      'In \\[a\\](b) \\<i\\>\\*c\\*\\</i\\> \\`d\\` x\\://y\uFFFD# e',
    );
  });

  it('parts code from the figure above it', () => {
    assert.equal(markup([figure(['a']), code('b')], 'markdown').value, '```text\na\n```\n\n```mlir\n\nb\n```');
    assert.equal(markup([figure(['a']), code('b')], 'plaintext').value, 'a\n\nb');
  });

  it('writes a list in both forms', () => {
    const list = { kind: 'list', title: 'Operands', entries: [{ term: 'a_b', text: 'vector<4xf32>' }] };
    assert.equal(markdown(list), 'Operands\n- **a\\_b**: vector\\<4xf32\\>');
    assert.equal(markup([list], 'plaintext').value, 'Operands\n  a_b: vector<4xf32>');
  });
});
