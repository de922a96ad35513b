import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Analysis } from '../../server/src/document/analysis';
import { hoverAt } from '../../server/src/features/hover';
import { sourceAt } from '../../server/src/features/reference/table-entries';
import { RELEASES } from '../../server/src/ods/load';
import { loadDialectTables } from '../../server/src/project/dialect-tables';
import { temporaryProject } from '../support/project';

/** Users have tables like this one. Never regenerate it: add one for each new format. */
const FORMAT_1 = join(__dirname, '../fixtures/toy-format-1.json');

describe('an imported table', () => {
  const project = temporaryProject();
  const stored = readFileSync(FORMAT_1, 'utf8');
  const analyse = (text, value = 22) =>
    new Analysis(text, { rules: loadDialectTables([FORMAT_1]).rules, release: { value, origin: 'a test' } }).finish();
  const errors = (text, release = 22) =>
    analyse(text, release)
      .diagnostics()
      .map(({ message }) => message)
      .join('\n');
  const faultOf = (text) => {
    project.write('t.json', text);
    return loadDialectTables([project.path('t.json')]).faults.get(project.path('t.json'));
  };

  it('of format 1 applies in every release', () => {
    for (const release of RELEASES) {
      assert.equal(errors('%0 = "a.b"() : () -> i32\ntoy.negate %0 : i32', release), '');
      assert.match(errors('%0 = "a.b"() : () -> f32\ntoy.negate %0 : f32', release), /must be 32-bit/);
    }
  });

  it('leaves what is C++ alone', () => {
    assert.equal(errors('toy.by_hand any [thing]\ntoy.directed as(it likes)\ntoy.odd 1'), '');
    assert.equal(errors('func.func private @f(memref<4x!toy.box<1>>, vector<4x!toy.box<1>>)'), '');
  });

  it('parses and compares types', () => {
    const returning = (type) => `func.func @f(%x: !toy.box<1>) -> ${type} {\n  return %x : !toy.box<1>\n}`;
    assert.equal(errors(returning('!toy.box< 0x1 >')), '');
    assert.match(errors(returning('!toy.box<2>')), /doesn't match function result type/);
    assert.match(errors(returning('!toy.box<x>')), /expected integer/);
  });

  it("gives the user's descriptions and the place of each definition", () => {
    const text = '%0 = "a.b"() : () -> !toy.box<1> // !toy.box\ntoy.negate %1 : i32';
    const analysis = analyse(text);
    const prose = (offset) =>
      hoverAt(analysis, offset)?.paragraphs.flatMap((each) => ('text' in each ? each.text : []));
    const [op, type] = [text.indexOf('negate'), text.indexOf('box')];
    assert.deepEqual(prose(op).slice(1), ['Negates a number', 'Wraps on overflow.', '%1 = toy.negate %0 : i32']);
    assert.deepEqual(prose(type), ['!toy.box', 'A box of some size']);
    assert.equal(prose(text.lastIndexOf('box')), undefined);
    const file = join(FORMAT_1, '../Toy.td');
    assert.deepEqual(sourceAt(analysis, op), { file, line: 3 });
    assert.deepEqual(sourceAt(analysis, type), { file, line: 2 });
  });

  it('keeps its rules until it changes', () => {
    const rules = () => loadDialectTables([project.path('t.json')]).rules;
    project.write('t.json', stored);
    const first = rules();
    assert.equal(rules(), first);
    project.write('t.json', '{}');
    assert.equal(rules()(22).op('toy.negate'), undefined);
  });

  it('may be reformatted', () => {
    assert.equal(
      faultOf(`\uFEFF${JSON.stringify(JSON.parse(stored), undefined, '\t').replaceAll('\n', '\r\n')}`),
      undefined,
    );
  });

  it('is refused where it is broken or newer', () => {
    assert.match(faultOf(stored.slice(0, 200)), /not valid JSON/);
    assert.match(faultOf('null'), /not a table/);
    assert.match(faultOf(stored.replace('"operands"', '"operand"')), /damaged/);
    assert.match(faultOf('{"format": 99}'), /has format 99, but this version reads format 1; upgrade/);
  });
});
