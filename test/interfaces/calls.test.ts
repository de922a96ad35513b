import assert from 'node:assert/strict';
import { meaningOf } from '../../server/src/interfaces/meaning';
import { Operation } from '../../server/src/ir/operation';
import { printType } from '../../server/src/ir/print';
import { walk } from '../../server/src/ir/walk';
import { analyse } from '../support/check';

const names = (values) => values.map(({ name }) => name.replace('%', '')).join(' ');

function meanings(text, release) {
  const lines = [];
  walk(analyse(text, release).chunkAt(0).body, (op) => {
    if (!(op instanceof Operation)) return;
    const { function: callable, call, isReturnLike } = meaningOf(op);
    if (callable) {
      const kind = callable.isKernel(op) ? 'kernel' : callable.body(op) ? 'function' : 'declaration';
      lines.push(`${kind} (${names(callable.parameters(op))}) (${callable.resultTypes(op).map(printType)})`);
    }
    if (call) lines.push(`${call.isLaunch ? 'launch' : 'call'} ${call.callee(op)} (${names(call.arguments(op))})`);
    if (isReturnLike) lines.push('return');
  });
  return lines.sort();
}

describe('the interfaces of functions and calls', () => {
  for (const release of [13, 14, 15, 16, 17, 19, 20, 21, 22]) {
    it(`describe the functions, calls and launches of LLVM ${release}`, () => {
      const func = release < 15 ? 'func' : 'func.func';
      const space = release < 16 ? '3' : '#gpu.address_space<workgroup>';
      const text = `module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32) workgroup(%tile: memref<4xf32, ${space}>) kernel {
      gpu.return
    }
  }
  ${func} private @d(f32) -> f32
  ${func} @f(%n: index, %x: f32) {
    %y = call @d(%x) : (f32) -> f32
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%y : f32)
    return
  }
  llvm.func @l(%i: i32) -> i32 {
    %j = llvm.call @l(%i) : (i32) -> i32
    llvm.return %j : i32
  }
}`;
      assert.deepEqual(meanings(text, release), [
        'call d (x)',
        'call l (i)',
        'declaration () (f32)',
        'function (i) (i32)',
        'function (n x) ()',
        'kernel (a) ()',
        'launch m,k (y)',
        'return',
        'return',
        'return',
      ]);
    });
  }
});
