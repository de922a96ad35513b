import assert from 'node:assert/strict';
import { analyse } from '../support/check';
import { applyEdit, randomEdit, seeded } from '../support/edits';
import { checkHazards } from '../support/hazards';
import { snapshot } from '../support/snapshot';

const M = 'memref<8xf32>';
const D = 'memref<?xf32>';
const HALF = (offset) => `memref<4xf32, strided<[1], offset: ${offset}>>`;
const TOKEN = '!gpu.async.token';
const copy = (to, from) => `${to}, ${from} : ${M}, ${M}`;
const launch = (kernel) => `@k::@${kernel} blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%b : ${M})`;
const GRID =
  'blocks(%x, %y, %z) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%u, %v, %w) in (%sx = %c1, %sy = %c1, %sz = %c1)';

const program = (body) => `module attributes {gpu.container_module} {
  gpu.module @k {
    gpu.func @writes(%p: ${M}) kernel {
      %i = gpu.thread_id x
      %one = arith.constant 1.0 : f32
      memref.store %one, %p[%i] : ${M}
      gpu.return
    }
    gpu.func @reads(%p: ${M}) kernel {
      %i = gpu.thread_id x
      %one = memref.load %p[%i] : ${M}
      gpu.return
    }
  }
  func.func @main(%h: ${M}, %f: f32, %c: i1, %n: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %b = gpu.alloc () : ${M}
    %s = gpu.wait async
    %r = gpu.wait async
    ${body}
    return
  }
}`;

const CASES = {
  'use-after-dealloc': {
    'follows casts in both directions, and lets the descriptor be read': `
      %a = memref.cast %b : ${M} to ${D}
      gpu.dealloc %a : ${D}
      %e = memref.cast %b : ${M} to ${D}
      %size = memref.dim %e, %c0 : ${D}
      gpu.memset %e, %f : ${D}, f32 // use-after-dealloc: %e is used after`,
    'looks into later regions, and reports each use once': `
      memref.dealloc %h : ${M}
      memref.dealloc %h : ${M} // use-after-dealloc: freed twice
      scf.if %c {
        memref.copy %h, %h : ${M} to ${M} // use-after-dealloc
      }`,
    'follows dominance and not the text': `
      cf.cond_br %c, ^free, ^other
    ^late:
      gpu.memset %b, %f : ${M}, f32 // use-after-dealloc
      return
    ^free:
      gpu.dealloc %b : ${M}
      cf.br ^late
    ^other:
      gpu.memset %b, %f : ${M}, f32`,
    'needs a dealloc on every branch': `
      scf.if %c {
        gpu.dealloc %b : ${M}
        memref.dealloc %h : ${M}
      } else {
        gpu.dealloc %b : ${M}
      }
      memref.store %f, %h[%c0] : ${M}
      gpu.memset %b, %f : ${M}, f32 // use-after-dealloc`,
    'reports a loop that frees an outer buffer': `
      affine.for %i = 0 to 4 {
        %own = memref.alloc() : ${M}
        memref.dealloc %own : ${M}
        gpu.dealloc %b : ${M} // use-after-dealloc: each iteration
      }`,
    'takes a while loop to repeat': `
      scf.while : () -> () {
        scf.condition(%c)
      } do {
        gpu.dealloc %b : ${M} // use-after-dealloc: each iteration
        scf.yield
      }`,
    'accepts a loop that runs once or frees under a condition': `
      scf.for %i = %c0 to %c1 step %c1 {
        gpu.dealloc %b : ${M}
      }
      scf.for %i = %c0 to %n step %c1 {
        scf.if %c {
          memref.dealloc %h : ${M}
        }
      }`,
    'tells a race with an async dealloc': `
      %t = gpu.dealloc async [%s] %b : ${M}
      %t2 = gpu.memset async [%r] %b, %f : ${M}, f32 // use-after-dealloc: may already be`,
  },
  'unordered-async': {
    'finds the reader that a join leaves out': `
      %t = gpu.launch_func async [%s] ${launch('reads')}
      %t2 = gpu.launch_func async [%r] ${launch('reads')}
      %join = gpu.wait async [%t2]
      %t3 = gpu.dealloc async [%join] %b : ${M} // unordered-async: Add %t,`,
    'needs the host wait to come before': `
      %t = gpu.memcpy async [%s] ${copy('%b', '%h')}
      %t2 = gpu.memset async [%r] %h, %f : ${M}, f32 // unordered-async: %h is overwritten
      gpu.wait [%t]
      %t3 = gpu.dealloc async [%r] %b : ${M}`,
    'follows tokens through loops and branches': `
      %t = gpu.memcpy async [%s] ${copy('%b', '%h')}
      %loop = scf.for %i = %c0 to %n step %c1 iter_args(%last = %t) -> ${TOKEN} {
        %next = gpu.launch_func async [%last] ${launch('writes')}
        scf.yield %next : ${TOKEN}
      }
      %either = scf.if %c -> ${TOKEN} {
        %set = gpu.memset async [%loop] %b, %f : ${M}, f32
        scf.yield %set : ${TOKEN}
      } else {
        %set = gpu.memcpy async [%loop] ${copy('%b', '%h')}
        scf.yield %set : ${TOKEN}
      }
      %t3 = gpu.dealloc async [%either] %b : ${M}`,
    'reports a dealloc that skips a loop': `
      %loop = scf.for %i = %c0 to %n step %c1 iter_args(%last = %s) -> ${TOKEN} {
        %next = gpu.launch_func async [%last] ${launch('writes')}
        scf.yield %next : ${TOKEN}
      }
      %t = gpu.dealloc async [%s] %b : ${M} // unordered-async`,
    'trusts an unknown op with a token': `
      %t = gpu.memcpy async [%s] ${copy('%b', '%h')}
      "runtime.sync"(%t) : (${TOKEN}) -> ()
      %t2 = gpu.dealloc async [%r] %b : ${M}`,
    'reads one token given to all as a stream': `
      %t = gpu.memcpy async [%s] ${copy('%b', '%h')}
      %t2 = gpu.dealloc async [%s] %b : ${M}
      gpu.wait [%s]`,
    'reports a kernel that stores during a copy': `
      %t = gpu.memcpy async [%s] ${copy('%h', '%b')}
      %t2 = gpu.launch_func async [%r] ${launch('writes')} // unordered-async`,
    'lets a kernel read during a download': `
      %t = gpu.memcpy async [%s] ${copy('%h', '%b')}
      %t2 = gpu.launch_func async [%r] ${launch('reads')}`,
    'sees the body of a launch': `
      %t = gpu.launch async [%s] ${GRID} {
        memref.store %f, %b[%u] : ${M}
        gpu.terminator
      }
      %t2 = gpu.dealloc async [%r] %b : ${M} // unordered-async: 'gpu.launch'`,
    'tells disjoint views from overlapping ones': `
      %low = memref.subview %b[1] [4] [1] : ${M} to ${HALF(1)}
      %mid = memref.subview %b[3] [4] [1] : ${M} to ${HALF(3)}
      %end = memref.subview %b[7] [1] [1] : ${M} to memref<1xf32, strided<[1], offset: 7>>
      %t = gpu.memset async [%s] %low, %f : ${HALF(1)}, f32
      %t2 = gpu.memset async [%r] %end, %f : memref<1xf32, strided<[1], offset: 7>>, f32
      %t3 = gpu.memset async [%r] %mid, %f : ${HALF(3)}, f32 // unordered-async: Add %t,`,
  },
  'host-access-to-device-memory': {
    'covers views, vectors, copies and atomics': `
      %a = memref.cast %b : ${M} to ${D}
      %v = vector.load %a[%c0] : ${D}, vector<4xf32> // host-access-to-device-memory: %a is device memory
      memref.copy %b, %h : ${M} to ${M} // host-access-to-device-memory
      %old = memref.atomic_rmw addf %f, %b[%c0] : (f32, ${M}) -> f32 // host-access-to-device-memory
      affine.for %i = 0 to 8 {
        affine.store %f, %b[%i] : ${M} // host-access-to-device-memory
      }`,
    'leaves code that may move to the device, and a stored descriptor': `
      scf.forall (%i) in (8) {
        memref.store %f, %b[%i] : ${M}
      } {mapping = [#gpu.thread<x>]}
      "runtime.offload"() ({
        memref.store %f, %b[%c0] : ${M}
      }) : () -> ()
      %cell = memref.alloca() : memref<${M}>
      memref.store %b, %cell[] : memref<${M}>`,
  },
};

