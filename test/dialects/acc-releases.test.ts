import { check } from '../support/check';

const CELL = 'memref<f32>';
const NONE = '#acc.device_type<none>';
const BODY = '{ acc.yield }';
const DATA = `dataOperands(%mapped : ${CELL})`;
const COPYIN = `%mapped = acc.copyin varPtr(%a : ${CELL}) -> ${CELL}`;
const RECIPE = `
  acc.private.recipe @own : ${CELL} init {
  ^bb0(%original: ${CELL}):
    acc.yield %original : ${CELL}
  }`;

/** Checks ops in a function with a cell `%a`, an `i32` `%n` and an `i1` `%c`, under each release. */
function checkOps(releases, body, prelude = '') {
  for (const release of releases) {
    const keyword = release < 15 ? 'func' : 'func.func';
    check(`${prelude}\n${keyword} @host(%a: ${CELL}, %n: i32, %c: i1) {\n${body}\nreturn\n}`, release);
  }
}

describe('acc in earlier releases', () => {
  describe('clause lists', () => {
    const RELEASES = [13, 14, 15, 16];

    it('reads the clauses of each construct', () =>
      checkOps(
        RELEASES,
        `acc.parallel async(%n : i32) wait() if(%c) copy(%a : ${CELL}, %a : ${CELL}) private(%a : ${CELL}) ${BODY}
        acc.loop gang(num=%n : i32, static=%n : i32) worker vector(%n : i32) tile(%n : i32) ${BODY}
        %sum = acc.loop reduction(%n : i32) -> i32 { acc.yield %n : i32 } attributes {seq}
        acc.update async(%n : i32) host(%a : ${CELL})`,
      ));

    it('knows the type of a struct that is built for a clause', () =>
      checkOps(
        RELEASES,
        `%empty = llvm.mlir.undef : !llvm.struct<(i32, ptr<i8>)>
        %filled = llvm.insertvalue %n, %empty[0] : !llvm.struct<(i32, ptr<i8>)>
        %pointer = llvm.extractvalue %filled[1] : !llvm.struct<(i32, ptr<i8>)>
        acc.update host(%filled, %pointer : !llvm.struct<(i32, ptr<i8>)>, !llvm.ptr<i8>)
        acc.update host(%pointer : !llvm.ptr<i16>) // error: expects different type
        acc.update host(%pointer : !llvm.ptr<>) // error: expected valid keyword`,
      ));

    it('wants the clauses in their order', () =>
      checkOps(RELEASES, `acc.parallel if(%c) async(%n : i32) ${BODY} // error: expected '{'`));

    it('reads one variable list on a loop, as mlir-opt does', () =>
      checkOps(
        RELEASES,
        `acc.loop tile(%n : i32) private(%n : i32) ${BODY} // error: 1 operands present, but expected 2`,
      ));

    it('takes a result number in a list only until LLVM 14', () => {
      const parallel = `acc.parallel wait(%n#0 : i32) ${BODY}`;
      checkOps([13, 14], parallel);
      checkOps([15, 16], `${parallel} // error: result number not allowed in argument list`);
    });

    it('checks modes, variables and nesting', () =>
      checkOps(
        RELEASES,
        `acc.loop ${BODY} attributes {auto_, seq} // error: only one of auto, independent, seq
        acc.loop worker ${BODY} attributes {seq} // error: cannot appear with the seq attr
        acc.enter_data async(%n : i32) // error: at least one operand in copyin, create, create_zero or attach
        acc.exit_data if(%c) // error: at least one operand in copyout, delete or detach
        acc.update if(%c) // error: hostOperands or deviceOperands
        acc.parallel {
          acc.init // error: cannot be nested in a compute operation
          acc.yield
        }`,
      ));
  });

  describe('recipes named beside their variables', () => {
    const RELEASES = [17, 19, 20, 21];

    it('resolves each recipe, for each variable once', () =>
      checkOps(
        RELEASES,
        `acc.parallel private(@own -> %a : ${CELL}) ${BODY}
        acc.serial reduction(@own -> %a : ${CELL}) ${BODY} // error: @own to point to a reduction declaration
        acc.serial private(@own -> %a : ${CELL}, @own -> %a : ${CELL}) ${BODY} // error: appears more than once`,
        RECIPE,
      ));

    it('compares types only in LLVM 17', () => {
      const parallel = `acc.parallel private(@own -> %p : memref<i8>) ${BODY}`;
      const body = `%p = memref.alloc() : memref<i8>\n${parallel}`;
      checkOps([17], `${body} // error: to be the same type as private declaration`, RECIPE);
      checkOps([19, 20, 21], body, RECIPE);
    });

    it('tells typed pointers apart', () =>
      check(
        `acc.private.recipe @own : !llvm.ptr<i8> init { // error: first argument of the privatization type
        ^bb0(%original: !llvm.ptr<i8, 3>):
          acc.yield %original : !llvm.ptr<i8, 3>
        }`,
        17,
      ));

    it('checks firstprivate from LLVM 20', () => {
      const parallel = `acc.parallel firstprivate(@missing -> %a : ${CELL}) ${BODY}`;
      checkOps([17, 19], parallel);
      checkOps([20, 21], `${parallel} // error: to point to a firstprivate declaration`);
    });
  });

  it('reads the levels of a loop as flags in LLVM 17', () =>
    checkOps(
      [17],
      `acc.loop gang(static=%n : i32, dim=%n : i32) worker(%n : i32) vector ${BODY}
      acc.loop vector ${BODY} attributes {seq} // error: cannot appear with the seq attr
      acc.loop gang(num=%n : i32,) ${BODY} // error: new value expected after comma`,
    ));

  it('asks a loop for a mode from LLVM 21', () => {
    const loop = `acc.loop combined(serial) ${BODY}`;
    checkOps([19, 20], loop);
    checkOps([21], `${loop} // error: at least one of auto, independent, seq`);
    checkOps([19, 20], `${loop} attributes {seq = [${NONE}], auto_ = [${NONE}]} // error: only one of "auto"`);
  });

  it('finds the conflict of the two forms of async', () => {
    const update = (name) => `${COPYIN.replace('copyin', 'update_device')}
      acc.update async(%n : i32) ${DATA} attributes {${name} = [${NONE}]} // error: ${name} attribute cannot appear`;
    checkOps([19, 20], update('async'));
    checkOps([21], update('asyncOnly'));
  });

  it('wants a declared variable marked until LLVM 20', () => {
    const declare = (mark) => `%cell = memref.alloc() {${mark}} : ${CELL}
      ${COPYIN.replace('%a', '%cell')}
      acc.declare_enter ${DATA}`;
    const marked = (parameters) => declare(`acc.declare = #acc.declare<dataClause = ${parameters}>`);
    checkOps([17], declare('acc.declare = #acc<data_clause acc_copyin>'));
    checkOps(
      [17],
      `${declare('acc.declare = #acc<data_clause acc_create>')} // error: expect matching declare attribute`,
    );
    checkOps([19, 20], marked('acc_copyin'));
    checkOps([19, 20], `${marked('acc_create')} // error: expect matching declare attribute`);
    checkOps([19, 20], `${marked('acc_copyin, implicit = true')} // error: implicitness must match`);
    checkOps([17, 19, 20], `${declare('')} // error: expect declare attribute on variable`);
    checkOps([21], declare(''));
  });

  it('reports a block argument as a data operand, on which mlir-opt crashes', () =>
    checkOps([17, 19, 20, 21], `acc.enter_data dataOperands(%a : ${CELL}) // error: expect data entry operation`));
});
