import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { verifyExpectations } from '../../server/src/lit/verdict';
import { analyse, diagnose } from '../support/check';
import { seeded } from '../support/edits';
import { mutate, tryFixes } from './fix-property';
import { inFunction } from './spellings';

/** `⟦wrong|right⟧` marks what the preferred fix changes. */
const sides = (snippet) => ['$1', '$2'].map((side) => snippet.replace(/⟦([^|]*)\|([^⟧]*)⟧/g, side));
const preferred = (text, release = 22) => tryFixes(text, release).find(({ isPreferred }) => isPreferred);

function fixes(snippet, release = 22) {
  for (const variant of [snippet, `\uFEFF${snippet.replaceAll('\n', '\r\n')}`]) {
    const [wrong, right] = sides(variant);
    assert.equal(preferred(wrong, release)?.fixed, right);
    assert.deepEqual(diagnose(right, release), []);
  }
}

function withholds(text) {
  assert.notDeepEqual(diagnose(text), []);
  assert.equal(preferred(text)?.title, undefined);
}

const body = (lines) => inFunction(lines, 22);
const LAUNCH = 'blocks in (%n, %n, %n) threads in (%n, %n, %n)';
const program = ({
  open = 'module attributes {gpu.container_module} {',
  close = '}',
  kernel = 'gpu.func @scale() kernel { gpu.return }',
  callee = '@device::@scale',
}) => `${open}
  gpu.module @device { ${kernel} }
  func.func @host(%n: index) { gpu.launch_func ${callee} ${LAUNCH} return }
${close}`;

describe('a written type', () => {
  it('is found in any spelling, and not in a string or a comment', () => {
    fixes(`func.func @f(%m: memref<4xf32>) {
  %r = memref.rank %m {note = "memref<8xf32>"} // memref<8xf32>
    : ⟦memref<8xf32, 0>|memref<4xf32>⟧
  return
}`);
  });
});

describe('the nearest name', () => {
  for (const line of [
    '%r = arith.⟦adf|addf⟧ %f, %f : f32',
    '%r = "arith.⟦addff|addf⟧"(%f, %f) : (f32, f32) -> f32',
    '%r = arith.cmpi ⟦stl|slt⟧, %i, %i : i32',
    '%r = arith.addf %f, %f fastmath<nnan,⟦ninff|ninf⟧> : f32',
    '%r = llvm.icmp "⟦ultt|ult⟧" %i, %i : i32',
    '%r = memref.alloca() : memref<4xf32, #gpu.address_space<⟦privat|private⟧>>',
    '%r = memref.alloca() : memref<4xf32, #gpu.⟦adress_space|address_space⟧<private>>',
    '%r = "other.op"() : () -> !gpu.async.⟦tokn|token⟧',
    '%r = arith.addf ⟦%g|%f⟧, ⟦%g|%f⟧ : f32',
    '%pair:2 = "other.op"() : () -> (i1, f32)\n%r = arith.negf ⟦%pir|%pair⟧#1 : f32',
    'cf.br ⟦^nxt|^next⟧\n^next:',
  ])
    it(`mends ${line}`, () => fixes(body(line)));

  it('mends aliases', () => {
    fixes('!row = memref<4xf32>\nfunc.func private @f(⟦!rw|!row⟧) -> ⟦!rw|!row⟧');
    fixes('#plac = 1\nfunc.func private @f() loc(⟦#plae|#place⟧)\n#place = loc("a":1:1)');
  });

  it('mends symbols, with one of the right kind', () => {
    fixes('memref.global @sum1 : memref<f32>\nfunc.func @sum2() {\n call ⟦@sum|@sum2⟧() : () -> ()\n return\n}');
    for (const callee of ['@scale', '@scal', '@devce::@scale', '@device::@scael', '@elsewhere::@scale'])
      fixes(program({ callee: `⟦${callee}|@device::@scale⟧` }));
  });

  it('is the one with which the op verifies', () => {
    fixes(body('%r = arith.⟦add|addi⟧ %i, %i : i32'));
    fixes(body('%r = arith.⟦add|addf⟧ %f, %f : f32'));
    fixes(body('%r = "arith.⟦mul|muli⟧"(%i, %i) : (i32, i32) -> i32'));
    fixes(body('cf.br ^b\n^b:\n%x = arith.negf %f : f32\ncf.br ^c\n^c:\n%r = arith.⟦sub|subf⟧ %x, %x : f32'));
    fixes(body('cf.br ⟦^b|^b2⟧(%i : i32)\n^b1:\nreturn\n^b2(%x: i32):'));
    fixes('!t1 = f32\n!t2 = i32\nfunc.func @f(%a: i32) {\n%r = arith.addi %a, %a : ⟦!t|!t2⟧\nreturn\n}');
    fixes(
      'func.func private @g1(i1)\nfunc.func private @g2()\nfunc.func @f() {\ncall ⟦@g|@g2⟧() : () -> ()\nreturn\n}',
    );
    fixes(body('%r = memref.alloc() {⟦alignmnt|alignment⟧ = 16} : memref<4xf32>'));
    withholds(body('%r = memref.alloc() {alignmnt = -16} : memref<4xf32>'));
    withholds(body('%r = arith.negff %i : i32'));
    withholds(body('%r = arith.addff %f : f32'));
    withholds(program({ kernel: 'gpu.func @scale(%x: f32) kernel { gpu.return }', callee: '@device::@scal' }));
  });

  it('is not preferred where several verify', () => {
    const offered = tryFixes(body('%r = arith.div %i, %i : i32')).filter(({ title }) => title.startsWith('Replace'));
    assert.deepEqual(
      offered.map(({ title, isPreferred }) => [title, isPreferred]),
      ['divsi', 'divui'].map((name) => [`Replace 'arith.div' with 'arith.${name}'`, undefined]),
    );
  });

  it("is not sought for another release's op", () => {
    const text = body('%r = arith.⟦maxf|maximumf⟧ %f, %f : f32');
    fixes(text);
    assert.equal(tryFixes(sides(text)[0]).filter(({ title }) => title.startsWith('Replace')).length, 1);
  });

  it('is tried in a pass dump, and around a long body', () => {
    fixes('// -----// IR Dump After CSE (cse) //----- //\ngpu.⟦fnc|func⟧ @k() kernel {\n  gpu.return\n}');
    fixes(`func.⟦fnc|func⟧ @f() {\n${'  gpu.barrier\n'.repeat(5000)}  return\n}`);
  });

  it('is never one that cannot stand there', () => {
    withholds(body('%r = arith.negf %g : f64'));
    withholds(body('%r = arith.negf %latr : f32\n%later = arith.negf %f : f32'));
    withholds('%outer = arith.constant 1.0 : f32\nfunc.func @f() -> f32 { return %outr : f32 }');
    withholds('func.func private @f(!rw)\n!row = f32');
  });
});

