import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeTable } from '../../server/src/ods/import/write-table';
import { builtinDialectNames, loadDialect, RELEASES } from '../../server/src/ods/load';
import { readTable, Unparsed } from '../../server/src/ods/table';
import { tableFromLines } from '../../server/src/ods/table-lines';
import { dag, importToy, op, type } from './tablegen';

describe('the table format', () => {
  const float = type('$_self.isF32()');
  const kept = op('kept', { arguments: dag({ a: float, b: float }) });
  const older = importToy([kept, op('changed'), op('removed')]);
  const newer = importToy([kept, op('changed', { results: dag({ out: float }) })]);
  const text = writeTable(
    new Map([
      [21, older],
      [22, newer],
    ]),
  );
  const table = JSON.parse(text);

  it('gives back each release as it was imported', () => {
    for (const [release, imported] of [
      [21, older],
      [22, newer],
    ]) {
      const dialect = readTable(table, release);
      assert.deepEqual(dialect.opNames.map(dialect.op), imported.ops);
    }
    assert.equal(readTable(table, 20), undefined);
  });

  it('stores a shared op and a shared constraint once', () => {
    assert.equal(text.match(/^\["toy\.kept",\[21,22\]/gm).length, 1);
    assert.equal(text.match(/"f32"/g).length, 1);
    const [a, b] = readTable(table, 22).op('toy.kept').operands;
    assert.equal(a.constraint, b.constraint);
  });

  it('refuses another format', () => {
    assert.throws(() => readTable({ ...table, format: 99 }, 22), /has format 99/);
  });
});

describe('the built-in tables', () => {
  it('hold every dialect that the index lists, with every spec complete', () => {
    assert.ok(RELEASES.includes(22));
    for (const release of RELEASES) {
      for (const name of builtinDialectNames(release)) {
        const dialect = loadDialect(name, release);
        assert.equal(dialect.name, name);
        for (const spec of dialect.opNames.map(dialect.op)) {
          for (const { constraint } of [...spec.operands, ...spec.results, ...spec.attributes]) {
            assert.equal(typeof constraint.predicate.kind, 'string', spec.name);
          }
        }
        for (const enumName of dialect.enumNames) assert.ok(dialect.enum(enumName).cases.length > 0, enumName);
      }
    }
  });

  it('have no unknown predicate in the GPU and core dialects of LLVM 22', () => {
    for (const name of 'gpu acc amdgpu nvgpu nvvm rocdl func arith cf scf memref math index ub'.split(' ')) {
      const dialect = loadDialect(name, 22);
      assert.doesNotMatch(JSON.stringify(dialect.opNames.map(dialect.op)), /"(kind|transform)":"unknown"/, name);
    }
  });

  it('name the types, attributes and ops of a dialect as MLIR does', () => {
    const gpu = loadDialect('gpu', 22);
    assert.equal(gpu.op('gpu.wait').results[0].buildableType, '!gpu.async.token');
    assert.deepEqual(gpu.op('gpu.func').parents, ['gpu.module']);
    const { definition } = gpu.op('gpu.thread_id').attributes[0];
    assert.deepEqual(
      gpu.attribute(definition).enum.cases.map((enumCase) => enumCase.keyword),
      ['x', 'y', 'z'],
    );
  });

  it('know nothing of other names and releases', () => {
    assert.equal(loadDialect('../index', 22), undefined);
    assert.equal(loadDialect('gpu', 1), undefined);
    assert.equal(loadDialect('gpu', 22).op('__proto__'), undefined);
  });
});

describe('a table read by its lines', () => {
  it('equals the table parsed whole, also with CRLF', () => {
    const folder = join(__dirname, '../../server/data/dialects');
    const parsed = (table) =>
      JSON.stringify(table, (_, value) => (value instanceof Unparsed ? JSON.parse(value.json) : value));
    for (const name of readdirSync(folder)) {
      const text = readFileSync(join(folder, name), 'utf8');
      assert.deepEqual(JSON.parse(parsed(tableFromLines(text.replace(/\r?\n/g, '\r\n')))), JSON.parse(text), name);
    }
  });
});
