import assert from 'node:assert/strict';
import { check, diagnose } from '../support/check';

describe('func dialect', () => {
  it('reads every part of a signature', () => {
    check(`
      func.func private @scale(f32 {acme.unit} loc(unknown), index) -> (f32 {acme.fast}, i1)
      func.func nested @curry() -> ((i32) -> i32)
      func.func public @twice(%x: f32 {acme.unit}) -> f32 attributes {no_inline} {
        return %x : f32
      }
      func.func @labelled(i32) -> () {
      ^entry(%x: i32):
        return
      }`);
  });

  for (const line of [
    "func.func private scale() // error: expected valid '@'-identifier for symbol name",
    'func.func private @f(%a: i32, i32) // error: expected SSA identifier',
    'func.func private @f(i32, %b: i32) // error: expected type instead of SSA identifier',
    `func.func private @f() attributes {sym_name = "g"} // error: 'sym_name' is an inferred attribute`,
    'func.func @f() {} // error: expected non-empty function body',
  ]) {
    it(`rejects ${line.split(' //')[0]}`, () => check(line));
  }

  it('matches a return with its function', () => {
    check(`
      func.func @short() -> f32 {
        return // error: has 0 operands, but enclosing function (@short) returns 1
      }
      func.func @wrong(%x: i8) -> f32 {
        return %x : i8 // error: type of return operand 0 ('i8') doesn't match function result type ('f32') in function @wrong
      }`);
  });

  it('matches calls and constants with their function', () => {
    check(`
      func.func private @round(f32) -> i32
      module @library {}
      func.func @main(%x: f32, %n: i8) {
        %0 = call @round(%x) : (f32) -> i32
        %1 = constant @round : (f32) -> i32
        call @floor() : () -> () // error: 'floor' does not reference a valid function
        call @library() : () -> () // error: 'library' does not reference a valid function
        %2 = call @round() : () -> i32 // error: incorrect number of operands for callee
        %3 = call @round(%n) : (i8) -> i32 // error: expected operand type 'f32', but provided 'i8' for operand number 0
        call @round(%x) : (f32) -> () // error: incorrect number of results for callee
        %4 = call @round(%x) : (f32) -> i64 // error: result type mismatch at index 0
        %5 = constant @floor : () -> () // error: reference to undefined function 'floor'
        %6 = constant @round : () -> () // error: reference to function with mismatched type
        return
      }`);
  });

  it("shows the callee's type beside a mismatch", () => {
    const [{ hint }] = diagnose(`
      func.func private @round(f32) -> i32
      func.call @round() : () -> ()`);
    assert.equal(hint, 'The type of @round is (f32) -> i32.');
  });

  it("seeks a constant's function past a gpu.module until LLVM 19", () => {
    const text = (mark) => `
      func.func private @host()
      gpu.module @device {
        func.func @take() {
          %0 = constant @host : () -> () ${mark}
          return
        }
      }`;
    check(text(''), 19);
    check(text("// error: reference to undefined function 'host'"), 20);
  });
});