describe('what a launch needs', () => {
  it('is added to a module', () => {
    fixes(program({ open: 'module @m ⟦|attributes {gpu.container_module} ⟧{' }));
    fixes(program({ open: 'module attributes {⟦|gpu.container_module, ⟧a.b} {' }));
    fixes(program({ open: 'module attributes {⟦|gpu.container_module⟧} {' }));
    fixes(program({ open: '"builtin.module"() ({', close: '})⟦| {gpu.container_module}⟧ : () -> ()' }));
    fixes(program({ open: '"builtin.module"() ({', close: '}) {⟦|gpu.container_module, ⟧a.b} : () -> ()' }));
  });

  it('wraps the implicit module, without its aliases', () =>
    fixes(`!real = f32
⟦|module attributes {gpu.container_module} {
  ⟧gpu.module @device { gpu.func @scale() kernel { gpu.return } }
⟦|  ⟧func.func @host(%n: index) { gpu.launch_func @device::@scale ${LAUNCH} return }⟦|
}⟧`));

  it('marks a kernel', () => {
    fixes(program({ kernel: 'gpu.func @scale() ⟦|kernel ⟧{ gpu.return }' }));
    fixes(program({ kernel: 'gpu.func @scale() ⟦|kernel ⟧attributes {a.b} { gpu.return }' }));
    fixes(program({ kernel: 'llvm.func @scale() ⟦|attributes {gpu.kernel} ⟧{ llvm.return }' }));
  });
});

describe('terminators', () => {
  it('are added as the parent and the release take them', () => {
    fixes('func.func @f(%a: f32) -> f32 {\n\t%b = arith.negf %a : f32 // last\n⟦|\treturn %b : f32\n⟧}');
    fixes('llvm.func @f(%a: f32) -> f32 {\n⟦|  llvm.return %a : f32\n⟧}');
    fixes('func @f(%a: f32) {\n   %b = negf %a : f32\n⟦|   return\n⟧}', 13);
    fixes('func.func @f() {\n  cf.br ^a\n^a:\n⟦|  return\n⟧}');
    fixes(program({ kernel: 'gpu.func @scale() kernel { gpu.barrier⟦| gpu.return⟧ }' }));
    fixes(
      body(
        'acc.data {\n    gpu.barrier\n⟦|    acc.terminator\n⟧  } attributes {defaultAttr = #acc<defaultvalue none>}',
      ),
    );
  });

  it('are swapped for the right one', () => {
    for (const wrong of ['return', 'func.return', 'gpu.terminator'])
      fixes(program({ kernel: `gpu.func @scale() kernel { ⟦${wrong}|gpu.return⟧ }` }));
    const sizes = (x, y, z) => `(%${x}0, %${x}1, %${x}2) in (%${y}0 = ${z}, %${y}1 = ${z}, %${y}2 = ${z})`;
    const launch = `gpu.launch blocks${sizes('p', 'q', '%n')} threads${sizes('s', 't', '%n')}`;
    for (const wrong of ['return', 'gpu.return']) fixes(body(`${launch} { ⟦${wrong}|gpu.terminator⟧ }`));
  });
});

