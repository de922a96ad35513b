import assert from 'node:assert/strict';
import { hoverAt } from '../../server/src/features/hover';
import { analyse } from '../support/check';
import { marked } from './marked';

function hover(snippet) {
  const { analysis, offset } = marked(snippet);
  return hoverAt(analysis, offset)?.paragraphs.flatMap((each) => ('text' in each ? each.text : []));
}
const onType = (type) => hover(`func.func private @f(${type})`);

describe('hover on a dialect name', () => {
  it('gives a description, syntax and example', () => {
    const [, description, syntaxTitle, syntax, , example] = hover('%a, %b = gpu.shu‸ffle xor %x,');
    assert.match(description, /another lane/);
    assert.equal(syntaxTitle, 'Syntax:');
    assert.match(syntax, /gpu\.shuffle/);
    assert.match(example, /gpu\.shuffle xor %mine/);
  });

  it('has nothing to say of a type that holds an undefined alias', () => {
    assert.equal(hoverAt(analyse('memref<!t>', 13), 10), undefined);
  });

  it('covers types and attributes, in either spelling', () => {
    assert.match(onType('!gpu.async.to‸ken')[1], /device work/);
    assert.equal(
      onType('memref<4xf32, #gpu.addr‸ess_space<private>>')[3],
      '#gpu.address_space<global | workgroup | private>',
    );
    assert.equal(hover('"a.b"() {d = #gpu<d‸im x>} : () -> ()')[3], '#gpu<dim x | y | z>');
    assert.equal(onType('!gpu.noth‸ing'), undefined);
  });
});

describe('hover on a builtin type', () => {
  for (const [type, fact] of [
    [
      'mem‸ref<32x33xf32, #gpu.address_space<workgroup>>',
      '4,224 bytes (4.13 KiB, 1,056 elements), in workgroup (shared) memory.',
    ],
    ['memref<2x‸vector<3xf32>, 9>', '32 bytes (2 elements), in address space 9.'],
    ['memref<?xf‸16, 3>', 'Size known at run time, in address space 3 (shared memory on NVIDIA and AMD).'],
    ['memref<8x‸i4>', '8 bytes unless packed (8 elements), in the default address space.'],
    ['memref<8x‸!a.b>', '8 elements, in the default address space.'],
    ['vec‸tor<4xf16>', '8 bytes (4 elements).'],
    ['i1, bf‸16', '16-bit float.'],
  ]) {
    it(type, () => assert.equal(onType(type)[1], fact));
  }

  it('sees through aliases', () => {
    assert.match(hover('!e = f64\nfunc.func private @f(mem‸ref<2x!e>)')[1], /^16 bytes/);
  });

  it('shows nothing in a string, a comment or an unfinished type', () => {
    for (const text of ['"a.b"() {s = "i‸32"} : () -> ()', '// f‸32', '!t = mem‸ref<4x'])
      assert.equal(hover(text), undefined);
  });
});

describe('hover on a value', () => {
  const constant = (op) =>
    hover(`%a = arith.constant -7 : i8\n%b = arith.constant 2 : i8\n%z = arith.constant 0 : i8\n%‸r = ${op}`)
      .find((text) => text.startsWith('Constant: '))
      ?.slice('Constant: '.length);

  for (const [op, expected] of [
    ['arith.muli %a, %b : i8', '-14 : i8'],
    ['arith.divsi %a, %b : i8', '-3 : i8'],
    ['arith.floordivsi %a, %b : i8', '-4 : i8'],
    ['arith.ceildivsi %a, %b : i8', '-3 : i8'],
    ['arith.divui %a, %b : i8', '124 : i8'],
    ['arith.index_castui %a : i8 to index', '249 : index'],
    ['arith.trunci %a : i8 to i2', '1 : i2'],
    ['llvm.mlir.constant(3 : index) : i32', '3 : i32'],
    ['arith.divsi %a, %z : i8', undefined],
    ['arith.shli %b, %a : i8', undefined],
    ['arith.addi %r, %r : i8', undefined],
  ]) {
    it(`folds ${op} to ${expected ?? 'nothing'}`, () => assert.equal(constant(op), expected));
  }

  const facts = (text, name) => hover(text.replace(`%${name}`, `%‸${name}`)).slice(1, -1);

  it("names a launch's arguments", () => {
    const text = `%n = arith.constant 64 : index
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
        threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) private(%p : memref<2xi8, 5>) { gpu.terminator }`;
    assert.deepEqual(facts(text, 'ty'), ['Thread id y.', '0 to 63: thread_id.y']);
    assert.deepEqual(facts(text, 'sz'), ['Block size z.', 'Constant: 64 : index']);
    assert.match(facts(text, 'p').join(' '), /^Private buffer.* 2 bytes/);
  });

  it("tells a kernel's parameters, buffers and loop variables apart", () => {
    const text = `gpu.module @m { gpu.func @k(%n: index) workgroup(%w : memref<4xf32, 3>) kernel {
      %r = scf.for %i = %n to %n step %n iter_args(%c = %n) -> index { scf.yield %c : index }
      cf.br ^next(%r : index)
    ^next(%later: index):
      gpu.return } }`;
    assert.deepEqual(
      ['n', 'w', 'i', 'c', 'later'].map((name) => facts(text, name)[0]),
      [
        'Kernel parameter.',
        'Workgroup buffer, one for each block.',
        'Induction variable.',
        'Loop-carried value.',
        undefined,
      ],
    );
  });
});
