import { checkBody } from '../support/body';
import { check } from '../support/check';

const PARAMETERS = '%n: index, %i: i32, %b: i1, %t: tensor<8xf32>';

describe('cf', () => {
  it('checks what a branch passes to its target', () => {
    checkBody(
      PARAMETERS,
      `
        cf.br ^one(%i : i32)
      ^one(%x: i32):
        cf.br ^one // error: branch has 0 operands for successor #0, but target block has 1
      ^two:
        cf.cond_br %b, ^end, ^one(%n : index) // error: type mismatch for bb argument #0 of successor #1
      ^three:
        cf.cond_br %b weights([0, 0]), ^end, ^two // error: branch weights cannot all be zero
      ^end:`,
    );
  });

  it('matches the case values of a switch with its flag and its destinations', () => {
    const generic = (values) =>
      `"cf.switch"(%i)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = ${values}, ` +
      'operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()';
    checkBody(
      PARAMETERS,
      `
        ${generic('dense<1> : vector<1xi32>')}
      ^one:
        ${generic('dense<1> : vector<1xi64>')} // error: 'flag' type ('i32') should match case value type ('i64')
      ^two:
        ${generic('dense<[1, 2]> : vector<2xi32>')} // error: number of case values (2) should match number of case destinations (1)
      ^end:`,
    );
  });

  it('reads the cases of a switch', () => {
    checkBody(
      PARAMETERS,
      `
        cf.switch %i : i32, [default: ^one(%i : i32), -1: ^end, 7: ^one(%i : i32)]
      ^one(%x: i32):
        cf.switch %i : i32, [default: ^end, 1: ^one(%i : i32), 2: ^one(%b : i1)] // error: bb argument #0 of successor #2
      ^two:
        cf.switch %i : i32, [default: ^end]
      ^end:`,
    );
  });
});

describe('arith.select', () => {
  it('takes the type of its condition first', () => {
    check(`
      func.func @f(%b: i1, %m: vector<4xi1>, %v: vector<4xf32>) {
        %0 = arith.select %b, %v, %v : vector<4xf32>
        %1 = arith.select %m, %0, %v : vector<4xi1>, vector<4xf32>
        %2 = arith.select %b, %v : vector<4xf32> // error: custom op 'arith.select' expected 3 operands
        return
      }`);
  });
});

describe('scf', () => {
  it('gives loop variables and carried values their types', () => {
    checkBody(
      PARAMETERS,
      `
      %0 = scf.for unsigned %k = %i to %i step %i iter_args(%sum = %n) -> (index) : i32 {
        %1 = arith.addi %k, %i : i32
        %2 = arith.addi %sum, %i : i32 // error: use of value '%sum' expects different type
        scf.yield %sum : index
      }
      %3 = scf.while (%x = %i) : (i32) -> i32 {
        scf.condition(%b) %x : i32
      } do {
      ^body(%y: i32):
        scf.yield %y : i32
      } attributes {other.note}`,
    );
  });

  it('reads parallel loops', () => {
    checkBody(
      PARAMETERS,
      `
      scf.parallel (%x, %y) = (%n, %n) to (%n, %n) step (%n, %n) {
        %0 = arith.addi %x, %y : index
      }
      scf.forall (%x, %y) in (4, %n) {
        %0 = arith.addi %x, %y : index
      } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
      %1 = scf.forall (%x) = (0) to (%n) step (2) shared_outs(%out = %t) -> tensor<8xf32> {
        scf.forall.in_parallel {}
      }`,
    );
  });

  it('reads conditionals', () => {
    checkBody(
      PARAMETERS,
      `
      scf.if %b {}
      %0 = scf.if %b -> i32 { scf.yield %i : i32 } else { scf.yield %i : i32 }
      %1 = scf.execute_region -> i32 no_inline { scf.yield %0 : i32 }
      scf.index_switch %n case 1 { scf.yield } case 2 { scf.yield } default { }`,
    );
  });

  it('reports lists of unequal length', () => {
    checkBody(
      PARAMETERS,
      `
      %0 = scf.for %k = %n to %n step %n iter_args(%x = %i, %y = %i) -> (i32) { // error: mismatch in number of loop-carried values
        scf.yield %x : i32
      }
      scf.parallel (%x, %y) = (%n) to (%n) step (%n) { // error: expected 2 operands
      }
      scf.while (%x = %i) : () -> () { // error: expected as many input types as operands (expected 1 got 0)
        scf.condition(%b)
      } do {
        scf.yield
      }`,
    );
  });
});
