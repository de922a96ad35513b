import assert from 'node:assert/strict';
import { analyse, check, diagnose } from '../support/check';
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

describe('mistakes among unknown ops', () => {
  const codes = (text) => diagnose(text, 'auto').map(({ line, code }) => `${line} ${code}`);

  it('reports a value that the op cannot be binding', () => {
    check(`tt.func @f(%p: !tt.ptr<f32>) {
      %q = tt.addptr %p, %typo : !tt.ptr<f32>, i32 // error: undeclared SSA value
      my.for %i = %p to (%j) {
        my.use %i, %j, %later
      }
      %later = my.fill %p -> %label as !my.resource
      tt.return
    }
    hw.module.extern @declared(in %clock : i1)`);
  });

  it('reports a type that has lost its colon', () => {
    check("my.func @f() {\n  %c = arith.constant 0 index // error: ':' missing\n}");
  });

  it('warns of a slip in the name of a dialect, and not of one that is named after another', () => {
    assert.deepEqual(
      codes('%a = airth.constant 1 : i32\n"memerf.alloc"() : () -> ()\ngup.barrier'),
      [1, 2, 3].map((line) => `${line} misspelt-dialect`),
    );
    assert.deepEqual(codes('tpu.barrier\ngpux.wait\nptensor.empty\narc.yield\narth.other'), []);
  });

  it('tells types apart by the builtin types in them, and by nothing else', () => {
    const passing = (from, to) => codes(`func.func @f(%a: ${from}) {\n  "my.use"(%a) : (${to}) -> ()\n  return\n}`);
    for (const [from, to] of [
      ['!tt.ptr<f32>', '!tt.ptr<f16>'],
      ['tensor<4x!tt.ptr<i8>>', 'tensor<4x!tt.ptr<index>>'],
      ['!my.ref<tensor<4xf32>>', '!my.ref< tensor<8xf32> >'],
    ])
      assert.deepEqual(passing(from, to), ['2 use-type-mismatch'], to);
    for (const to of ['!tt.ptr<f32, 1>', '!tt.ptr< f32 >', '!tt.ptr<float>'])
      assert.deepEqual(passing('!tt.ptr<f32>', to), [], to);
  });

  it('reads a location over several lines', () => {
    check('%z = my.make : f32 loc(fused[\n"a"("a.py":1:1),\n"b"(unknown)])\n"my.use"(%z) : (f32) -> ()');
  });
});
