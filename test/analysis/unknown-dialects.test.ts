import assert from 'node:assert/strict';
import { analyse } from '../support/check';
import { applyEdit, randomEdit, seeded } from '../support/edits';
import { snapshot } from '../support/snapshot';

const TEXT = `vm.module @m {
  vm.export @f
  vm.func @f(%n: index, %a: memref<4xf32>) {
    %r = fir.do_loop %i = %n to %n step %n iter_args(%sum = %n) -> (index) {
      %t = air.herd @herd if(%n) {
        %next = arith.addi %sum, %n : index
        linalg.map { math.absf } ins(%a : memref<4xf32>)
        my.await %next => %i
      }
      my.table {
        %a[%n to %n],
        %a -> @f
      } count(%x: index) {
        my.done
      }
      %b = my.buffer => !my.token {sym_name = "b"}
      fir.result %sum : index
    }
    func.call @f() : () -> ()
  }
}
`;

describe('an edited analysis of unknown dialects', () => {
  it('equals a fresh one', () => {
    for (let seed = 1; seed <= 60; seed++) {
      const below = seeded(seed);
      let text = TEXT;
      const analysis = analyse(text);
      for (let round = 0; round < 6; round++) {
        const edit = randomEdit(text, below);
        text = applyEdit(text, edit);
        analysis.edit(edit.start, edit.end, edit.text);
        analysis.finish();
        assert.deepEqual(snapshot(analysis), snapshot(analyse(text)), `seed ${seed}, round ${round}`);
      }
    }
  });
});
