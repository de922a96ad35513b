import assert from 'node:assert/strict';
import { inlayHintsIn } from '../../server/src/features/hints/inlay-hints';
import { analyse } from '../support/check';

const ALL = { parameterNames: true, resultTypes: true };
const unmarked = (text) => text.replace(/«.*?»/g, '');

/** Asserts that the hints are those that `«»` show. */
function check(expected, { release = 22, switches = ALL, between } = {}) {
  const text = unmarked(expected);
  const [start, end] = between?.map((mark) => text.indexOf(mark)) ?? [0, text.length];
  const shown = inlayHintsIn(analyse(text, release), { start, end }, switches)
    .toSorted((a, b) => b.offset - a.offset)
    .reduce((result, { offset, label }) => `${result.slice(0, offset)}«${label}»${result.slice(offset)}`, text);
  assert.equal(shown, expected);
}

const launching = (func) => `module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%n: index, %c: index, %scale: f32) kernel {
      gpu.return
    }
  }
  ${func} @main(%c: index, %f: f32) {
    gpu.launch_func @m::@k blocks in (%c, %c, %c) threads in (%c, %c, %c) args(«n:»%c : index, %c : index, «scale:»%f : f32)
    return
  }
}`;

describe('inlay hints', () => {
  it('name kernel parameters, unless the argument has the same name', () => {
    check(launching('func.func'));
    check(launching('func'), { release: 13 });
  });

  it('give only the result types that the text does not spell', () => {
    check(`!buffer = memref<4xf32>
#layout = affine_map<(i) -> (i + 1)>
!real = f32
func.func @f(%m: memref<4xf32>, %v: vector<4xf32>, %index: index) {
  %x«: index» = gpu.thread_id x
  %a«: f32» = memref.load %m[%x] : memref<4xf32>
  %b«: f32» = memref.load %m[%x] : !buffer
  %n«: index» = memref.dim %m, %index : memref<4xf32>
  %less«: i1» = arith.cmpi slt, %x, %x : index
  %mask«: vector<4xi1>» = arith.cmpf olt, %v, %v : vector<4xf32>
  %yes«: i1» = arith.constant true
  %one = arith.constant 1.0 : !real
  %all = arith.constant dense<1.0> : vector<4 x f32>
  %sum = arith.addf %a, %b : f32
  %fused = vector.fma %v, %v, %v : vector<4xf32>
  %t«: !gpu.async.token» = gpu.wait async
  %d, %u«: !gpu.async.token» = gpu.alloc async [%t] () : memref<4xf32, #layout>
  %both:2«: (memref<4xf32>, !gpu.async.token)» = gpu.alloc async [%t] () : memref<4xf32>
  %r = scf.if %less -> f32 {
    %y«: index» = gpu.block_id y
    scf.yield %a : f32
  } else {
    scf.yield %b : f32
  }
  %g = "gpu.lane_id"() : () -> index
  %unknown = toy.make %x
  %broken = memref.load %m[
  return
}`);
  });

  it('cover the range alone, across chunks', () => {
    const text = '%a = gpu.lane_id\n%b«: index» = gpu.lane_id\n// -----\n%c«: index» = gpu.lane_id\n%d = gpu.lane_id';
    check(text, { between: ['%b', '%d'] });
  });

  it('can be switched off by kind', () => {
    check(`%a«: index» = gpu.lane_id\n${unmarked(launching('func.func'))}`, { switches: { resultTypes: true } });
    check(`%a = gpu.lane_id\n${launching('func.func')}`, { switches: { parameterNames: true } });
  });
});
