import assert from 'node:assert/strict';
import { tryFixes } from '../features/fix-property';
import { analyse, diagnose } from '../support/check';
import { applyEdit, randomEdit, seeded, undoOf } from '../support/edits';
import { checkHazards } from '../support/hazards';
import { snapshot } from '../support/snapshot';

const M = 'memref<f32>';
// Named as flang names it, since only flang's output may have a clause of device types alone.
const inFunction = (body, release = 22) =>
  `${release < 15 ? 'func' : 'func.func'} @_QPf(%a: ${M}, %n: i32, %x: f32, %p: i1) {\n${body}\nreturn\n}`;
const check = (body, release = 22) => checkHazards(inFunction(body, release), release);

const NONE = '#acc.device_type<none>';
const NVIDIA = '#acc.device_type<nvidia>';
const RADEON = '#acc.device_type<radeon>';
const NESTING = '// acc-parallelism-nesting';
const loop = (clauses, body = '', { mark = '', modes = `independent = [${NONE}]` } = {}) => {
  const variable = `%i${body.length}`;
  return `acc.loop ${clauses} control(${variable} : i32) = (%n : i32) to (%n : i32) step (%n : i32) { ${mark}
    ${body}
    acc.yield
  } attributes {${modes}}`;
};
const wrongLoop = (clauses, text) => loop(clauses, '', { mark: `${NESTING}: ${text}` });

const UNPAIRED = '// acc-unpaired-data';
const COPY = `%d = acc.copyin varPtr(%a : ${M}) -> ${M} {dataClause = #acc<data_clause acc_copy>}`;
const compute = (body = '') => `acc.parallel dataOperands(%d : ${M}) {\n${body}\nacc.yield\n}`;
const copyOut = (device, host = '%a') => `acc.copyout accPtr(${device} : ${M}) to varPtr(${host} : ${M})`;
const view = `%v = memref.cast %d : ${M} to ${M}`;
const LOOK_UP = `%g = acc.getdeviceptr varPtr(%a : ${M}) -> ${M}`;

const UPDATE = `%u = acc.update_device varPtr(%a : ${M}) -> ${M}`;
const update = (clause) => `acc.update ${clause}dataOperands(%u : ${M})`;

describe('acc-parallelism-nesting', () => {
  it('reports a coarser level inside a finer one, and no other pair', () => {
    const levels = ['gang', 'worker', 'vector'];
    for (const [depth, outer] of levels.entries()) {
      for (const [index, inner] of levels.entries()) {
        check(loop(outer, index < depth ? wrongLoop(inner, `${inner} loop inside a ${outer} loop`) : loop(inner)));
      }
    }
  });

  it('reads several levels and clauses with operands', () => {
    for (const release of [19, 20, 21, 22]) {
      check(
        loop('gang vector(%n : i32)', wrongLoop('worker(%n : i32) vector', 'worker loop inside a vector')),
        release,
      );
      check(loop('worker(%n : i32)', wrongLoop('gang({num=%n : i32})', 'gang loop inside a worker')), release);
    }
  });

  it('looks through other loops, and stops at a compute construct', () => {
    const inner = wrongLoop('gang', 'vector');
    check(loop('vector', loop('', inner, { modes: `seq = [${NONE}]` })));
    check(loop('vector', `scf.for %k = %n to %n step %n : i32 {\n${inner}\n}`));
    check(loop('vector', `%c = arith.constant 1 : index\nfir.do_loop %k = %c to %c step %c {\n${inner}\n}`));
    check(loop('vector', `acc.parallel {\n${loop('gang')}\nacc.yield\n}`));
  });

  it('judges each device type by itself', () => {
    check(loop(`vector([${NVIDIA}])`, wrongLoop('gang', 'for device type nvidia')));
    check(loop('vector', wrongLoop(`worker(%n : i32 [${RADEON}])`, 'for device type radeon')));
    check(loop('vector([#acc.device_type<star>])', wrongLoop(`gang([${RADEON}])`, 'for device type radeon')));
    check(loop(`vector([${NVIDIA}])`, loop(`gang([${RADEON}])`)));
    check(loop('vector', loop(`gang([${NVIDIA}])`), { modes: `independent = [${NONE}], seq = [${NVIDIA}]` }));
  });

  it('reads the flags and the exec_mapping of old releases', () => {
    const nest = (outer, inner, mark = '') =>
      `acc.loop ${outer} {\nacc.loop ${inner} { ${mark}\nacc.yield\n}\nacc.yield\n}`;
    for (const release of [13, 14, 15, 16, 17]) {
      check(nest('vector', 'worker', NESTING), release);
      check(nest('worker(%n : i32)', 'gang(num=%n : i32)', NESTING), release);
      check(nest('gang worker', 'vector'), release);
    }
  });
});

