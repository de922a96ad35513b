import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { analyse } from '../support/check';
import { editsAndUndos, seeded } from '../support/edits';
import { checkHazards } from '../support/hazards';
import { snapshot } from '../support/snapshot';

const fixture = readFileSync(`${__dirname}/../fixtures/divergence.mlir`, 'utf8');
const BAD = 'gpu.barrier // divergent-barrier';
const GOOD = 'gpu.barrier';
const constants = [0, 1, 2, 32, 100, 128, 256].map((n) => `%c${n} = arith.constant ${n} : index`).join('\n');

const kernel = (body, size = '128, 1, 1') => `gpu.module @m {
gpu.func @k(%n: index, %p: i1, %m: memref<?xindex>) kernel ${size && `attributes {known_block_size = array<i32: ${size}>}`} {
${constants}
%t = gpu.thread_id x
%y = gpu.thread_id y
%b = gpu.block_id x
%d = gpu.block_dim x
%g = gpu.global_id x
${body}
gpu.return
}
}`;

const guarded = (test, barrier, before = '') =>
  `${before}\n%if = arith.cmpi ${test} : index\nscf.if %if {\n${barrier}\n}`;

describe('divergent-barrier', () => {
  for (const [test, barrier, before, size] of [
    ['ult, %t, %c128', GOOD],
    ['ule, %t, %c100', BAD],
    ['ugt, %d, %t', GOOD, '', ''],
    ['uge, %t, %c0', GOOD, '', ''],
    ['ult, %t, %c128', BAD, '', ''],
    ['eq, %y, %c0', GOOD],
    ['eq, %y, %c0', BAD, '', ''],
    ['ult, %g, %c256', GOOD],
    ['ult, %g, %n', BAD],
    ['eq, %v, %n', GOOD, '%v = arith.subi %t, %t : index'],
    ['eq, %v, %n', GOOD, '%v = arith.muli %t, %c0 : index'],
    ['eq, %v, %n', GOOD, '%v = arith.divui %g, %d : index', ''],
    ['eq, %v, %c0', BAD, '%v = arith.andi %t, %c1 : index'],
    ['eq, %v, %c0', BAD, '%v = affine.apply affine_map<()[s] -> (s floordiv 32)>()[%t]'],
    ['eq, %v, %c0', GOOD, '%v = affine.apply affine_map<()[s] -> (s floordiv 128)>()[%t]'],
    ['eq, %v, %c0', BAD, '%v = memref.load %m[%t] : memref<?xindex>'],
    ['eq, %v, %c0', GOOD, '%v = memref.load %m[%b] : memref<?xindex>'],
    ['eq, %v, %c0', GOOD, '%v = "other.op"(%t) : (index) -> index'],
    ['eq, %v, %c0', BAD, '%v = gpu.subgroup_id : index'],
    ['eq, %v, %c0', GOOD, '%v = gpu.subgroup_id : index', '32, 1, 1'],
    ['eq, %v, %c0', BAD, '%v = scf.if %p -> index {\nscf.yield %t : index\n} else {\nscf.yield %c0 : index\n}'],
    ['ult, %t, %v', GOOD, '%v = arith.maxsi %n, %c128 : index'],
  ]) {
    it(`${barrier === BAD ? 'reports' : 'accepts'} ${test} ${before?.split('\n')[0] ?? ''} in a block of ${size ?? 128}`, () =>
      checkHazards(kernel(guarded(test, barrier, before), size)));
  }

  for (const [header, barrier, size] of [
    ['scf.for %i = %t to %c256 step %d', GOOD],
    ['scf.for %i = %t to %c256 step %d', GOOD, ''],
    ['scf.for %i = %t to %c100 step %d', BAD],
    ['scf.for %i = %t to %n step %d', BAD, ''],
    ['affine.for %i = 0 to %t', BAD],
    ['affine.for %i = %t to 256 step 128', GOOD],
    ['affine.if affine_set<()[s] : (15 - s >= 0)>()[%t]', BAD],
    ['affine.if affine_set<()[s] : (127 - s >= 0)>()[%t]', GOOD],
    ['scf.index_switch %t\ncase 3 {\nscf.yield\n}\ndefault', BAD],
    ['gpu.warp_execute_on_lane_0(%t)[32]', BAD],
  ]) {
    it(`${barrier === BAD ? 'reports' : 'accepts'} ${header.split('\n')[0]} in a block of ${size ?? 128}`, () =>
      checkHazards(kernel(`${header} {\n${barrier}\n}`, size)));
  }

  it("takes a subgroup's size from the target", () => {
    for (const [chip, barrier] of [
      ['gfx90a', BAD],
      ['gfx1100', GOOD],
    ]) {
      const text = kernel(guarded('ult, %v, %c32', barrier, '%v = gpu.lane_id'));
      checkHazards(text.replace('@m', `@m [#rocdl.target<chip = "${chip}">]`));
    }
  });

  it('chooses a block that keeps the promise of an upper bound', () =>
    checkHazards(
      kernel(guarded('ult, %v, %c32', `${BAD}: the block is 48 × 1 × 1`, '%v = gpu.thread_id x upper_bound 48'), ''),
    ));

  it('follows a while loop', () => {
    for (const [start, barrier] of [
      ['%t', BAD],
      ['%b', GOOD],
    ]) {
      checkHazards(
        kernel(`%r = scf.while (%i = ${start}) : (index) -> index {
        %go = arith.cmpi ult, %i, %n : index
        scf.condition(%go) %i : index
      } do {
      ^bb0(%j: index):
        ${barrier}
        %k = arith.addi %j, %c1 : index
        scf.yield %k : index
      }`),
      );
    }
  });

  it('follows a choice made by a branch past its join', () =>
    checkHazards(
      kernel(`%low = arith.cmpi ult, %t, %c2 : index
      cf.cond_br %low, ^arm, ^join(%c0 : index)
      ^arm:
      cf.br ^join(%c1 : index)
      ^join(%v: index):
      ${GOOD}
      ${guarded('eq, %v, %c0', BAD)}`),
    ));

  it('takes the sizes of a launch', () => {
    for (const release of [15, 22]) {
      checkHazards(
        `func.func @f(%n: index) {
        ${constants}
        gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%x, %y, %z) in (%sx = %n, %sy = %c1, %sz = %c1) {
          ${guarded('ult, %x, %n', GOOD).replaceAll('%if', '%a')}
          ${guarded('eq, %y, %c0', GOOD).replaceAll('%if', '%b')}
          ${guarded('eq, %x, %c0', BAD)}
          gpu.terminator
        }
        return
      }`,
        release,
      );
    }
  });

  it('reads LLVM kernels, but not a counted barrier or an assertion', () => {
    for (const [end, mark] of [
      ['llvm.return', ' // divergent-barrier'],
      ['llvm.unreachable', ''],
    ]) {
      checkHazards(`llvm.func @k(%n: i32) attributes {nvvm.kernel} {
        %t = nvvm.read.ptx.sreg.tid.x : i32
        %in = llvm.icmp "slt" %t, %n : i32
        llvm.cond_br %in, ^work, ^out
      ^work:
        nvvm.barrier0${mark}
        nvvm.barrier id = %n number_of_threads = %n
        llvm.return
      ^out:
        ${end}
      }`);
    }
  });

  it('reads std in release 13', () =>
    checkHazards(
      `func @f() {
      %c = constant 4 : index
      %t = "gpu.thread_id"() {dimension = "x"} : () -> index
      %low = cmpi slt, %t, %c : index
      cond_br %low, ^work, ^out
    ^work:
      ${BAD}
      br ^out
    ^out:
      return
    }`,
      13,
    ));

  it('follows carried values, block arguments and early returns', () => checkHazards(fixture));

  it('is the same after edits as when fresh', () => {
    for (let seed = 1; seed <= 60; seed++) {
      const original = fixture;
      const analysis = analyse(original);
      for (const [round, [edit, text]] of [...editsAndUndos(original, seeded(seed), 8)].entries()) {
        analysis.edit(edit.start, edit.end, edit.text);
        analysis.finish();
        assert.deepEqual(snapshot(analysis), snapshot(analyse(text)), `seed ${seed}, round ${round}`);
      }
    }
  });
});
