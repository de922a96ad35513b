import assert from 'node:assert/strict';
import { checkBody } from '../support/body';
import { check, diagnose } from '../support/check';

const ROW = '!fir.array<?xf32>';
const POINT = '!fir.type<point{x:f32,next:!fir.box<!fir.ptr<!fir.type<point>>>}>';
const PARAMETERS = `%n: index, %f: f32, %b: i1, %r: !fir.ref<f32>, %a: !fir.ref<${ROW}>, %box: !fir.box<${ROW}>, %p: !fir.ref<${POINT}>`;
const rule = (title, body) => it(title, () => checkBody(PARAMETERS, body));

describe('FIR types', () => {
  rule(
    'are checked as they are read',
    `
    %0 = fir.undefined !fir.ref<!fir.ref<f32>> // error: cannot build a reference to type
    %1 = fir.undefined !fir.type<twice{a:i32,a:i32}> // error: field cannot have duplicate name
    %2 = fir.undefined !fir.array<*:!fir.char<2,?>>
    %3 = fir.undefined !fir.type<packed<{a:i8,b:i32}>>`,
  );
  rule(
    'know a record by its name',
    `
    %0 = fir.load %p : !fir.ref<!fir.type<point>>
    %1 = fir.load %p : !fir.ref<!fir.type<other>> // error: expects different type than prior uses`,
  );
  rule(
    'give a record one list of members',
    `
    %0 = fir.alloca !fir.type<line{from:${POINT}}>
    %1 = fir.alloca !fir.type<line{from:${POINT.replace('f32', 'f64')}}> // error: cannot redefine record type members`,
  );
  rule(
    'of an older flang pass',
    `
    %0 = fir.convert %f : (f32) -> !fir.real<4>
    %1 = fir.alloca !fir.complex<8>`,
  );
  rule(
    'are variables to OpenACC',
    `
    %0 = acc.copyin varPtr(%r : !fir.ref<f32>) -> !fir.ref<f32>
    %1 = acc.copyin var(%box : !fir.box<${ROW}>) -> !fir.box<${ROW}>
    acc.enter_data dataOperands(%0, %1 : !fir.ref<f32>, !fir.box<${ROW}>)`,
  );
});

describe('FIR ops', () => {
  rule(
    'allocate and access memory',
    `
    %0 = fir.allocmem ${ROW}, %n
    fir.freemem %0 : !fir.heap<${ROW}>
    %1 = fir.alloca ${ROW} // error: invalid type for allocation
    %2 = fir.alloca !fir.char<1,?> // error: LEN params do not correspond to type
    fir.store %n to %r : !fir.ref<f32> // error: expects different type than prior uses
    %3 = fir.declare %a {uniq_name = "a"} : (!fir.ref<${ROW}>) -> !fir.ref<${ROW}> // error: must have a shape operand`,
  );
  rule(
    'match shapes, boxes and indices',
    `
    %0 = fir.shape %n, %n : (index, index) -> !fir.shape<2>
    %1 = fir.shape %n : (index) -> !fir.shape<2> // error: shape type rank mismatch
    %2 = fir.array_coor %a(%0) %n : (!fir.ref<${ROW}>, !fir.shape<2>, index) -> !fir.ref<f32> // error: rank of dimension mismatched
    %3 = fir.embox %r(%0) : (!fir.ref<f32>, !fir.shape<2>) -> !fir.box<f32> // error: shape must not be provided for a scalar
    %4 = fir.rebox %box : (!fir.box<${ROW}>) -> !fir.box<!fir.array<?xi32>> // error: element types must match
    %5 = fir.coordinate_of %p, x : (!fir.ref<${POINT}>) -> !fir.ref<f32>
    %6 = fir.coordinate_of %p, y : (!fir.ref<${POINT}>) -> !fir.ref<f32> // error: field 'y' is not a component`,
  );
  rule(
    'convert within a family of types',
    `
    %0 = fir.convert %r : (!fir.ref<f32>) -> i64
    %1 = fir.convert %b : (i1) -> !fir.logical<4>
    %2 = fir.convert %f : (f32) -> !fir.logical<4> // error: invalid type conversion`,
  );
  rule(
    'match results with the op around them',
    `
    %0:2 = fir.do_loop %i = %n to %n step %n iter_args(%sum = %f) -> (index, f32) {
      fir.result %i, %i : index, index // error: types mismatch between result op and its parent
    }
    %1 = fir.iterate_while (%i = %n to %n step %n) and (%ok = %b) {
      fir.result %ok : i1
    }
    %2 = fir.if %b -> f32 { // error: must have an else block if defining values
      fir.result %f : f32
    }
    %3 = fir.do_loop %i = %n to %n step %n -> index { // error: parent of result must have same arity
    }`,
  );
  it('check what a select passes', () =>
    check(`func.func @f(%n: i32) {
      fir.select_case %n : i32 [#fir.interval, %n, %n, ^a(%n : i32), unit, ^a] // error: branch has 0 operands for successor #1
    ^a(%x: i32):
      return
    }`));
  it('show a use after a free through a conversion', () => {
    const found = diagnose(`func.func @f() -> f32 {
      %0 = fir.allocmem f32
      %1 = fir.convert %0 : (!fir.heap<f32>) -> !fir.ref<f32>
      fir.freemem %0 : !fir.heap<f32>
      %2 = fir.load %1 : !fir.ref<f32>
      return %2 : f32
    }`);
    assert.deepEqual(
      found.map(({ code }) => code),
      ['use-after-dealloc'],
    );
  });
});
