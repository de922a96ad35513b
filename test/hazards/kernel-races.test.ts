import assert from 'node:assert/strict';
import { fixesIn } from '../../server/src/features/fixes';
import { applyEdits } from '../../server/src/features/fixes/fix';
import { analyse, diagnose } from '../support/check';
import { checkHazards } from '../support/hazards';

const TILE = 'memref<64xf32, 3>';
const OUT = 'memref<128xf32>';
const kernel = (body, blocks = 1) => `gpu.module @m {
gpu.func @k(%in: ${OUT}, %out: ${OUT}, %lock: memref<i32>, %n: index)
    workgroup(%a: ${TILE}, %b: ${TILE}) private(%own: memref<2xf32, 5>) kernel
    attributes {known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: ${blocks}, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c63 = arith.constant 63 : index
  %one = arith.constant 1.0 : f32
  %t = gpu.thread_id x
  %u = arith.subi %c63, %t : index
  %v = memref.load %in[%t] : ${OUT}
${body}
  gpu.return
}
}`;
const store = (buffer, index, value = '%v') => `memref.store ${value}, ${buffer}[${index}] : ${TILE}`;
const load = (buffer, index) => `memref.load ${buffer}[${index}] : ${TILE}`;

function barrierFixes(text) {
  const fixes = fixesIn(analyse(text), { start: 0, end: text.length });
  return fixes.filter(({ title }) => title.includes('gpu.barrier')).map(({ edits }) => applyEdits(text, edits));
}

describe('workgroup-race', () => {
  it('reports one missing barrier once, with its witness', () => {
    checkHazards(
      kernel(`${store('%a', '%t')}
      ${store('%b', '%t')}
      %x = ${load('%a', '%u')} // workgroup-race: thread (0, 0, 0) reads %a[63], which thread (63, 0, 0) writes on line 13 with no
      %y = ${load('%b', '%u')}`),
    );
  });

  it('reports two missing barriers twice', () => {
    checkHazards(
      kernel(`${store('%a', '%t')}
      %x = ${load('%a', '%u')} // workgroup-race
      ${store('%b', '%t', '%x')}
      %y = ${load('%b', '%u')} // workgroup-race`),
    );
  });

  it('lets all threads store one value and read it back', () => {
    checkHazards(kernel(`${store('%a', '%c0', '%one')}\n%x = ${load('%a', '%c0')}`));
    checkHazards(kernel(`${store('%a', '%c0')} // workgroup-race: writes here too\n%x = ${load('%a', '%c0')}`));
  });

  it('compares overlapping vectors element by element', () => {
    const copy = (from, warning = '') => `%w = vector.load %in[${from}] : ${OUT}, vector<4xf32>
      %twice = arith.addf %w, %w : vector<4xf32>
      vector.store %twice, %out[%t] : ${OUT}, vector<4xf32> ${warning}`;
    checkHazards(kernel(copy('%t')));
    checkHazards(kernel(copy('%u', '// global-race')));
  });

  it('follows a stored value to its own element of workgroup or private memory', () => {
    const own = (index, warning = '') => `memref.store %v, %own[%c0] : memref<2xf32, 5>
      memref.store %one, %own[%c1] : memref<2xf32, 5>
      %x = memref.load %own[${index}] : memref<2xf32, 5>
      memref.store %x, %out[%c0] : ${OUT} ${warning}`;
    const shared = (index, warning = '') => `%block = gpu.block_id x
      %w = memref.load %in[%block] : ${OUT}
      ${store('%a', '%c0', '%w')}
      ${store('%a', '%c1', '%one')}
      gpu.barrier
      %x = ${load('%a', index)}
      memref.store %x, %out[%c0] : ${OUT} ${warning}`;
    for (const body of [own, shared]) {
      checkHazards(kernel(body('%c1'), 2));
      checkHazards(kernel(body('%c0', '// global-race'), 2));
    }
  });

  it('orders no atomic after the store that clears its element', () => {
    checkHazards(
      kernel(`${store('%a', '%t')}
      %x = memref.atomic_rmw addf %v, %a[%u] : (f32, ${TILE}) -> f32 // workgroup-race: atomically updates`),
    );
  });

  it('offers the barrier outside a condition and an inner loop', () => {
    const guarded = `%low = arith.cmpi ult, %t, %c4 : index
  BARRIER
  scf.if %low {
    scf.for %i = %c0 to %c4 step %c1 {
      %x = ${load('%a', '%i')}
    }
  }`;
    const text = kernel(`${store('%a', '%t')}\n${guarded}`);
    const fixed = text.replace('BARRIER', 'gpu.barrier');
    assert.deepEqual(barrierFixes(text.replace('  BARRIER\n', '')), [fixed]);
    assert.deepEqual(diagnose(fixed), []);
  });

  it('offers no barrier where only some threads would reach it', () => {
    const text = kernel(`%low = arith.cmpi ult, %t, %c4 : index
    scf.if %low {
      ${store('%a', '%t')}
      %x = ${load('%a', '%c0')} // workgroup-race
    }`);
    checkHazards(text);
    assert.deepEqual(barrierFixes(text), []);
  });

  it('sees the next round of a loop', () => {
    const text = kernel(`scf.for %i = %c0 to %c4 step %c1 {
      %at = arith.addi %i, %t : index
      %w = memref.load %in[%at] : ${OUT}
      ${store('%a', '%t', '%w')} // workgroup-race: when %i is 1
      gpu.barrier
      %x = ${load('%a', '%u')}
    }`);
    checkHazards(text);
    assert.deepEqual(
      barrierFixes(text).map((fixed) => diagnose(fixed)),
      [[]],
    );
  });
});

