import assert from 'node:assert/strict';
import { hoverAt } from '../../server/src/features/hover';
import { analyse } from '../support/check';
import { editsAndUndos, seeded } from '../support/edits';
import { snapshot } from '../support/snapshot';

const launch = (count) =>
  `gpu.launch_func @m::@k blocks in (%c4, %c1, %c1) threads in (%c256, %c1, %c1) args(%c${count} : index)\n`;

const program = (launches, barrier = 'gpu.barrier') => `module attributes {gpu.container_module} {
gpu.module @m {
  func.func @step(%at: index, %end: index) {
    %inside = arith.cmpi slt, %at, %end : index
    scf.if %inside {
      ${barrier}
    }
    return
  }
  gpu.func @k(%n: index) kernel {
    %t = gpu.thread_id x
    %b = gpu.block_id x
    %d = gpu.block_dim x
    %first = arith.muli %b, %d : index
    %i = arith.addi %first, %t : index
    %row, %column = affine.delinearize_index %i into (16, 64) : index, index
    func.call @step(%i, %n) : (index, index) -> ()
    gpu.return
  }
}
func.func @main() {
${[1, 4, 256, 576, 600, 1024].map((n) => `%c${n} = arith.constant ${n} : index`).join('\n')}
${launches}return
}
}`;

const messages = (analysis) => analysis.diagnostics().map(({ message }) => message.replace(/.*hang: /, ''));
const WITNESS = 'thread (0, 0, 0) takes the branch and thread (88, 0, 0) does not, where block_id.x is 2';

describe('launch contexts', () => {
  it('carry sizes and arguments through a call', () => {
    assert.deepEqual(messages(analyse(program(launch(1024)))), []);
    assert.deepEqual(messages(analyse(program(launch(1024) + launch(600)))), [WITNESS]);
  });

  it('let whole waves take a barrier that counts waves', () => {
    assert.deepEqual(messages(analyse(program(launch(576), 'rocdl.s.barrier'))), []);
    assert.equal(messages(analyse(program(launch(600), 'rocdl.s.barrier'))).length, 1);
  });

  it('change as a launch is added and removed', () => {
    const text = program(launch(1024));
    const analysis = analyse(text);
    const at = text.lastIndexOf('return');
    analysis.edit(at, at, launch(600));
    analysis.finish();
    assert.deepEqual(messages(analysis), [WITNESS]);
    analysis.edit(at, at + launch(600).length, '');
    analysis.finish();
    assert.deepEqual(messages(analysis), []);
  });

  it('are the same after edits as when fresh', () => {
    const original = program(launch(1024) + launch(600));
    for (let seed = 1; seed <= 40; seed++) {
      const analysis = analyse(original);
      for (const [edit, text] of editsAndUndos(original, seeded(seed), 8)) {
        analysis.edit(edit.start, edit.end, edit.text);
        analysis.finish();
        assert.deepEqual(snapshot(analysis), snapshot(analyse(text)), `seed ${seed}`);
      }
    }
  });

  it("give hover a value's range and form", () => {
    const text = program(launch(1024));
    const range = (name) => hoverAt(analyse(text), text.indexOf(name) + 1).paragraphs[1].text;
    assert.equal(range('%i ='), '0 to 1023: 256 × block_id.x + thread_id.x');
    assert.equal(range('%row'), '0 to 15');
    assert.equal(range('%column'), '0 to 63');
  });
});

describe('an op that is never reached', () => {
  const codes = (flag, body) =>
    analyse(`func.func @f(%host: memref<8xi1>, %device: memref<8xi1>) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %flag = arith.constant ${flag}
      ${body}
      return
    }`)
      .diagnostics()
      .map(({ code }) => code);
  const sizes = (size) =>
    `blocks(%a, %b, %c) in (%d = ${size}, %e = %c1, %f = %c1) threads(%g, %h, %i) in (%j = %c1, %k = %c1, %l = %c1)`;

  it('breaks no launch limit', () => {
    const body = `scf.if %flag {\ngpu.launch ${sizes('%c0')} { gpu.terminator }\n}`;
    assert.deepEqual([codes(false, body), codes(true, body)], [[], ['launch-limits']]);
  });

  it('overwrites nothing that is being copied', () => {
    const body = `%start = gpu.wait async
      %copied = gpu.memcpy async [%start] %host, %device : memref<8xi1>, memref<8xi1>
      %ran = gpu.launch async [%start] ${sizes('%c1')} {
        scf.if %flag { memref.store %flag, %device[%c0] : memref<8xi1> }
        gpu.terminator
      }
      gpu.wait [%copied, %ran]`;
    assert.deepEqual([codes(false, body), codes(true, body)], [[], ['unordered-async']]);
  });
});
