import assert from 'node:assert/strict';
import { outline } from '../../server/src/features/structure/outline';
import { drawn } from '../features/drawn';
import { analyse } from '../support/check';
import { applyEdit } from '../support/edits';
import { checkHazards } from '../support/hazards';
import { snapshot } from '../support/snapshot';

const M = 'memref<8xf32>';
const program = (...lines) => `func.func private @other()
func.func @f(%a: ${M}, %i: index, %x: f32, %p: i1, %q: i32) {
%one = arith.constant 1 : i32
%two = arith.constant 2 : i32
${lines.join('\n')}
return
}`;
const check = (...lines) => checkHazards(program(...lines));

const READ = `%r = memref.load %a[%i] : ${M}`;
const clause = (name, kind, rest = '') => `${name} = acc.${kind} varPtr(%a : ${M}) -> ${M} ${rest}`;
const write = (name) => `acc.serial dataOperands(${name} : ${M}) {\nmemref.store %x, ${name}[%i] : ${M}\nacc.yield\n}`;
const update = (async = '') => `${clause('%u', 'getdeviceptr', '{dataClause = #acc<data_clause acc_update_host>}')}
acc.update ${async} dataOperands(%u : ${M})
acc.update_host accPtr(%u : ${M}) ${async} to varPtr(%a : ${M})`;

describe('an async copy to the host', () => {
  const COPY = update('async(%one : i32)');
  const EARLY = `${READ} // unordered-async: queue 1`;

  it('must be waited for on its own queue', () => {
    check(COPY, EARLY);
    check(COPY, 'acc.wait(%two : i32)', EARLY);
    for (const wait of ['acc.wait', 'acc.wait(%one : i32)', 'acc.wait(%q : i32)']) check(COPY, wait, READ);
  });

  it('is followed through a queue that waits for it', () => {
    const join = 'acc.wait(%one : i32) async(%two : i32)';
    check(COPY, join, EARLY);
    check(COPY, join, 'acc.wait(%two : i32)', READ);
  });

  it('may be waited for by a clause, a callee or a branch', () => {
    check(COPY, 'acc.serial wait({%one : i32}) {\nacc.yield\n}', READ);
    check(COPY, 'acc.serial wait {\nacc.yield\n}', READ);
    check(COPY, 'func.call @other() : () -> ()', READ);
    check(COPY, '"my.sync"() : () -> ()', READ);
    check(COPY, 'scf.if %p {\nacc.wait\n}', READ);
  });
});

describe('a result on the device', () => {
  const STALE = `${READ} // acc-unpaired-data: no copy back`;
  const IN = clause('%d', 'copyin');

  it('needs a copy before the host reads it', () => {
    check(IN, write('%d'), `acc.delete accPtr(%d : ${M})`, STALE);
    check(IN, write('%d'), update(), READ);
    check(IN, write('%d'), `memref.store %x, %a[%i] : ${M}`, READ);
  });

  it('is stale for certain only where the section covers what is read', () => {
    const section = (last) => `%lo = arith.constant 0 : index
      %hi = arith.constant ${last} : index
      %s = acc.bounds lowerbound(%lo : index) upperbound(%hi : index)
      %d = acc.copyin varPtr(%a : ${M}) bounds(%s) -> ${M}`;
    check(section(7), write('%d'), STALE);
    check(section(3), write('%d'), READ);
  });

  it('is not copied out by a clause inside a data construct that holds it', () => {
    const copyOut = (name) => `acc.copyout accPtr(${name} : ${M}) to varPtr(%a : ${M})`;
    const inner = [clause('%e', 'copyin', '{dataClause = #acc<data_clause acc_copy>}'), write('%e'), copyOut('%e')];
    const data = [IN, `acc.data dataOperands(%d : ${M}) {`, ...inner, 'acc.terminator\n}'];
    check(...data, `acc.delete accPtr(%d : ${M})`, STALE);
    check(...data, copyOut('%d'), READ);
    const outer = clause('%d', 'copyin', '{dataClause = #acc<data_clause acc_copy>}');
    check(outer, data[1], ...inner, STALE, 'acc.terminator\n}', copyOut('%d'));
  });
});