describe('acc-unpaired-data', () => {
  it('reports a copy with no copyout, in each release', () => {
    for (const release of [17, 19, 20, 21, 22]) {
      check(`${COPY} ${UNPAIRED}: %a is in a copy clause\n${compute()}`, release);
      check(`${COPY}\n${compute()}\n${copyOut('%d')}`, release);
    }
  });

  it('is not satisfied by a delete, by device code or by the copyout of another clause', () => {
    check(`${COPY} ${UNPAIRED}: Replace the acc.delete\n${compute()}\nacc.delete accPtr(%d : ${M})`);
    check(`${COPY} ${UNPAIRED}\n${compute(`${view}\nfunc.call @_QPf(%d, %n, %x, %p) : (${M}, i32, f32, i1) -> ()`)}`);
    check(`${COPY} ${UNPAIRED}\n${COPY.replace('%d', '%e')}\n${copyOut('%e')}`);
    check(`${COPY} ${UNPAIRED}\n%e = acc.create varPtr(%d : ${M}) -> ${M}\n${copyOut('%e', '%d')}`);
  });

  it('is silent where the copy may happen out of sight', () => {
    for (const rest of [
      `${view}\n${copyOut('%v')}`,
      `${LOOK_UP}\n${copyOut('%g')}`,
      `${COPY.replace('%d', '%e')}\nacc.serial dataOperands(%d, %e : ${M}, ${M}) {\nacc.yield\n}\n${copyOut('%e')}`,
      `%t = acc.declare_enter dataOperands(%d : ${M})`,
      `acc.enter_data dataOperands(%d : ${M})`,
      compute(`"other.use"(%d) : (${M}) -> ()`),
      compute('other.store %x to %d : memref<f32>'),
      `func.call @_QPf(%d, %n, %x, %p) : (${M}, i32, f32, i1) -> ()`,
      `cf.br ^next(%d : ${M})\n^next(%e: ${M}):\n${copyOut('%e')}`,
    ]) {
      check(`${COPY}\n${rest}`);
    }
    check(COPY.replace('}', ', structured = false}'));
  });
});

describe('constant-if', () => {
  const fixes = (body, release = 22) => tryFixes(inFunction(body, release), release).map(({ fixed }) => fixed);

  it('is a hint, and follows arithmetic and comparisons', () => {
    const body = `%c = arith.constant -3 : i32\n%z = arith.subi %c, %c : i32\n${UPDATE}`;
    for (const [predicate, truth] of Object.entries({ slt: true, ult: false, ne: true, sge: false })) {
      const text = `${body}\n%t = arith.cmpi ${predicate}, %c, %z : i32\n${update('if(%t) ')}`;
      check(`${text} // constant-if: always ${truth}`);
      assert.equal(diagnose(inFunction(text))[0].severity, 'hint');
    }
    check(`${body}\n%t = arith.cmpi eq, %c, %n : i32\n${update('if(%t) ')}\n${update('if(%p) ')}`);
  });

  const generic = (operands, segments, types) => `"acc.update"(${operands}) ${segments} : (${types}) -> ()`;
  const properties = (first) => `<{operandSegmentSizes = array<i32: ${first}, 0, 0, 1>}>`;
  const dense = (first) => `{operand_segment_sizes = dense<[${first}, 0, 0, 0, 0, 1, 0]> : vector<7xi32>}`;
  for (const [release, written, wanted] of [
    [22, update('if(%t) '), update('')],
    [22, update('if ( // why\n%t ) '), 'acc.update // why\n dataOperands(%u : memref<f32>)'],
    [22, generic('%t, %u', properties(1), `i1, ${M}`), generic('%u', properties(0), M)],
    [13, `acc.exit_data if(%t) delete(%a : ${M})`, `acc.exit_data delete(%a : ${M})`],
    [13, `acc.enter_data if(%t) copyin(%a : ${M})`, `acc.enter_data copyin(%a : ${M})`],
    [13, generic('%t, %a', dense(1), `i1, ${M}`), generic('%a', dense(0), M)],
  ]) {
    it(`rewrites ${written.split('\n')[0]}`, () => {
      const head = (truth) => (release === 13 ? `%t = constant ${truth}` : `%t = arith.constant ${truth}\n${UPDATE}`);
      assert.deepEqual(fixes(`${head(true)}\n${written}`, release), [inFunction(`${head(true)}\n${wanted}`, release)]);
      check(`${head(true)}\n${wanted}`, release);
      assert.deepEqual(fixes(`${head(false)}\n${written}`, release), [inFunction(head(false), release)]);
    });
  }
});

describe('the acc hazards after edits', () => {
  const fixture = inFunction(
    [
      `%t = arith.constant true\n%s = arith.xori %t, %t : i1\n${UPDATE}\n${update('if(%s) ')}`,
      COPY,
      compute(loop('worker', loop('vector', loop('gang', `memref.store %x, %d[] : ${M}`)))),
      `${view}\n${copyOut('%v')}\n${LOOK_UP}`,
      `${COPY.replace('%d', '%e')}\nacc.delete accPtr(%e : ${M})`,
    ].join('\n'),
  );

  it('equal those of a fresh analysis', () => {
    assert.equal(new Set(diagnose(fixture).map(({ code }) => code)).size, 3);
    for (let seed = 1; seed <= 150; seed++) {
      const below = seeded(seed);
      const analysis = analyse(fixture);
      let text = fixture;
      const apply = (edit) => {
        text = applyEdit(text, edit);
        analysis.edit(edit.start, edit.end, edit.text);
        assert.deepEqual(snapshot(analysis.finish()), snapshot(analyse(text)), `seed ${seed}`);
      };
      for (let round = 0; round < 4; round++) {
        const edit = randomEdit(text, below);
        const undo = undoOf(text, edit);
        apply(edit);
        if (below(3) > 0) apply(undo);
      }
    }
  });
});