describe('global-race', () => {
  const add = (mark) => `%old = memref.load %out[%t] : ${OUT}
    %new = arith.addf %old, %v : f32
    gpu.barrier
    memref.store %new, %out[%t] : ${OUT} ${mark}`;

  it('knows that a barrier does not order two blocks', () => {
    checkHazards(kernel(add('')));
    checkHazards(kernel(add('// global-race: nothing orders two blocks'), 2));
  });

  it('lets a barrier of the cluster order two blocks', () => {
    const text = kernel(add('').replace('gpu.barrier', 'gpu.barrier scope <cluster>'), 2);
    assert.deepEqual(diagnose(text, 'auto'), []);
  });

  it('lets threads store back what they loaded, but not a new value', () => {
    const old = `%old = memref.load %out[%c0] : ${OUT}\n%new = arith.addf %old, %one : f32`;
    checkHazards(kernel(`${old}\nmemref.store %old, %out[%c0] : ${OUT}`, 2));
    checkHazards(kernel(`${old}\nmemref.store %new, %out[%c0] : ${OUT} // global-race`, 2));
  });

  it('is silent behind a lock', () => {
    const lock = `%taken = arith.constant 1 : i32
    scf.while : () -> () {
      %was = memref.atomic_rmw assign %taken, %lock[] : (i32, memref<i32>) -> i32
      %busy = arith.cmpi eq, %was, %taken : i32
      scf.condition(%busy)
    } do {
      scf.yield
    }`;
    checkHazards(kernel(`${lock}\n${add('')}`, 2));
  });
});

describe('index-out-of-bounds in a kernel', () => {
  it('reports a load and a store of one element once', () => {
    checkHazards(
      kernel(`%far = affine.apply affine_map<(i) -> (i + 65)>(%t)
      %x = memref.load %out[%far] : ${OUT} // index-out-of-bounds: thread (63, 0, 0) reads %out[128], but it has 128 elements
      memref.store %x, %out[%far] : ${OUT}`),
    );
  });
});

describe('uninitialized-read', () => {
  it('keeps the private memory of each thread apart', () => {
    checkHazards(
      kernel(`%first = arith.cmpi eq, %t, %c0 : index
      scf.if %first {
        memref.store %v, %own[%c0] : memref<2xf32, 5>
      }
      %x = memref.load %own[%c0] : memref<2xf32, 5> // uninitialized-read: thread (1, 0, 0) reads %own[0]`),
    );
  });

  it('takes a write to an unknown address to fill its own buffer only', () => {
    checkHazards(
      kernel(`${store('%a', '%n')}
      gpu.barrier
      %x = ${load('%a', '%t')}
      %y = ${load('%b', '%t')} // uninitialized-read: no thread has written`),
    );
  });

  it('leaves a read that comes too early to the race', () => {
    checkHazards(kernel(`%x = ${load('%a', '%u')}\n${store('%a', '%t')} // workgroup-race`));
  });
});
