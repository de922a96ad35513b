import assert from 'node:assert/strict';
import { check, diagnose } from '../support/check';

const NONE = '#acc.device_type<none>';
const NVIDIA = '#acc.device_type<nvidia>';
const RADEON = '#acc.device_type<radeon>';
const CELL = 'memref<f32>';
const CONTROL = 'control(%i : index) = (%k : index) to (%k : index) step (%k : index)';
const BODY = '{ acc.yield }';

const RECIPES = `
  acc.private.recipe @own : ${CELL} init {
  ^bb0(%original: ${CELL}):
    acc.yield %original : ${CELL}
  }`;

/** Ops in a function with two cells `%a` and `%b`, an `i32` `%n`, an index `%k` and a mapped cell `%mapped`. */
const inFunction = (body) => `${RECIPES}
  func.func @host(%a: ${CELL}, %b: ${CELL}, %n: i32, %k: index, %x: f32) {
    %mapped = acc.copyin varPtr(%a : ${CELL}) -> ${CELL}
    ${body}
    return
  }`;
const checkOps = (body) => check(inFunction(body));
const loop = (clauses, attributes = `independent = [${NONE}]`) =>
  `acc.loop ${clauses} ${CONTROL} ${BODY} attributes {${attributes}}`;
const DATA = `dataOperands(%mapped : ${CELL})`;

