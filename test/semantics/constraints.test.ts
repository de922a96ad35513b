import assert from 'node:assert/strict';
import { checkBody } from '../support/body';
import { check, diagnose } from '../support/check';

const VALUES = `%i: i32, %l: i64, %f: f32, %b: i1, %n: index, %v: vector<4xf32>, %w: vector<8xf32>, %m: memref<4xf32>,
  %t: tensor<4xf32>, %d: tensor<?xf32>, %o: !other.thing`;

describe('table constraints', () => {
  it('counts regions, results and operands', () => {
    checkBody(
      VALUES,
      `
      %0 = "arith.addi"(%i) : (i32) -> i32 // error: 'arith.addi' op expected 2 operands, but found 1
      "arith.addi"(%i, %i) : (i32, i32) -> () // error: 'arith.addi' op requires one result
      %1 = "arith.negf"(%f, %f) : (f32, f32) -> f32 // error: requires a single operand
      %2 = "arith.negf"(%f) ({}) : (f32) -> f32 // error: requires zero regions
      %3 = "memref.load"() : () -> f32 // error: expected 1 or more operands, but found 0`,
    );
  });

  it('checks operand and result types', () => {
    checkBody(
      VALUES,
      `
      %0 = arith.addi %f, %f : f32 // error: operand #0 must be signless-integer-like, but got 'f32'
      %1 = arith.addf %v, %v : vector<4xf32>
      %2 = arith.addf %m, %m : memref<4xf32> // error: operand #0 must be floating-point-like
      %3 = "gpu.lane_id"() : () -> i32 // error: result #0 must be index, but got 'i32'`,
    );
  });

  it('lets an opaque type implement any interface, but not be a builtin type', () => {
    checkBody(
      VALUES,
      `
      %0 = acc.copyin varPtr(%o : !other.thing) varType(f32) -> !other.thing
      %1 = acc.copyin varPtr(%m : memref<4xf32>) -> memref<4xf32>
      %2 = "index.add"(%n, %o) : (index, !other.thing) -> index // error: operand #1 must be index`,
    );
  });

  it('checks segment sizes', () => {
    checkBody(
      VALUES,
      `
      %0 = "memref.alloc"(%n) <{operandSegmentSizes = array<i32: 1, 0>}> : (index) -> memref<?xf32>
      %1 = "memref.alloc"(%n) <{operand_segment_sizes = array<i32: 1, 0>}> : (index) -> memref<?xf32>
      %2 = "memref.alloc"() : () -> memref<4xf32>
      %3 = "memref.alloc"(%n) : (index) -> memref<?xf32> // error: operand count (1) does not match with the total size (0)
      %4 = "memref.alloc"() <{operandSegmentSizes = array<i32: 1, -1>}> : () -> memref<4xf32> // error: cannot have negative elements
`,
    );
  });

  it('checks attributes', () => {
    checkBody(
      VALUES,
      `
      %0 = "arith.cmpi"(%i, %i) : (i32, i32) -> i1 // error: 'arith.cmpi' op requires attribute 'predicate'
      %1 = "arith.cmpi"(%i, %i) {predicate = 10} : (i32, i32) -> i1 // error: attribute 'predicate' failed to satisfy constraint
      %2 = "arith.cmpi"(%i, %i) {predicate = 9} : (i32, i32) -> i1
      %3 = memref.alloc() {alignment = -8} : memref<4xf32> // error: attribute 'alignment' failed to satisfy constraint`,
    );
  });

  it('converts properties before it checks them', () => {
    checkBody(
      VALUES,
      `
      %0 = "arith.cmpi"(%i, %i) <{predicate = "eq"}> : (i32, i32) -> i1 // error: invalid properties {predicate = "eq"} for op arith.cmpi: Invalid attribute \`predicate\`
      %1 = "memref.alloc"() <{operandSegmentSizes = array<i32: 0>}> : () -> memref<4xf32> // error: size mismatch in attribute conversion: 1 vs 2
      %2 = "memref.alloc"() <{alignment = 3}> : () -> memref<4xf32> // error: 'memref.alloc' op attribute 'alignment' failed
      %3 = "arith.constant"() <{value = "one"}> : () -> i32 // error: all of {value, result} have same type`,
    );
  });

  it('ignores an attribute of the wrong class where a hand-written parser drops it', () => {
    check('func.func private @f() attributes {no_inline = 3}');
  });

  it('relates types to each other', () => {
    checkBody(
      VALUES,
      `
      %0 = "arith.addi"(%i, %l) : (i32, i64) -> i32 // error: requires the same type for all operands and results
      %1 = "arith.addf"(%t, %t) : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32> // error: inferred type(s) 'tensor<4xf32>' are incompatible
      %2 = "arith.addf"(%d, %t) : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32>
      %3 = "memref.load"(%m, %n) : (memref<4xf32>, index) -> f16 // error: failed to verify that result type matches element type of 'memref'
      %4 = "arith.select"(%b, %i, %l) : (i1, i32, i64) -> i32 // error: all of {true_value, false_value, result} have same type
      %5 = "arith.cmpf"(%v, %v) {predicate = 1} : (vector<4xf32>, vector<4xf32>) -> i1 // error: result type has i1 element type and same shape as operands
      %6 = "vector.extract"(%v) <{static_position = array<i64: 0>}> : (vector<4xf32>) -> !llvm.ptr // error: have same element type
      %7 = arith.truncf %v : vector<4xf32> to vector<8xf16> // error: requires the same shape for all operands and results`,
    );
  });

  it('checks parents by name', () => {
    check(`
      "other.op"() ({
        gpu.return // error: 'gpu.return' op expects parent op 'gpu.func'
      }) : () -> ()
      gpu.func @k() { // error: expects parent op 'gpu.module'
        gpu.return
      }`);
  });

  it('checks the shape of regions', () => {
    checkBody(
      VALUES,
      `
      "scf.if"(%b) ({ // error: region #0 should have no arguments
      ^bb0(%x: i32):
        scf.yield
      }, {}) : (i1) -> ()
      "scf.if"(%b) ({ // error: 'scf.if' op expects a non-empty block
      ^bb0:
      }, {}) : (i1) -> ()
      "scf.if"(%b) ({}, {}) : (i1) -> () // error: region #0 ('thenRegion') failed to verify constraint: region with 1 blocks
      "scf.if"(%b) ({ // error: expects regions to end with 'scf.yield', found 'llvm.unreachable'
        "llvm.unreachable"() : () -> ()
      }, {}) : (i1) -> ()`,
    );
  });

  it('checks symbols and functions', () => {
    check(`
      func.func @declared() // error: symbol declaration cannot have public visibility
      func.func private @attributed(i32 {plain}) // error: arguments may only have dialect attributes
      "func.func"() <{sym_name = "a", function_type = () -> (), sym_visibility = "secret"}> ({}) : () -> () // error: visibility expected to be one of
      "func.func"() <{sym_name = "b", function_type = (i32) -> ()}> ({ // error: type of entry block argument #0('i64') must match
      ^entry(%x: i64):
        func.return
      }) : () -> ()
      func.func @outer() {
        func.func private @inner() // error: symbol's parent must have the SymbolTable trait
        return
      }`);
  });

  it('gives each kind of fault its code', () => {
    const text = `func.func @f(%i: i32, %f: f32) {
      %0 = arith.addi %f, %f : f32
      %1 = "arith.cmpi"(%i, %i) : (i32, i32) -> i1
      func.func private @inner()
      return
    }`;
    assert.deepEqual(
      diagnose(text).map(({ code }) => code),
      ['type-constraint', 'invalid-attribute', 'misplaced-op'],
    );
  });
});
