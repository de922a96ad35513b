import assert from 'node:assert/strict';
import { checkBody } from '../support/body';
import { analyse, diagnose } from '../support/check';
import { replace } from '../support/kernels';
import { snapshot } from '../support/snapshot';

const PARAMETERS = '%n: index, %i: i32, %f: f32, %b: i1, %t: tensor<8xf32>';
const rule = (title, body) => it(title, () => checkBody(PARAMETERS, body));

describe('scf.for', () => {
  rule(
    'matches its yield with its carried values',
    `
    %0 = scf.for %k = %n to %n step %n iter_args(%x = %i) -> i32 { // error: 0-th yielded value have different type: 'i32' != 'f32'
      scf.yield %f : f32
    }
    %1 = scf.for %k = %n to %n step %n iter_args(%x = %i) -> i32 { // error: region iter_args and yielded values: 1 != 2
      scf.yield %x, %x : i32, i32
    }
    %2 = scf.for %k = %n to %n step %n iter_args(%x = %i) -> i32 { // error: to Region #0: region branch point has 0 operands
    }`,
  );

  rule(
    'matches its operands, arguments and results in generic form',
    `
    "scf.for"(%n, %n, %n, %i) ({ ^body(%k: index): scf.yield }) : (index, index, index, i32) -> () // error: mismatch in number of loop-carried values
    "scf.for"(%n, %n, %n) ({ ^body(%k: i32): scf.yield }) : (index, index, index) -> () // error: expected induction variable to be same type
    "scf.for"(%n, %n, %n) ({ ^body(%k: index, %x: i32): scf.yield }) : (index, index, index) -> () // error: inits and region iter_args: 0 != 1
    %0 = "scf.for"(%n, %n, %n, %f) ({ ^body(%k: index, %x: i32): scf.yield %x : i32 }) : (index, index, index, f32) -> i32 // error: 0-th init and 0-th region iter_arg
    %1 = "scf.for"(%n, %n, %n, %i) ({ ^body(%k: index, %x: i32): scf.yield %x : i32 }) : (index, index, index, i32) -> f32 // error: 0-th loop result have different type`,
  );

  rule(
    'cannot start from a value of its own body',
    `
    %0 = scf.for %k = %n to %n step %n iter_args(%x = %inner) -> i32 { // error: use of undeclared SSA value name
      %inner = arith.addi %x, %x : i32
      scf.yield %inner : i32
    }`,
  );

  rule(
    'leaves a misspelt type at the yield to that use',
    `
    %0 = scf.for %k = %n to %n step %n iter_args(%x = %i) -> i32 {
      scf.yield %x : i64 // error: expects different type
    }`,
  );
});

describe('scf.while', () => {
  rule(
    'needs its two terminators',
    `
    scf.while : () -> () { scf.yield } do { scf.yield } // error: 'before' region to terminate with 'scf.condition'
    scf.while : () -> () { scf.condition(%b) } do { // error: 'after' region to terminate with 'scf.yield'
      %0 = arith.addi %i, %i : i32
    }`,
  );

  rule(
    'checks each edge',
    `
    "scf.while"(%i) ({ scf.condition(%b) }, { scf.yield }) : (i32) -> () // error: from parent to Region #0
    scf.while : () -> () { scf.condition(%b) %i : i32 } do { scf.yield } // error: from Operation scf.condition to parent
    %0 = scf.while : () -> i32 { scf.condition(%b) %i : i32 } do { ^body(%x: f32): scf.yield } // error: to Region #1: successor operand type #0 'i32'
    scf.while : () -> () { scf.condition(%b) } do { scf.yield %i : i32 } // error: from Operation scf.yield to Region #0`,
  );
});

