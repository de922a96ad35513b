import assert from 'node:assert/strict';
import { formatContext } from '../../server/src/dialects/format-context';
import { rulesFor } from '../../server/src/dialects/registry';
import { printType } from '../../server/src/ir/print';
import { RELEASES } from '../../server/src/ods/load';
import { compileOpFormat } from '../../server/src/syntax/format/op-format';
import { check, diagnose } from '../support/check';

const inFunction = (body) => `
  func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<8xf32>, %p: !llvm.ptr) {
    ${body}
    return
  }`;

describe('op formats', () => {
  it('compiles the format of every op', function () {
    this.timeout(30000);
    let compiled = 0;
    for (const rules of RELEASES.map(rulesFor)) {
      const context = formatContext(rules);
      for (const table of rules.dialectNames.map((name) => rules.table(name))) {
        for (const spec of table.opNames.map(table.op).filter((each) => each.assemblyFormat !== undefined)) {
          const names = [...spec.assemblyFormat.matchAll(/custom\s*<\s*(\w+)/g)].map((match) => match[1]);
          const directives = new Map(names.map((name) => [name, () => {}]));
          const options = { directives, usesProperties: true, inferResults: undefined };
          assert.equal(typeof compileOpFormat(spec, options, context), 'function', spec.name);
          compiled++;
        }
      }
    }
    assert.ok(compiled > 1000);
  });

  it('gives operands and results the types that the format does not spell', () => {
    check(
      inFunction(`
        %sum = arith.addf %x, %x : f32
        %less = arith.cmpf olt, %v, %v : vector<4xf32>
        %one = arith.constant 1 : i16
        %loaded = memref.load %m[%i] : memref<8xf32>
        %id = gpu.thread_id x
        "t.use"(%sum, %less, %one, %loaded, %id) : (f32, vector<4xi1>, i16, f32, index) -> ()
        %bad = memref.load %m[%n] : memref<8xf32> // error: expects different type than prior uses: 'index' vs 'i32'
        memref.store %v, %m[%i] : memref<8xf32> // error: expects different type than prior uses: 'f32' vs 'vector<4xf32>'`),
    );
  });

  it('stays silent about a type that it cannot infer', () => {
    check(
      inFunction(`
        %pair = llvm.cmpxchg %p, %n, %n acq_rel monotonic : !llvm.ptr, i32
        "t.use"(%pair) : (!llvm.struct<(i32, i1)>) -> ()`),
    );
  });

  it('reports a missing literal or a type of the wrong kind', () => {
    check(
      inFunction(`
        %a = arith.addf %x %x : f32 // error: expected ','
        %b = arith.extf %x : f32 into f64 // error: custom op 'arith.extf' expected 'to'
        %c = memref.load %m[%i] : f32 // error: invalid kind of type specified: expected builtin.memref, but found 'f32'
        func.call @f(%i) : index // error: expected builtin.function, but found 'index'
        %d = arith.cmpi eq, %x, %x : f32 // error: custom op 'arith.cmpi' 'lhs' must be signless-integer-like`),
    );
  });

  it('counts operands against their types', () => {
    check(inFunction('func.call @f(%i, %n) : (index) -> () // error: got 2 operands and 1 types'));
  });

  it('reads an enum as a keyword or a string, and suggests the nearest case', () => {
    check(
      inFunction(`
        %a = arith.cmpi "slt", %n, %n : i32
        %b = arith.cmpi "less", %n, %n : i32 // error: invalid predicate attribute specification: "less"
        %c = arith.cmpi lt, %n, %n : i32 // error: enum values for attribute 'predicate' [eq, ne, slt
        %d = gpu.thread_id w // error: expected ::mlir::gpu::Dimension to be one of: x, y, z`),
    );
    const [{ hint }] = diagnose(inFunction('%a = arith.addf %x, %x fastmath<nnan,contrct> : f32'));
    assert.equal(hint, "Did you mean 'contract'?");
  });

  it('reads optional groups, stripped attributes and properties', () => {
    check(
      inFunction(`
        %a = arith.addi %n, %n overflow<nsw, nuw> : i32
        %b = arith.addi %n, %n overflow #arith.overflow<nsw> {note} : i32
        %c = gpu.block_id #gpu<dim y> upper_bound 64
        %d = llvm.add %n, %n overflow<nuw> : i32
        %e = vector.transpose %v, [0] : vector<4xf32> to vector<4xf32>
        %f = gpu.block_id #gpu.address_space<global> // error: invalid kind of attribute specified`),
    );
  });

  it('takes clauses in any order, but each once', () => {
    check(
      inFunction(`
        amdgpu.memory_counter_wait ds(0) load(1)
        amdgpu.memory_counter_wait ds(0) ds(1) // error: \`ds\` clause can appear at most once`),
    );
  });

  it("checks the op's own attributes in its dictionary, which overrides the syntax", () => {
    check(
      inFunction(`
        %a = gpu.thread_id x {dimension = #gpu<dim y>}
        %b = gpu.thread_id x {upper_bound = "big"} // error: attribute 'upper_bound' failed to satisfy constraint`),
    );
  });

  it('keeps apart the parts of nested ops of one kind', () => {
    check(
      inFunction(`
        %outer = memref.alloca_scope -> f32 {
          %inner = memref.alloca_scope -> i32 {
            memref.alloca_scope.return %n : i32
          }
          memref.alloca_scope.return %x : f32
        }
        acc.data if(%flag) {
          acc.data {
            acc.terminator
          } attributes {defaultAttr = #acc<defaultvalue none>}
          acc.terminator
        } attributes {defaultAttr = #acc<defaultvalue none>}`).replace('%i: index', '%flag: i1'),
    );
  });

  it('reads the types that tables give as text', () => {
    const context = formatContext(rulesFor(22));
    assert.equal(printType(context.typeFromText('!llvm.ptr<3>')), '!llvm.ptr<3>');
  });
});
