import { check } from '../support/check';

describe('the standard dialect', () => {
  for (const release of [13, 14]) {
    it(`checks functions, calls and returns in LLVM ${release}`, () => {
      check(
        `
        func private @round(f32 {unit.metres}) -> i32
        func @declared() // error: symbol declaration cannot have public visibility
        func private @tagged(f32 {metres}) // error: arguments may only have dialect attributes
        func @main(%x: f32) -> i32 {
          %0 = call @round(%x) : (f32) -> i32
          %1 = constant @round : (f32) -> i32
          %2 = call_indirect %1(%x) : (f32) -> i32
          %3 = call @round(%0) : (i32) -> i32 // error: expected operand type 'f32', but provided 'i32'
          %4 = constant @floor : () -> () // error: reference to undefined function 'floor'
          %5 = constant @round : () -> () // error: reference to function with mismatched type
          %6 = constant @round : i32 // error: unsupported 'value' attribute: @round
          return %x : f32 // error: type of return operand 0 ('f32') doesn't match function result type ('i32')
        }`,
        release,
      );
    });

    it(`checks branches in LLVM ${release}`, () => {
      check(
        `
        func @route(%c: i1, %n: i32, %x: f32) {
          %0 = select %c, %n, %n : i32
          cond_br %c, ^integer(%0 : i32), ^real(%x : f32)
        ^integer(%i: i32):
          switch %i : i32, [default: ^end, 1: ^real(%x : f32), 2: ^end, 3: ^integer(%n : i32)]
        ^real(%r: f32):
          switch %n : i32, [default: ^end, 1: ^end, 2: ^integer(%r : f32)] // error: argument #0 of successor #2
        ^end:
          br ^real // error: branch has 0 operands for successor #0, but target block has 1
        }`,
        release,
      );
    });
  }

  it('checks arithmetic and casts', () => {
    check(
      `
      func @compute(%x: f32, %n: i32, %i: index, %v: vector<4xf16>, %t: tensor<4xf16>, %u: tensor<4xi32>) {
        %0 = fmaf %x, %x, %x : f32
        %1 = shift_left %n, %n : i32
        %2 = fpext %v : vector<4xf16> to vector<4xf32>
        %3 = index_cast %u : tensor<4xi32> to tensor<4xindex>
        %4 = zexti %n : i32 to i64
        %5 = addf %n, %n : i32 // error: must be floating-point-like
        %6 = fpext %t : tensor<4xf16> to tensor<4xf32> // error: are cast incompatible
        %7 = fptrunc %x : f32 to f64 // error: are cast incompatible
        %8 = sitofp %i : index to f32 // error: are cast incompatible
        %9 = sexti %i : index to i64 // error: 'index' is not a valid operand type
        %10 = index_cast %u : tensor<4xi32> to tensor<?xindex> // error: are cast incompatible
        %11 = trunci %n : i32 to i32 // error: operand type 'i32' must be wider than result type 'i32'
        return
      }`,
      13,
    );
  });

  it('holds any constant in LLVM 13', () => {
    check(
      `
      %0 = constant 1 : index
      %1 = constant true
      %2 = constant dense<0.0> : vector<2xf32>
      %3 = constant [1.0 : f32, 0.0 : f32] : complex<f32>
      %4 = constant unit
      %5 = constant 1 : ui8 // error: requires integer result types to be signless
      %6 = constant [1.0 : f32] : complex<f32> // error: represented as array of two values
      %7 = constant [1.0, 0.0] : complex<f32> // error: requires attribute's element types ('f64', 'f64')
      %8 = "std.constant"() {value = 1 : i32} : () -> i64 // error: requires attribute's type ('i32') to match
      %9 = constant "one" // error: unsupported 'value' attribute`,
      13,
    );
  });

  it('leaves numbers to arith.constant in LLVM 14', () => {
    check('%0 = constant 1 : i32 // error: Use arith.constant.', 14);
  });

  it('checks atomic updates', () => {
    check(
      `
      func @count(%m: memref<8xi32>, %n: i32, %i: index) {
        %0 = atomic_rmw addi %n, %m[%i] : (i32, memref<8xi32>) -> i32
        %1 = atomic_rmw addf %n, %m[%i] : (i32, memref<8xi32>) -> i32 // error: expects a floating-point type
        %2 = generic_atomic_rmw %m[%i] : memref<8xi32> {
        ^bb0(%old: i32):
          atomic_yield %i : index // error: types mismatch between yield op: 'index' and its parent: 'i32'
        }
        return
      }`,
      13,
    );
  });
});