describe('scf conditionals', () => {
  rule(
    'matches both branches of an if with its results',
    `
    %0 = scf.if %b -> i32 { scf.yield %i : i32 } // error: must have an else block if defining values
    %1 = scf.if %b -> i32 { scf.yield %i : i32 } else { scf.yield %f : f32 } // error: successor operand type #0 'f32'
    scf.if %b { scf.yield %i : i32 } // error: has 1 operands, but region successor needs 0 inputs`,
  );

  it('says what a yield must pass', () => {
    const [{ hint }] = diagnose('func.func @f(%b: i1) { %0 = scf.if %b -> i32 {} else {} return }');
    assert.equal(hint, "'scf.yield' must pass 'i32'.");
  });

  rule(
    'checks every exit of an execute_region',
    `
    scf.execute_region {} // error: region needs to have at least one block
    scf.execute_region { ^entry(%x: i32): scf.yield } // error: region cannot have any arguments
    %0 = scf.execute_region -> i32 { // error: successor operand type #0 'f32'
      cf.cond_br %b, ^one, ^two
    ^one:
      scf.yield %i : i32
    ^two:
      scf.yield %f : f32
    }
    %1 = scf.execute_region -> i32 {
      func.return // error: expects parent op 'func.func'
    }`,
  );

  rule(
    'checks the cases of an index_switch',
    `
    scf.index_switch %n case 9007199254740992 { scf.yield } case 9007199254740993 { scf.yield } default {}
    scf.index_switch %n case 3 { scf.yield } case 3 { scf.yield } default {} // error: has duplicate case value: 3
    "scf.index_switch"(%n) <{cases = array<i64: 1, 2>}> ({ scf.yield }) : (index) -> () // error: has 0 case regions but 2 case values
    scf.index_switch %n case 1 { scf.yield %i : i32 } default {} // error: 0 values, but case region #0 returns 1
    %0 = scf.index_switch %n -> i32 default { scf.yield %f : f32 } // error: expected result #0 of each region to be 'i32'
    scf.index_switch %n default { gpu.yield } // error: expected region to end with scf.yield, but got gpu.yield`,
  );
});

describe('scf.parallel', () => {
  const LOOP = 'scf.parallel (%k) = (%n) to (%n) step (%n)';
  const SEGMENTS = '<{operandSegmentSizes = array<i32: 1, 1, 1, 0>}>';
  const KEEP_LEFT = '{ ^sum(%x: i32, %y: i32): scf.reduce.return %x : i32 }';

  rule(
    'checks its steps and variables',
    `
    %zero = arith.constant 0 : index
    scf.parallel (%k) = (%n) to (%n) step (%zero) {} // error: constant step operand must be positive
    scf.parallel () = () to () step () {} // error: needs at least one tuple element
    "scf.parallel"(%n, %n, %n) ${SEGMENTS} ({ scf.reduce }) : (index, index, index) -> () // error: induction variables: 0 as bound and step values: 1
    "scf.parallel"(%n, %n, %n) ${SEGMENTS} ({ ^body(%k: i32): scf.reduce }) : (index, index, index) -> () // error: to be of index type
    ${LOOP} { gpu.yield } // error: expects body to terminate with 'scf.reduce'`,
  );

  rule(
    'matches its reductions with its results',
    `
    %0 = ${LOOP} init (%i) -> i32 { scf.reduce(%i : i32) ${KEEP_LEFT} }
    %1 = ${LOOP} init (%i) -> i32 {} // error: to be the same as number of reductions: 0
    %2 = ${LOOP} init (%f) -> f32 {
      scf.reduce(%i : i32) ${KEEP_LEFT} // error: expects type of 0-th reduction operand: 'i32'
    }`,
  );

  rule(
    'checks the regions of a reduction',
    `
    ${LOOP} { scf.reduce(%i : i32) } // error: expects number of reduction regions: 0
    %0 = ${LOOP} init (%f) -> f32 { scf.reduce(%f : f32) ${KEEP_LEFT} } // error: expected two block arguments with type 'f32'
    %1 = ${LOOP} init (%i) -> i32 { scf.reduce(%i : i32) { ^sum(%x: i32, %y: i32): gpu.yield } } // error: must be terminated with an 'scf.reduce.return'
    %2 = ${LOOP} init (%i) -> i32 { scf.reduce(%i : i32) { ^sum(%x: i32, %y: i32): scf.reduce.return %f : f32 } } // error: must have type 'i32'`,
  );
});