describe('a written type', () => {
  it("becomes the value's", () => {
    fixes(body('%r = arith.addf %f, %f : ⟦f64|f32⟧'));
    fixes(body('%r = memref.load %m[%n] : ⟦memref<8 x f32>|memref<4xf32>⟧'));
    fixes(body('%r = "other.op"(%i, %f) : (i32, ⟦i32|f32⟧) -> i32'));
    fixes(`!half = f16\n!wide = vector<2x!half>\n${body('%r = arith.negf %a : ⟦!wide|vector<4xf16>⟧')}`);
  });

  it('stays where the op does not take the value', () => withholds(body('%r = arith.addf %i, %i : f32')));

  it('is not taken from a faulty op', () => {
    const view = (own, used) =>
      body(`%v = memref.subview %m[1] [2] [1] : memref<4xf32> to ${own}\n%r = memref.load %v[%n] : ${used}`);
    const right = 'memref<2xf32, strided<[1], offset: 1>>';
    fixes(view(`⟦memref<2xf32>|${right}⟧`, right));
    fixes(view(right, `⟦memref<2xf32>|${right}⟧`));
    fixes(view(`⟦memref<2xf32>|${right}⟧`, `⟦memref<3xf32>|${right}⟧`));
  });

  it('stays where another operand needs it', () => withholds(body('%r = arith.addi %i, %n : i32')));
});

describe('expecting an error', () => {
  function expects(snippet) {
    const [before, after] = sides(snippet);
    const fix = tryFixes(before).at(-1);
    assert.deepEqual([fix?.fixed, fix?.isPreferred], [after, undefined]);
    return after;
  }

  it('expects its notes too', () => {
    const text = expects(`func.func private @f()
⟦|  // expected-error @+2 {{redefinition of symbol named 'f'}}
  // expected-note @-2 {{see existing symbol definition here}}
⟧  func.func private @f()`);
    assert.deepEqual(verifyExpectations(analyse(text)), []);
  });

  it('keeps other expectations on their ops', () => {
    const text = expects(`// expected-error @⟦+3|+4⟧ {{undeclared}}
"a.b"(%x) : (i1) -> ()
⟦|// expected-error @+1 {{use of undeclared SSA value name}}
⟧"a.b"(%y) : (i1) -> () // expected-error @⟦above|-2⟧ {{undeclared}}
"a.b"(%z) : (i1) -> ()`);
    assert.deepEqual(diagnose(text), []);
  });

  it('updates a stale expectation in place of adding one', () => {
    const [error, op] = ['{{use of undeclared SSA value name}}', '"a.b"(%x) : (i1) -> ()'];
    for (const snippet of [
      `// ⟦expected-error-re @below {{old {{.*}}}}|expected-error @+1 ${error}⟧\n${op}`,
      `${op} // expected-error ⟦{{old}}|${error}⟧`,
      `// expected-error ⟦@+1 {{undeclared}}|@+2 ${error}⟧\n"a.c"() : () -> ()\n${op}`,
      `func.func private @f() // expected-note {{see existing}}
// expected-error @+1 {{⟦old|redefinition of symbol named 'f'⟧}}\nfunc.func private @f()`,
      `func.func private @f()\n// expected-error ⟦@+1 {{old}}|@+2 {{redefinition of symbol named 'f'}}⟧
⟦|// expected-note @-2 {{see existing symbol definition here}}\n⟧func.func private @f()`,
    ])
      assert.deepEqual(verifyExpectations(analyse(expects(snippet))), []);
  });

  it('quotes only what mlir-opt says too', () => {
    expects('func.func @f() {\n⟦|// expected-error @+1 {{block with no terminator}}\n⟧gpu.barrier\n}');
  });
});

describe('every quick fix', () => {
  it('removes its diagnostic', () => {
    const fixture = readFileSync('test/fixtures/mixed.mlir', 'utf8').replaceAll('%one, %one', '%lane, %lane');
    const texts = [fixture, fixture.replaceAll('\n', '\r\n'), program({})];
    const below = seeded(7);
    const kinds = new Set();
    for (let round = 0; round < 240; round++) {
      for (const { title, remains, fixed, diagnostic, isPreferred } of tryFixes(mutate(texts[round % 3], below))) {
        assert.ok(!remains, `${title} leaves "${diagnostic.message}" in\n${fixed}`);
        if (isPreferred) kinds.add(diagnostic.code);
      }
    }
    assert.ok(kinds.size >= 9, `only ${[...kinds]} were fixed`);
  });

  it('corrects the name of a dialect', () => fixes('%one = ⟦arth|arith⟧.constant 1 : i32'));
});
