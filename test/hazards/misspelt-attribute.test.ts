import assert from 'node:assert/strict';
import { fixesIn } from '../../server/src/features/fixes';
import { applyEdits } from '../../server/src/features/fixes/fix';
import { analyse } from '../support/check';
import { checkHazards } from '../support/hazards';

const kernel = (attributes, mark = '') => `gpu.module @m {
  gpu.func @k() kernel attributes {${attributes}} { ${mark}
    gpu.return
  }
}`;
const SIZE = ' = array<i32: 64, 1, 1>';

describe('misspelt-attribute', () => {
  it('reports slips, other cases and dialect attributes', () => {
    for (const name of ['knownBlockSize', 'known_blok_size'])
      checkHazards(kernel(name + SIZE, "// misspelt-attribute: 'known_block_size'"));
    checkHazards(kernel('nvvm.kernal', "// misspelt-attribute: 'nvvm.kernel'"));
    checkHazards("module attributes {gpu.container_modul} { // misspelt-attribute: 'gpu.container_module'\n}");
  });

  it('is silent for annotations, and beside the right name', () => {
    checkHazards(kernel('stage = 1, my.known_block_size, known_block_size2'));
    checkHazards(kernel(`known_block_sizes, known_block_size${SIZE}`));
  });

  it('renames the key and nothing else', () => {
    for (const quote of ['', '"']) {
      const spelt = (name) => kernel(`note = "known_blocksize", ${quote}${name}${quote}${SIZE}`);
      const text = spelt('known_blocksize');
      const [fix] = fixesIn(analyse(text), { start: 0, end: text.length });
      assert.equal(applyEdits(text, fix.edits), spelt('known_block_size'));
    }
  });

  it('leaves the same word alone where it holds another kind of value', () => {
    checkHazards('llvm.func @k() attributes {noinline = true}');
    assert.equal(analyse('llvm.func @k() attributes {noinline}').diagnostics()[0].code, 'misspelt-attribute');
  });
});