for (const [code, cases] of Object.entries(CASES)) {
  describe(code, () => {
    for (const [title, body] of Object.entries(cases)) it(title, () => checkHazards(program(body)));

    it('is the same after edits as afresh', () => {
      Object.values(cases).forEach((body, index) => {
        const below = seeded(index + 1);
        const text = program(body);
        const analysis = analyse(text);
        const fresh = snapshot(analysis);
        for (let round = 0; round < 40; round++) {
          const edit = randomEdit(text, below);
          analysis.edit(edit.start, edit.end, edit.text);
          analysis.finish();
          assert.deepEqual(snapshot(analysis), snapshot(analyse(applyEdit(text, edit))), JSON.stringify(edit));
          analysis.edit(edit.start, edit.start + edit.text.length, text.slice(edit.start, edit.end));
          analysis.finish();
          assert.deepEqual(snapshot(analysis), fresh, JSON.stringify(edit));
        }
      });
    });
  });
}

describe('memory hazards', () => {
  it('are found in the oldest release', () =>
    checkHazards(
      `func @main(%h: ${M}, %i: index) {
        %s = gpu.wait async
        %b = gpu.alloc () : ${M}
        %v = memref.load %b[%i] : ${M} // host-access-to-device-memory
        %t = gpu.memcpy async [%s] ${copy('%h', '%b')}
        %t2 = gpu.dealloc async [%s] %b : ${M} // unordered-async
        gpu.wait [%t2]
        gpu.memcpy ${copy('%h', '%b')} // use-after-dealloc
        return
      }`,
      13,
    ));
});
