import assert from 'node:assert/strict';
import { selectionsAt } from '../../server/src/features/structure/selection';
import { marked } from './marked';

function selections(snippet) {
  const { analysis, offset, text } = marked(snippet);
  return selectionsAt(analysis, offset).map(({ start, end }) => text.slice(start, end));
}

describe('selection ranges', () => {
  it('grow from a token through its type, op, block and region', () => {
    const op = '%m = memref.alloc() : memref<4xf32, 3>';
    const block = `^b:\n  ${op}\n  return`;
    const body = `cf.br ^b\n${block}`;
    const func = `func.func @f() {\n  ${body}\n}`;
    assert.deepEqual(selections(`${func.replace(', 3', ', ‸3')}\n`), [
      ...['3', '4xf32, 3', '<4xf32, 3>', 'memref<4xf32, 3>'],
      ...[op, block, body, `{\n  ${body}\n}`, func, `${func}\n`],
    ]);
  });

  it('take a type from its name', () => {
    assert.deepEqual(selections('!t = mem‸ref<4xf32>'), ['memref', 'memref<4xf32>', '!t = memref<4xf32>']);
  });

  it('are not misled by comparisons or strings', () => {
    assert.deepEqual(selections('#s = affine_set<(d0) : (d0 >= ‸0)>').slice(0, 3), ['0', 'd0 >= 0', '(d0 >= 0)']);
    assert.deepEqual(selections('#a = ["]", ‸1]').slice(0, 3), ['1', '"]", 1', '["]", 1]']);
  });

  it('work in a half-typed or empty text', () => {
    assert.deepEqual(selections('func.func @f() {\n  foo.bar (%a‸\n').slice(0, 2), ['%a', 'foo.bar (%a']);
    assert.deepEqual(selections('‸'), ['']);
  });
});
