import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Analysis } from '../../server/src/document/analysis';
import { analyse, pinned } from '../support/check';
import { applyEdit, randomEdit, seeded, undoOf } from '../support/edits';
import { snapshot } from '../support/snapshot';

const mixed = readFileSync(`${__dirname}/../fixtures/mixed.mlir`, 'utf8');

describe('an edited analysis', () => {
  it('equals a fresh one after random edits', () => {
    for (let seed = 1; seed <= 150; seed++) {
      const below = seeded(seed);
      let text = mixed;
      const analysis = analyse(text);
      const undos = [];
      for (let round = 0; round < 10; round++) {
        for (let changes = 1 + Number(below(4) === 0) * below(4); changes > 0; changes--) {
          const isUndo = undos.length > 0 && below(3) === 0;
          const edit = isUndo ? undos.pop() : randomEdit(text, below);
          if (!isUndo) undos.push(undoOf(text, edit));
          text = applyEdit(text, edit);
          analysis.edit(edit.start, edit.end, edit.text);
        }
        analysis.finish();
        assert.deepEqual(snapshot(analysis), snapshot(analyse(text)), `seed ${seed}, round ${round}`);
      }
    }
  });

  it('equals a fresh one when the first parse comes in slices, with edits between them', () => {
    for (let seed = 1; seed <= 150; seed++) {
      const below = seeded(seed);
      let text = mixed;
      const analysis = new Analysis(text, pinned(22), 1 + below(400));
      for (let step = 0; step < 20; step++) {
        analysis.work(-1);
        if (below(5) > 0) continue;
        const edit = randomEdit(text, below);
        text = applyEdit(text, edit);
        analysis.edit(edit.start, edit.end, edit.text);
      }
      analysis.finish();
      assert.deepEqual(snapshot(analysis), snapshot(analyse(text)), `seed ${seed}`);
    }
  });
});