describe('scf.forall', () => {
  const generic = (operands, upper, parameters, type) =>
    `"scf.forall"(${operands}) <{operandSegmentSizes = array<i32: 0, 0, 0, ${operands ? 1 : 0}>, ` +
    `staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: ${upper}>, staticStep = array<i64: 1>}> ` +
    `({ ^body(${parameters}): scf.forall.in_parallel {} }) : ${type}`;

  rule(
    'maps each dimension once, beside at most one mask',
    `
    scf.forall (%x) in (4) {} {mapping = [#gpu.thread<x>, #gpu.mask<3>]}
    scf.forall (%x) in (4) {} {mapping = []}
    scf.forall (%x, %y) in (4, 4) {} {mapping = [#gpu.thread<x>]} // error: mapping attribute size must match op rank
    scf.forall (%x) in (4) {} {mapping = [#gpu.thread<x>, #gpu.mask<3>, #gpu.mask<1>]} // error: at most one device masking attribute`,
  );

  rule(
    'lets an unknown attribute be a mask or a dimension',
    `
    scf.forall (%x) in (4) {} {mapping = [#gpu.thread<x>, #acme.unit<0>]}
    scf.forall (%x, %y) in (4, 4) {} {mapping = [#gpu.thread<x>, #acme.unit<0>]}`,
  );

  rule(
    'matches its bounds, arguments, outputs and results',
    `
    scf.forall (%x, %y) in (4) {} // error: expected 2 upper bound values, got 1
    ${generic('', '-9223372036854775808', '%k: index', '() -> ()')} // error: expected 1 dynamic upper bound values
    ${generic('', 4, '%k: i32', '() -> ()')} // error: expects 0-th block argument to be an index
    ${generic('', 4, '%k: index, %l: index', '() -> ()')} // error: region expects 1 arguments
    %0 = ${generic('', 4, '%k: index', '() -> i32')} // error: produces 1 results, but has only 0 outputs
    %1 = ${generic('%t', 4, '%k: index, %o: i32', '(tensor<8xf32>) -> tensor<8xf32>')} // error: type mismatch between 0-th output
    %2 = ${generic('%t', 4, '%k: index, %o: tensor<8xf32>', '(tensor<8xf32>) -> i32')} // error: expected the number of tensor results (0)
    %3 = ${generic('%t', 4, '%k: index, %o: tensor<8xf32>', '(tensor<8xf32>) -> tensor<4xf32>')} // error: expected type of operand #0`,
  );

  rule(
    'only inserts into its shared outputs',
    `
    %0 = scf.forall (%x) in (4) shared_outs(%out = %t) -> tensor<8xf32> {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %t into %out[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
        tensor.parallel_insert_slice %out into %t[0] [8] [1] : tensor<8xf32> into tensor<8xf32> // error: may only insert into an output block argument
      }
    }
    scf.forall (%x) in (4) {
      scf.forall.in_parallel { %1 = arith.addi %i, %i : i32 } // error: expected only ParallelCombiningOpInterface ops
    }`,
  );
});

describe('an edit in an scf region', () => {
  const text = `func.func @f(%n: index, %i: i32, %t: tensor<8xf32>) {
  %step = arith.constant 2 : index
  %0 = scf.parallel (%k) = (%n) to (%n) step (%step) init (%i) -> i32 {
    scf.reduce(%i : i32) {
    ^sum(%x: i32, %y: i32):
      %unused = arith.addi %i, %i : i32
      scf.reduce.return %i : i32
    }
  }
  %1 = scf.for %k = %n to %n step %n iter_args(%x = %i) -> i32 {
    %next = arith.constant 1 : i32
    %spare = arith.constant 1 : i64
    scf.yield %next : i32
  }
  %2 = scf.forall (%x) in (4) shared_outs(%out = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %out[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
    }
  }
  return
}`;

  for (const [from, to, message] of [
    ['constant 2', 'constant 0', /step operand must be positive/],
    ['^sum(%x: i32', '^sum(%x: f32', /must have type 'f32'/],
    ['yield %next : i32', 'yield %spare : i64', /yielded value have different type/],
    ['into %out', 'into %t', /may only insert/],
  ]) {
    it(`to ${to} is reported as in a fresh open, until it is undone`, () => {
      const analysis = analyse(text);
      const edited = replace(analysis, text, from, to);
      assert.deepEqual(snapshot(analysis), snapshot(analyse(edited)));
      assert.match(JSON.stringify(analysis.diagnostics()), message);
      replace(analysis, edited, to, from);
      assert.deepEqual(analysis.diagnostics(), []);
    });
  }
});
