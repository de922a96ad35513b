import { checkBody } from '../support/body';

const ROW = '!fir.ref<!fir.array<8xf32>>';
const GRID = '!hlfir.expr<4x?xf32>';
const MASK = '!hlfir.expr<8x!fir.logical<4>>';
const POINT = '!fir.ref<!fir.type<point{x:f32,z:complex<f32>}>>';
const TEXT = '!fir.boxchar<1>';
const check = (body) =>
  checkBody(
    `%row: ${ROW}, %grid: ${GRID}, %mask: ${MASK}, %point: ${POINT}, %text: ${TEXT}, %wide: !fir.boxchar<4>, %shape: !fir.shape<1>, %shifted: !fir.shapeshift<1>, %i: index, %x: f32`,
    body,
  );

describe('hlfir', () => {
  it('derives the types of a declaration', () => {
    check(`
      %a:2 = hlfir.declare %row(%shape) {uniq_name = "a"} : (${ROW}, !fir.shape<1>) -> (${ROW}, ${ROW})
      %b:2 = hlfir.declare %row(%shifted) {uniq_name = "b"} : (${ROW}, !fir.shapeshift<1>) -> (${ROW}, ${ROW}) // error: expected '!fir.box<!fir.array<8xf32>>'
      %c:2 = hlfir.declare %row {uniq_name = "c"} : (${ROW}) -> (${ROW}, ${ROW}) // error: must have a shape operand`);
  });

  it('assigns to variables only', () => {
    check(`
      hlfir.assign %x to %row : f32, ${ROW}
      hlfir.assign %x to %x : f32, f32 // error: operand #1 must be any HLFIR variable type
      hlfir.assign %x to %row realloc : f32, ${ROW} // error: lhs must be an allocatable`);
  });

  it('follows a designator to its part', () => {
    check(`
      %a = hlfir.designate %row (%i:%i:%i) shape %shape : (${ROW}, index, index, index, !fir.shape<1>) -> !fir.box<!fir.array<?xf32>>
      %b = hlfir.designate %point{"z"} imag : (${POINT}) -> !fir.ref<f32>
      %c = hlfir.designate %row (%i, %i) : (${ROW}, index, index) -> !fir.ref<f32> // error: indices number must match memref rank
      %d = hlfir.designate %point{"w"} : (${POINT}) -> !fir.ref<f32> // error: component "w" is not a component
      %e = hlfir.designate %point{"x"} : (${POINT}) -> !fir.ref<i32> // error: expected 'f32'`);
  });

  it('checks the ranks and kinds of intrinsics', () => {
    check(`
      %a = hlfir.sum %grid dim %i : (${GRID}, index) -> !hlfir.expr<4xf32>
      %b = hlfir.sum %grid dim %i : (${GRID}, index) -> ${GRID} // error: result rank must be one less than ARRAY
      %c = hlfir.sum %grid mask %mask : (${GRID}, ${MASK}) -> f32 // error: MASK must be conformable
      %d = hlfir.any %row : (${ROW}) -> !fir.logical<4> // error: any array-like object containing logicals
      %e = hlfir.matmul %row %row : (${ROW}, ${ROW}) -> ${GRID} // error: at least one array must have rank 2
      %f = hlfir.cmpchar eq %text %wide : (${TEXT}, !fir.boxchar<4>) -> i1 // error: the same KIND
      %g = hlfir.cmpchar ult %text %text : (${TEXT}, ${TEXT}) -> i1 // error: expected signed predicate`);
  });

  it('checks what the regions of a masked assignment yield', () => {
    const where = (mask, error) => `
      hlfir.where { ${error}
        hlfir.yield ${mask}
      } do {
        hlfir.region_assign {
          hlfir.yield %x : f32
        } to {
          hlfir.yield %row : ${ROW} cleanup {
          }
        }
      }`;
    check(where(`%mask : ${MASK}`, '') + where('%x : f32', '// error: mask region must yield a logical array'));
  });

  it('ends an evaluation in memory implicitly', () => {
    check(`
      %a = hlfir.eval_in_mem shape %shape : (!fir.shape<1>) -> !hlfir.expr<8xf32> {
      ^bb0(%to: ${ROW}):
        hlfir.assign %x to %to : f32, ${ROW}
      }`);
  });

  it('says nothing of an element that it does not know', () => {
    checkBody('%a: !hlfir.expr<2x!my.real>', '%s = hlfir.sum %a : (!hlfir.expr<2x!my.real>) -> !my.real');
  });
});

describe('cuf', () => {
  it('checks data attributes, descriptors and transfers', () => {
    check(`
      %d = cuf.alloc f32 {data_attr = #cuf.cuda<constant>} -> !fir.ref<f32> // error: expect device, managed
      %s = cuf.allocate %row : ${ROW} {data_attr = #cuf.cuda<device>} -> i32 // error: expect box to be a reference
      %one = arith.constant 1.0 : f32
      cuf.data_transfer %one to %row {transfer_kind = #cuf.cuda_transfer<host_device>} : f32, ${ROW}
      cuf.data_transfer %x to %row {transfer_kind = #cuf.cuda_transfer<host_device>} : f32, ${ROW} // error: src to be a constant`);
  });

  it('reads a kernel loop', () => {
    check(`
      %n = arith.constant 8 : i32
      cuf.kernel<<<*, (%n, %n)>>> (%k : index) = (%i : index) to (%i : index) step (%i : index) {
        %y = arith.addf %k, %k : f32 // error: expects different type
        "fir.end"() : () -> ()
      }`);
  });
});