describe('acc', () => {
  describe('clause syntax', () => {
    it('reads values for several device types', () =>
      checkOps(`
        acc.parallel combined(loop) num_gangs({%n : i32, %k : index}, {%n : i32} [${NVIDIA}]) ${BODY}
        acc.parallel num_workers(%n : i32, %k : index [${RADEON}]) vector_length(%n : i32) async wait ${BODY}
        acc.serial async([${NVIDIA}], %n : i32) wait([${RADEON}], {devnum: %n : i32, %k : index}) ${BODY}
        acc.enter_data async(%n : i32) wait_devnum(%n : i32) wait(%n, %k : i32, index) ${DATA}
        acc.exit_data async wait ${DATA}
        ${loop(`combined(serial) gang([${NVIDIA}], {num=%n : i32, static=%k : index}) worker vector(%n : i32)`)}
        ${loop(`gang([${NVIDIA}]) tile({%n : i32, %n : i32} [${RADEON}])`)}`));

    for (const [text, message] of [
      [`acc.parallel num_workers(%n : i32 [7]) ${BODY}`, 'invalid kind of attribute specified'],
      [`acc.parallel num_gangs(%n : i32) ${BODY}`, "expected '{'"],
      [`acc.parallel wait([${NVIDIA}] {}) ${BODY}`, "expected ','"],
      [loop('combined(data)'), 'expected compute construct name'],
      [loop('gang({})'), 'expect at least one of num, dim or static values'],
      [loop('gang({dim=%n : i32,})'), 'new value expected after comma'],
      [loop(`gang({dim=%n : i32}, {dim=%n : i32} [${NVIDIA}])`), "expected '}'"],
      [
        `acc.loop control(%i : i32, %j : i32) = (%n : i32) to (%n : i32) step (%n : i32) ${BODY}`,
        'expected 2 operands',
      ],
      [`%c = acc.create host(%a : ${CELL}) -> ${CELL}`, "expected 'var'"],
      [`%c = acc.private var(%a : ${CELL}) recipe("own") -> ${CELL}`, 'invalid kind of attribute specified'],
    ]) {
      it(`rejects ${text}`, () => checkOps(`${text} // error: ${message}`));
    }

    it('needs varType for a pointer with no element type', () =>
      check(`func.func @host(%p: !llvm.ptr) {
        %good = acc.copyin varPtr(%p : !llvm.ptr) varType(f64) -> !llvm.ptr
        %bad = acc.copyin varPtr(%p : !llvm.ptr) -> !llvm.ptr // error: expected 'varType'
        return
      }`));
  });

  describe('data clauses', () => {
    it('checks the clause that an op stands for', () =>
      checkOps(`
        %0 = acc.create var(%a : ${CELL}) -> ${CELL} {dataClause = #acc<data_clause acc_copyout>}
        %1 = acc.copyin var(%a : ${CELL}) -> ${CELL} {dataClause = #acc<data_clause acc_present>, implicit = true}
        %2 = acc.copyin var(%a : ${CELL}) -> ${CELL} {dataClause = #acc<data_clause acc_present>} // error: copyin operation must match its intent or specify
        %3 = acc.nocreate var(%a : ${CELL}) -> ${CELL} {dataClause = #acc<data_clause acc_copy>} // error: no_create operation must match its intent
        acc.detach accPtr(%mapped : ${CELL}) {dataClause = #acc<data_clause acc_copy>} // error: detach operation must match`));

    it('checks types and bounds', () =>
      checkOps(`
        %0 = acc.present var(%a : ${CELL}) -> memref<i8> // error: input and output types must match
        %1 = acc.present var(%a : ${CELL}) varType(${CELL}) -> ${CELL} // error: varType must capture the element type
        %2 = acc.bounds lowerbound(%k : index) // error: expected extent or upperbound.
        %3 = acc.bounds extent(%k : index)
        acc.copyout accPtr(%mapped : ${CELL}) bounds(%3) to varPtr(%a : ${CELL})`));

    it('names the modifiers that an op does not take', () =>
      checkOps(`
        %0 = acc.copyin var(%a : ${CELL}) -> ${CELL} {modifiers = #acc<data_clause_modifier readonly,alwaysin>}
        %1 = acc.attach var(%a : ${CELL}) -> ${CELL} {modifiers = #acc<data_clause_modifier zero>} // error: no data clause modifiers
        %2 = acc.cache var(%a : ${CELL}) -> ${CELL} {modifiers = #acc<data_clause_modifier zero,alwaysout,readonly,alwaysin>} // error: modifiers: always,zero`));

    it('resolves recipes', () =>
      checkOps(`
        %0 = acc.private var(%a : ${CELL}) recipe(@own) -> ${CELL}
        %1 = acc.private var(%a : ${CELL}) -> ${CELL} // error: recipe expected for private
        %2 = acc.firstprivate var(%a : ${CELL}) recipe(@own) -> ${CELL} // error: @own to point to a firstprivate declaration
        %3 = acc.reduction var(%a : ${CELL}) recipe(@sum) -> ${CELL} // error: @sum to point to a reduction declaration`));
  });

  it('checks the regions of recipes', () =>
    check(`
      acc.private.recipe @empty : i32 init {} // error: expects non-empty init region
      acc.private.recipe @other : i32 init { ^bb0(%a: i32): acc.yield } destroy { ^bb0(%a: i8): acc.yield } // error: destroy region first argument
      acc.firstprivate.recipe @single : i32 init { ^bb0(%a: i32): acc.yield } copy { ^bb0(%a: i32): acc.yield } // error: copy region with two arguments
      acc.reduction.recipe @mixed : i32 reduction_operator <max> init { ^bb0(%a: i32): acc.yield } combiner { // error: first two arguments
      ^bb0(%a: i32, %b: i8):
        acc.yield %a : i32
      }
      acc.reduction.recipe @lost : i32 reduction_operator <max> init { ^bb0(%a: i32): acc.yield } combiner { // error: to yield a value
      ^bb0(%a: i32, %b: i32):
        acc.yield
      }`));

  describe('constructs', () => {
    it('takes variables only from the right ops', () =>
      checkOps(`
        %own = acc.private var(%a : ${CELL}) recipe(@own) -> ${CELL}
        acc.parallel private(%own : ${CELL}) ${DATA} ${BODY}
        acc.parallel private(%own, %own : ${CELL}, ${CELL}) ${BODY} // error: private operand appears more than once
        acc.serial reduction(%own : ${CELL}) ${BODY} // error: expected reduction as defining op
        acc.serial private(%a : ${CELL}) ${BODY} // error: expected acc.private as defining op
        acc.kernels dataOperands(%own : ${CELL}) { acc.terminator } // error: expect data entry/exit operation
        acc.host_data ${DATA} { acc.terminator } // error: expect data entry operation
        acc.update ${DATA} // error: expect data entry/exit operation
        acc.declare_exit dataOperands(%own : ${CELL}) // error: expect valid declare data entry operation`));

    it('explains an operand that is a block argument', () => {
      const text = inFunction(`acc.enter_data dataOperands(%b : ${CELL})`);
      const [problem, ...rest] = diagnose(text);
      assert.deepEqual(rest, []);
      assert.match(problem.text, /%b is a block argument; it must be the result of acc\.attach, acc\.copyin, or/);
    });

    it('needs something to work on', () =>
      checkOps(`
        acc.data { acc.terminator } attributes {defaultAttr = #acc<defaultvalue present>}
        acc.data { acc.terminator } // error: at least one operand or the default attribute
        acc.host_data { acc.terminator } // error: at least one operand must appear on the host_data
        acc.enter_data async // error: on the enter data operation
        acc.exit_data async // error: on the exit data operation
        acc.update async // error: at least one value must be present
        acc.declare_exit // error: at least one operand must appear on the declare
        %token = acc.declare_enter ${DATA}
        acc.declare_exit token(%token)
        acc.set attributes {} // error: at least one default_async`));

    it('checks queues and sizes', () =>
      checkOps(`
        acc.parallel num_gangs({%n : i32, %n : i32, %n : i32, %n : i32}) ${BODY} // error: a maximum of 3 values
        acc.parallel async(%n : i32) ${BODY} attributes {asyncOnly = [${NONE}]} // error: asyncOnly attribute cannot appear
        acc.parallel wait([${NVIDIA}], {%n : i32} [${NVIDIA}]) ${BODY} // error: wait attribute cannot appear
        acc.parallel wait([${RADEON}], {%n : i32} [${RADEON}]) ${BODY}
        acc.wait async(%n : i32) attributes {async} // error: async attribute cannot appear
        acc.exit_data wait(%n : i32) ${DATA} attributes {wait} // error: wait attribute cannot appear
        acc.enter_data wait_devnum(%n : i32) ${DATA} // error: wait_devnum cannot appear without`));

    it('keeps device control on the host', () =>
      checkOps(`
        acc.init device_num(%n : i32)
        acc.serial {
          acc.shutdown // error: cannot be nested in a compute operation
          acc.yield
        }`));
  });

  describe('acc.loop', () => {
    const independent = `independent = [${NONE}]`;
    const counted = 'scf.for %j = %k to %k step %k';

    it('has one mode for each device type', () =>
      checkOps(`
        ${loop('gang', `${independent}, seq = [${NVIDIA}]`)}
        ${loop('', `seq = [${NVIDIA}]`)} // error: at least one of auto, independent, seq
        ${loop('', `${independent}, auto_ = [${NONE}]`)} // error: only one of auto, independent, seq
        ${loop('gang({num=%n : i32})', `seq = [${NONE}]`)} // error: cannot appear with seq
        ${loop('vector', `seq = [${NONE}]`)} // error: cannot appear with seq`));

    it('keeps its lists in step', () =>
      checkOps(`
        ${loop('worker(%n : i32, %k : index)')} // error: duplicate device_type \`none\` found in workerNumOperandsDeviceType
        ${loop('', `${independent}, collapse = [2]`)} // error: collapse device_type attr must be define
        ${loop('', `${independent}, collapse = [2, 3], collapseDeviceType = [${NONE}]`)} // error: collapse attribute count
        ${loop('', `${independent}, inclusiveUpperbound = array<i1: true, true>`)} // error: inclusiveUpperbound size
        ${loop('', `${independent}, unstructured`)} // error: must not have induction variables`));

    it('holds a loop nest where it has no control of its own', () => {
      const two = `attributes {${independent}, collapse = [2], collapseDeviceType = [${NONE}]}`;
      checkOps(`
        acc.loop { ${counted} { scf.for %l = %k to %k step %k {} } acc.yield } ${two}
        acc.loop { ${counted} {} acc.yield } ${two} // error: failed to find enough loop-like operations
        acc.loop { ${counted} {} ${counted} {} acc.yield } ${two} // error: found sibling loops
        acc.loop ${BODY} attributes {${independent}, unstructured}`);
    });
  });

  it('lets values out of an unstructured loop alone', () => {
    const seq = `seq = [${NONE}]`;
    checkOps(`
      acc.parallel { acc.yield %x : f32 } // error: from Operation acc.yield to parent: region branch point has 1 operands
      acc.loop ${CONTROL} { acc.yield %x : f32 } attributes {${seq}} // error: from Operation acc.yield to Region #0
      %0 = acc.loop ${CONTROL} { acc.yield %x : f32 } (f32) attributes {${seq}} // error: from parent to parent
      %1 = acc.loop { acc.yield %x : f32 } (f32) attributes {${seq}, unstructured}
      %2 = acc.loop { acc.yield %x : f32 } (i8) attributes {${seq}, unstructured} // error: type #0 'f32' should match successor input type #0 'i8'`);
  });

  it('checks atomic ops', () =>
    checkOps(`
      acc.atomic.read %a = %a : ${CELL}, ${CELL}, f32 // error: must not be to the same location
      acc.atomic.write %a = %n : ${CELL}, i32 // error: address must dereference to value type
      acc.atomic.update %a : ${CELL} { ^bb0(%old: i32): acc.yield %old : i32 } // error: element type is the same
      acc.atomic.update %a : ${CELL} { ^bb0(%old: f32): acc.yield %n : i32 } // error: must have the same type
      acc.atomic.update %a : ${CELL} { ^bb0(%old: f32): } // error: only updated value must be returned
      acc.atomic.capture { acc.atomic.write %a = %x : ${CELL}, f32 } // error: expected three operations
      acc.atomic.capture {
        acc.atomic.read %b = %a : ${CELL}, ${CELL}, f32
        acc.atomic.write %a = %x : ${CELL}, f32
      }
      acc.atomic.capture {
        acc.atomic.write %a = %x : ${CELL}, f32 // error: invalid sequence of operations
        acc.atomic.read %b = %a : ${CELL}, ${CELL}, f32
      }
      acc.atomic.capture {
        acc.atomic.read %b = %a : ${CELL}, ${CELL}, f32 // error: must be updated in second operation
        acc.atomic.write %b = %x : ${CELL}, f32
      }`));

  it('gives a routine one level for each device type', () =>
    check(`
      acc.routine @bound func(@f) bind(@g, "h" [${NVIDIA}]) gang(dim: 2) nohost
      acc.routine @split func(@f) worker([${NVIDIA}]) seq([#acc.device_type<host>])
      acc.routine @both func(@f) gang(dim: 1) seq // error: can be present at the same time
      acc.routine @again func(@f) vector worker([${NVIDIA}]) // error: for device_type \`nvidia\``));

  it('checks what does not depend on the types and ops of other dialects', () =>
    check(`func.func @fortran(%ref: !fir.ref<f32>, %k: index, %flag: i1) {
      %own = acc.private varPtr(%ref : !fir.ref<f32>) -> !fir.ref<f32>
      %sum = acc.reduction varPtr(%ref : !fir.ref<f32>) -> !fir.ref<f32> // error: recipe expected for reduction
      %cell = fir.alloca f32
      acc.enter_data dataOperands(%cell : !fir.ref<f32>) // error: %cell is the result of fir.alloca
      ${loop('gang private(%own : !fir.ref<f32>)', `seq = [${NONE}]`)} // error: cannot appear with seq
      acc.loop {
        fir.do_loop %j = %k to %k step %k {
          acc.init device_num(%k : index) // error: cannot be nested in a compute operation
        }
        acc.yield
      } attributes {independent = [${NONE}]}
      return
    }`));
});