describe('an edit between a copy and a read', () => {
  it('gives what a fresh analysis does', () => {
    const start = program(
      clause('%d', 'copyin'),
      write('%d'),
      'scf.if %p {\n}',
      update('async(%one : i32)'),
      'scf.if %p {\n}',
      READ,
    );
    for (let at = start.indexOf('\n'); at >= 0; at = start.indexOf('\n', at + 1)) {
      const analysis = analyse(start);
      const edit = { start: at, end: at, text: '\nacc.wait' };
      analysis.edit(at, at, edit.text);
      assert.deepEqual(snapshot(analysis.finish()), snapshot(analyse(applyEdit(start, edit))));
    }
  });
});

describe('entered data', () => {
  const enter = (maker, mark = '') => `%b = memref.${maker}() : ${M}
%d = acc.create varPtr(%b : ${M}) -> ${M} {structured = false} ${mark}
acc.enter_data dataOperands(%d : ${M})`;
  const EXIT = `%g = acc.getdeviceptr varPtr(%b : ${M}) -> ${M}\nacc.exit_data dataOperands(%g : ${M})`;
  const FREE = `memref.dealloc %b : ${M}`;

  it('must leave before its buffer ends', () => {
    check(enter('alloc', '// acc-unpaired-data: is freed'), FREE);
    check(enter('alloca', '// acc-unpaired-data: out of scope'));
    check(enter('alloc'), EXIT, FREE);
    check(enter('alloca'), EXIT);
    check(enter('alloc'));
    check(enter('alloca'), `my.release %b : ${M}`);
  });

  it('is followed past an assignment by the run-time library', () => {
    const [REF, BOX] = ['!fir.ref<f32>', '!fir.box<f32>'];
    checkHazards(`func.func private @_FortranAAssign(!fir.ref<${BOX}>)
    func.func @_QPf() {
      %t = fir.alloca ${BOX}
      %b = fir.alloca f32
      %box = fir.embox %b : (${REF}) -> ${BOX}
      fir.store %box to %t : !fir.ref<${BOX}>
      fir.call @_FortranAAssign(%t) : (!fir.ref<${BOX}>) -> ()
      %d = acc.copyin varPtr(%b : ${REF}) -> ${REF} {structured = false} // acc-unpaired-data: out of scope
      acc.enter_data dataOperands(%d : ${REF})
      return
    }`);
  });

  it('is followed through the descriptor of an allocatable', () => {
    const HEAP = '!fir.heap<!fir.array<?xf32>>';
    const REF = `!fir.ref<!fir.box<${HEAP}>>`;
    checkHazards(`func.func @_QPf(%b: ${REF}) {
      %d = acc.create varPtr(%b : ${REF}) -> ${REF} {name = "grid", structured = false} // acc-unpaired-data: grid is
      acc.enter_data dataOperands(%d : ${REF})
      %box = fir.load %b : ${REF}
      %data = fir.box_addr %box : (!fir.box<${HEAP}>) -> ${HEAP}
      fir.freemem %data : ${HEAP}
      return
    }`);
  });
});

describe('default(none)', () => {
  const NONE = 'attributes {defaultAttr = #acc<defaultvalue none>}';
  const serial = (body, attributes = NONE) => `acc.serial {\n${body}\nacc.yield\n} ${attributes}`;
  const BARE = `${READ} // wrong-memory-space: no data clause`;

  it('asks for a clause, on the construct or around it', () => {
    check(serial(BARE));
    check(serial(READ, ''));
    check(`acc.data {\n${serial(BARE, '')}\nacc.terminator\n} ${NONE}`);
    check(clause('%d', 'copyin'), `acc.data dataOperands(%d : ${M}) {`, serial(READ), 'acc.terminator\n}');
    check(serial(`%b = memref.alloca() : ${M}\nmemref.store %x, %b[%i] : ${M}`));
  });
});

describe('an OpenACC construct', () => {
  const text = program(clause('%d', 'copyin', '{name = "grid"}'), write('%d'));

  it('lists its variables in its hover', () => {
    assert.match(drawn(text.replace('acc.serial', 'acc.se‸rial')).join('\n'), /grid +copyin +in +32 bytes/);
  });

  it('is in the outline', () => {
    assert.deepEqual(
      outline(analyse(text))[1].children.map(({ name }) => name),
      ['acc.serial'],
    );
  });
});
