import assert from 'node:assert/strict';
import { rulesWith } from '../../server/src/dialects/imported';
import { Analysis } from '../../server/src/document/analysis';
import { loadDialect } from '../../server/src/ods/load';

/** A table with the given ops, each of them a built-in op with changes. */
function table(name, ops: Record<string, [string, object?]>) {
  const op = (own) => {
    const [model, changes] = ops[own] ?? [];
    return (
      model && { ...loadDialect(model.split('.')[0], 22).op(model), name: own, hasVerifier: undefined, ...changes }
    );
  };
  const none = () => undefined;
  const names = { opNames: Object.keys(ops), typeNames: [], attributeNames: [], enumNames: [] };
  return {
    name,
    isImported: true,
    usesProperties: true,
    discardableAttributes: [],
    ...names,
    op,
    type: none,
    attribute: none,
    enum: none,
  };
}

function errors(text, ...tables) {
  const analysis = new Analysis(text, { rules: rulesWith(tables), release: { value: 22, origin: 'a test' } }).finish();
  return analysis
    .diagnostics()
    .flatMap(({ severity, message }) => (severity === 'error' ? message : []))
    .join('\n');
}

const within = (body) => `func.func @f(%x: f32, %i: index, %m: memref<4xf32>) {\n  ${body}\n  return\n}`;

describe("syntax that a user's dialect shares with upstream", () => {
  it('reads async dependencies', () => {
    const toy = table('toy', { 'toy.wait': ['gpu.wait'] });
    assert.equal(errors(within('%t = toy.wait async\n  toy.wait [%t]'), toy), '');
    assert.match(errors(within('toy.wait [%x]'), toy), /expects different type/);
    assert.equal(errors(within('toy.wait [after %x]'), toy), '');
  });

  it('reads index lists', () => {
    const toy = table('toy', { 'toy.view': ['memref.subview'] });
    const view = (offset) => within(`%0 = toy.view %m[${offset}] [2] [1] : memref<4xf32> to memref<2xf32>`);
    assert.equal(errors(view('%i'), toy), '');
    assert.match(errors(view('%x'), toy), /expects different type/);
  });

  it('reads dimension lists', () => {
    const toy = table('toy', { 'toy.grid': ['shard.grid'] });
    assert.equal(errors('toy.grid @a(shape = 2x?)', toy), '');
    assert.match(errors('toy.grid @a(shape = 2x?]', toy), /expected '\)'/);
  });

  it('reads a function, and leaves one with clauses of its own opaque', () => {
    const toy = table('toy', { 'toy.func': ['func.func'] });
    assert.match(
      errors('toy.func @f(%x: f32) {\n  %0 = arith.addi %x, %x : i32\n  "a.end"() : () -> ()\n}', toy),
      /expects different type/,
    );
    assert.equal(errors('toy.func @f(%x: f32) inline {\n  "a.end"(%x) : (f32) -> ()\n}', toy), '');
  });

  it('allows for a parent that a C++ parser adds', () => {
    const toy = table('toy', {
      'toy.group': ['scf.execute_region'],
      'toy.end': ['scf.yield', { parents: ['toy.inner'] }],
    });
    assert.equal(errors('toy.group {\n  toy.end\n}', toy), '');
    assert.match(errors('"toy.group"() ({\n  toy.end\n}) : () -> ()', toy), /expects parent op 'toy.inner'/);
  });
});

describe("LLVM main's format directives", () => {
  const toy = (format) =>
    table('toy', { 'toy.neg': ['arith.negf', { assemblyFormat: `$operand ${format} attr-dict \`:\` type($result)` }] });
  const neg = (text, format) => errors(within(`%0 = toy.neg %x ${text} : f32`), toy(format));

  it('reads enum(...) without brackets', () => {
    assert.equal(neg('nnan, ninf', 'enum($fastmath)'), '');
    assert.match(neg('nann', 'enum($fastmath)'), /to be one of/);
    for (const text of ['', 'fast']) assert.equal(neg(text, '(enum($fastmath)^)?'), '');
  });

  it('reads an oilist with a separator', () => {
    const format = 'oilist<`,`>(`flags` $fastmath | `quiet`)';
    assert.equal(neg('quiet, flags <fast>', format), '');
    assert.notEqual(neg('quiet flags <fast>', format), '');
    assert.match(neg('quiet,', format), /expected oilist clause/);
  });

  it('reads both spellings of prop-dict', () => {
    for (const text of ['', '<fastmath = <fast>>', '<{fastmath = #arith.fastmath<fast>}>', '<fastmath = fast>']) {
      assert.equal(neg(text, 'prop-dict'), '');
    }
    assert.match(
      errors(within('%0 = toy.neg %i <fastmath = <fast>> : f32'), toy('prop-dict')),
      /expects different type/,
    );
  });
});

describe('an imported table of an outer dialect', () => {
  it('adds to transform, as does each further one', () => {
    const tables = ['transform.mine', 'transform.yours'].map((name) => table('transform', { [name]: ['arith.negf'] }));
    for (const name of ['mine', 'yours']) {
      assert.match(errors(within(`%0 = transform.${name} %i : index`), ...tables), /must be floating-point/);
    }
    const cast = (type) =>
      within(`%h = "a.b"() : () -> !transform.any_op\n  %0 = transform.cast %h : !transform.any_op ${type}`);
    assert.equal(errors(cast('to !transform.any_op'), ...tables), '');
    assert.match(errors(cast('into !transform.any_op'), ...tables), /expected 'to'/);
  });

  for (const name of ['fir', 'xegpu']) {
    it(`replaces ${name}`, () => {
      const own = table(name, { [`${name}.load`]: ['arith.negf'] });
      assert.equal(errors(within(`%0 = ${name}.load %x : f32`), own), '');
      assert.match(errors(within(`${name}.store %x`), own), /unknown/);
    });
  }
});
