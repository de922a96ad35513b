/** Directives that the built-in tables use rarely or never, on a small dialect of our own. */
import assert from 'node:assert/strict';
import { collectHooks } from '../../server/src/dialects/hooks';
import { builtinTables, Registry } from '../../server/src/dialects/registry';
import { Analysis } from '../../server/src/document/analysis';
import { printAttribute, printType } from '../../server/src/ir/print';

const constraint = { predicate: { kind: 'any' }, summary: 'anything' };
const group = (name, arity = 'one', more = {}) => ({ name, arity, constraint, ...more });
const attribute = (name, syntax) => ({ name, syntax, optional: true, constraint });
const EMPTY_OP = {
  operands: [],
  results: [],
  attributes: [],
  regions: [],
  successors: [],
  traits: [],
  predicateTraits: [],
};

/** Reads `text` as the last op of a file in which `%a` is an `i32` and `%b` an `f32`. */
function read(spec, text) {
  const builtin = builtinTables(22);
  const op = { ...EMPTY_OP, name: 'toy.op', ...spec };
  const toy = {
    ...builtin.table('math'),
    name: 'toy',
    opNames: [op.name],
    op: (name) => (name === op.name ? op : undefined),
  };
  const rules = new Registry(22, {
    dialectNames: [...builtin.dialectNames, 'toy'],
    table: (name) => (name === 'toy' ? toy : builtin.table(name)),
  });
  const analysis = new Analysis(`%a, %b = "t.make"() : () -> (i32, f32)\n${text}\n`, {
    rules: () => rules,
    release: { value: 22, origin: 'a test' },
  });
  analysis.finish();
  const found = analysis.chunks[0].body.last;
  return {
    op: found,
    errors: analysis.diagnostics().map(({ message }) => message),
    attributes: found.attributes.map(({ name, value }) => `${name} = ${printAttribute(value)}`),
    results: found.results.map(({ type }) => printType(type)),
  };
}

describe('format directives', () => {
  it('reads groups of groups and records their sizes', () => {
    const { errors, attributes } = read(
      {
        operands: [group('lists', 'variadicOfVariadic', { segmentAttribute: 'sizes' })],
        assemblyFormat: '$lists `:` type($lists) attr-dict',
      },
      'toy.op (%a, %b), (), (%a) : (i32, f32), (), (i32)',
    );
    assert.deepEqual([errors, attributes], [[], ['sizes = array<i32: 2, 0, 1>']]);
  });

  it('puts operands in the order of the definition, whatever the order of the text', () => {
    const { op, attributes } = read(
      {
        operands: [group('first', 'optional'), group('second', 'variadic'), group('third', 'optional')],
        traits: ['AttrSizedOperandSegments'],
        assemblyFormat:
          'oilist(`x` $first `:` type($first) | `y` $second `:` type($second) | `z` $third `:` type($third)) attr-dict',
      },
      'toy.op z %b : f32 x %a : i32',
    );
    assert.deepEqual(
      op.operands.map(({ name }) => name),
      ['%a', '%b'],
    );
    assert.deepEqual(attributes, ['operandSegmentSizes = array<i32: 1, 0, 1>']);
  });

  it('sets a unit attribute from the branch that it anchors', () => {
    const spec = { attributes: [attribute('off', 'unit')], assemblyFormat: '(`on`) : (`off` $off^)? attr-dict' };
    assert.deepEqual(read(spec, 'toy.op on').attributes, []);
    assert.deepEqual(read(spec, 'toy.op off').attributes, ['off = unit']);
  });

  it('reads a dictionary of properties', () => {
    const spec = { attributes: [attribute('size', 'attribute')], assemblyFormat: 'prop-dict attr-dict' };
    assert.deepEqual(read(spec, 'toy.op <{size = 2 : i8}> {note}').attributes, ['size = 2 : i8', 'note = unit']);
  });

  it('types the results from the list of all operand types', () => {
    const spec = {
      operands: [group('lhs'), group('rhs')],
      results: [group('sum')],
      traits: ['SameOperandsAndResultType'],
      assemblyFormat: 'operands attr-dict `:` type(operands)',
    };
    assert.deepEqual(read(spec, '%c = toy.op %b, %b : f32, f32').results, ['f32']);
  });

  it('takes the number of results from their names where only C++ knows it', () => {
    const spec = { results: [group('all', 'variadic')], traits: ['InferTypeOpInterface'], assemblyFormat: 'attr-dict' };
    const { op, errors } = read(spec, '%c:3 = toy.op');
    assert.deepEqual([errors, op.results.length], [[], 3]);
  });

  it('reads an op as opaque only when it reaches a directive that we lack', () => {
    const spec = { assemblyFormat: 'oilist(`with` custom<Secret>(attr-dict))' };
    assert.equal(read(spec, 'toy.op').op.form, 'custom');
    const { op, errors } = read(spec, 'toy.op with 1 + 2');
    assert.deepEqual([errors, op.form], [[], 'opaque']);
  });

  it('rejects the custom form of an op that has none', () => {
    assert.deepEqual(read({}, 'toy.op').errors, ["custom op 'toy.op' has no custom assembly form"]);
  });

  it('keeps the hooks of one release, later ones over earlier', () => {
    const [parse, early, late] = [() => {}, () => {}, () => {}];
    const register = (dialect) => {
      dialect.op('toy.op', { parse, verify: early });
      dialect.releases(20).op('toy.op', { verify: late });
    };
    assert.deepEqual(collectHooks(register, 19).ops.get('toy.op'), { parse, verify: early });
    assert.deepEqual(collectHooks(register, 22).ops.get('toy.op'), { parse, verify: late });
  });
});
