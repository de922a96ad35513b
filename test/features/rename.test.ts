import assert from 'node:assert/strict';
import { applyEdits } from '../../server/src/features/fixes/fix';
import { highlightsAt } from '../../server/src/features/navigation';
import { prepareRename, rename } from '../../server/src/features/rename';
import { applyEdit, randomEdit, seeded } from '../support/edits';
import { marked } from './marked';
import { checkRenames } from './rename-property';

/** Exactly the names in `«»` must become `spelling`. */
function renames(snippet: string, name: string, spelling = name) {
  const { analysis, offset, text, references } = marked(snippet);
  const expected = references.map((range) => ({ ...range, text: spelling }));
  assert.equal(applyEdits(text, rename(analysis, offset, name)), applyEdits(text, expected));
}

function renamed(snippet: string, name: string) {
  const { analysis, offset, text } = marked(snippet);
  return applyEdits(text, rename(analysis, offset, name));
}

const refuses = (snippet: string, name: string, reason: RegExp) => assert.throws(() => renamed(snippet, name), reason);
const body = (ops: string) => `func.func @f(%arg: index, %m: memref<?x?xf32>) {\n${ops}\n  return\n}`;
const def = (name: string) => `${name} = "a.def"() : () -> i32\n`;
const use = (name: string) => `"a.use"(${name}) : (i32) -> ()\n`;
const nest = (ops: string) => `"a.nest"() ({\n${ops}}) : () -> ()\n`;

describe('rename', () => {
  it('prepares the name at the cursor, and nothing else', () => {
    const { analysis, offset, definition } = marked(`%g:2 = "a.b"() : () -> (i32, i32)\n${use('⟦%‸g⟧#1')}`);
    assert.deepEqual(prepareRename(analysis, offset), definition);
    assert.throws(() => prepareRename(analysis, 9), /only a value, block, symbol or alias/);
  });

  it('refuses an alias whose name does not parse', () => refuses('‸!a.b', 'c', /no valid name/));

  describe('in a lit test', () => {
    it("covers a symbol in its chunk's CHECK lines", () => {
      const snippet = `// RUN: mlir-opt %s -split-input-file | FileCheck %s --check-prefixes=CHECK,GPU
// CHECK-LABEL: func private «@old»(
// GPU-NEXT: «@old»{{.*}} @older @old.1 @old_kernel old
// OTHER: @old
// Prose about @old.
func.func private «@o‸ld»() attributes {a.b = "// CHECK: @old"} // CHECK: call «@old»
// -----
// CHECK-LABEL: func private @old
func.func private @old()`;
      for (const text of [snippet, snippet.replaceAll('\n', '\r\n')]) renames(text, '@new');
    });
    it('spells it as the compiler prints it', () => {
      const text = (check, code = check) => `// CHECK: ${check}\nfunc.func private ${code}()`;
      assert.equal(renamed(text('@f', '@‸f'), '"g"'), text('@g', '@"g"'));
      assert.equal(renamed(text('@"a+b"', '@"a‸+b"'), '"c d"'), text('@"c d"'));
      assert.equal(renamed(text('sym_name = "f"', '@‸f'), 'g'), text('sym_name = "g"', '@g'));
      assert.equal(renamed(text('[[@LINE]]', '@‸LINE'), 'g'), text('[[@LINE]]', '@g'));
      assert.equal(
        renamed('// CHECK-LABEL: f\nfunc.func private @‸f()', 'g'),
        '// CHECK-LABEL: g\nfunc.func private @g()',
      );
    });
    it('tells symbols of one name apart', () => {
      const modules = (a, b) =>
        `module @a {\n${a}func.func private «@‸f»()\n}\nmodule @b {\n${b}func.func private @f()\n}`;
      renames(`// CHECK: «@f»\n// CHECK: @f\n${modules('', '')}`, '@g');
      renames(modules('// CHECK: «@f»\n// CHECK: «@f»\n', '// CHECK: @f\n'), '@g');
    });
    it('covers the expectations that quote a name', () => {
      const call = (name, cursor = name) => `func.func private @${cursor}(i1)
func.func @host() {
  // expected-error @below {{'${name}' or @${name}.}}
  call @${name}() : () -> ()
  // expected-error @+1 {{'below'}}
  return
}`;
      assert.equal(renamed(call('below', 'bel‸ow'), 'g'), call('g'));
      const mismatch = (name) =>
        `// expected-error @+1 {{use of value '${name}' expects}}\n"a.use"(${name}) : (i1) -> ()\n`;
      renames(nest(def('«%‸x»') + mismatch('«%x»')) + nest(def('%x') + mismatch('%x')), '%y');
    });
    it('leaves the names that the compiler makes up', () => {
      renames('// CHECK: %arg0\nfunc.func @f(«%‸arg0»: i1) { return }', '%y');
      renames('// CHECK: #map\n«#‸map» = affine_map<() -> ()>', '#y');
    });
  });

  describe('of a value', () => {
    it('takes the name with or without its sigil', () => {
      for (const name of ['y', '%y', ' y ']) renames(def('«%‸x»') + use('«%x»'), name, '%y');
    });
    it('covers a result group from any member', () =>
      renames(`«%g»:2, %h = "a.b"() : () -> (i32, i32, i32)\n${use('«%g»#0') + use('«%‸g»#1') + use('%h')}`, '%y'));
    it('covers a block argument, and leaves other functions alone', () =>
      renames(
        `${body(`cf.br ^b(%arg : index)\n^b(«%‸x»: i32):\n${use('«%x»')}`)}\nfunc.func @g(%x: i32) { return }`,
        '%y',
      ));
    it('covers repeats in an affine subscript, but no comment or string', () =>
      renames(
        body(
          '«%‸i» = arith.constant 0 : index\n%v = affine.load %m[«%i», // %i\n«%i» + 1] {a = "%i"} : memref<?x?xf32>',
        ),
        '%j',
      ));
    it('keeps a word from running into a minus', () =>
      assert.match(
        renamed(body('%‸0 = arith.constant 0 : index\n%v = affine.load %m[%0-1, 0] : memref<?x?xf32>'), 'i'),
        /%i -1/,
      ));
    it('covers opaque and broken ops', () => {
      renames(body(`a.loop «%i» = %arg {\n  a.use «%‸i»\n}`), '%j');
      renames(body(`${def('«%‸x»')}a.if «%x» {\n  a.use «%x»\n}\n%y = arith.addi «%x»,`), '%j');
    });
    it('may take a name that is out of scope', () => {
      renames(body(nest(def('%y')) + def('«%‸x»')), '%y');
      renames(body(nest(def('«%‸x»')) + def('%y')), '%y');
    });
    it('refuses a name of the same, an outer or an inner scope', () => {
      refuses(def('%‸x') + def('%y'), 'y', /'%y' is already defined on line 2/);
      refuses(def('%y') + nest(def('%‸x')), 'y', /already defined on line 1/);
      refuses(def('%‸x') + nest(def('%y')), 'y', /already defined on line 3/);
    });
    it('refuses to capture a forward reference or an undefined name', () => {
      refuses(use('%y') + nest(def('%‸x')) + def('%y'), 'y', /already defined on line 5/);
      refuses(use('%x') + nest(def('%y')) + def('%‸x'), 'y', /already defined on line 3/);
      refuses(body(def('%‸x') + use('%y')), 'y', /'%y' is used on line 3/);
    });
    it('refuses one that is defined twice', () => refuses(def('%‸x') + def('%x'), 'y', /line 1 and on line 2/));
    it('refuses an invalid name', () => {
      for (const name of ['', '%', '1a', 'a b', '@a', 'é', 'a#1']) refuses(def('%‸x'), name, /not a valid value name/);
    });
  });

  describe('of a block', () => {
    it('stays in its region', () =>
      renames(body(`cf.br «^‸a»\n«^a»:\n${nest('^a:\n"a.br"()[^a] : () -> ()\n')}`), 'b', '^b'));
    it('refuses a label or an undefined successor', () => {
      refuses(body('cf.br ^‸a\n^a:\ncf.br ^b\n^b:'), 'b', /already defined on line 5/);
      refuses(body('cf.br ^‸a\n^a:\ncf.br ^b\n^c:'), 'b', /used on line 4/);
    });
  });

  describe('of a symbol', () => {
    it('covers nested references in attributes, aliases and opaque ops', () => {
      const text = (m, k) => `#a = [${m}::${k}]
        gpu.module ${m} { gpu.func ${k}() kernel { gpu.return } }
        func.func private @k()
        "a.b"() {x = #a, y = #a.c<${m}::${k}>, z = @k} : () -> ()
        a.launch ${m}::${k}`;
      renames(text('@m', '«@k»').replace('«@', '«@‸'), 'n', '@n');
      renames(text('«@m»', '@k').replace('«@', '«@‸'), '@n');
    });
    it('reads an alias where it is used', () => {
      const user = '"a.b"() {x = #a} : () -> ()\n';
      const inner = `module @m {\nfunc.func private «@‸k»()\n${user}}\nfunc.func private @k()\n`;
      renames(`#a = «@k»\n${inner}`, '@n');
      refuses(`#a = @k\n${inner}${user}`, 'n', /more than one symbol/);
    });
    it('covers sym_name and quoted names', () => {
      const text = '"a.func"() {sym_name = "a‸ b"} : () -> ()\n"a.b"() {x = @"a\\20b"} : () -> ()';
      assert.match(renamed(text, 'c'), /sym_name = "c"}.*x = @c}/s);
      assert.match(renamed(text, '@"é $&"'), /sym_name = "é \$&"}.*x = @"é \$&"}/s);
      refuses(text, 'c d', /double quotes/);
    });
    it('refuses a sibling or an undefined reference', () => {
      refuses('func.func private @‸a()\nfunc.func private @b()', '"b"', /already defined on line 2/);
      refuses('module @m { func.func private @‸a() }\n"a.b"() {x = @m::@b} : () -> ()', 'b', /used on line 2/);
    });
  });

  describe('of an alias', () => {
    it('stays in its chunk and keeps its sigil', () =>
      renames('«!‸t» = f32\n#t = 1\nfunc.func private @f(memref<4x«!t»>, !a.b<«!t»>)\n// -----\n!t = i1', 'u', '!u'));
    it('refuses a dot, and a name that is defined or used', () => {
      refuses('#‸a = 1', 'b.c', /not a valid alias name/);
      refuses('#‸a = 1\n#b = 2', 'b', /already defined on line 2/);
      refuses('#‸a = 1\n#c = #b', 'b', /used on line 2/);
    });
  });

  it('never changes diagnostics, or what a name refers to', () => {
    const text = `!real = f32
#zero = 0 : index
#callee = @helper
module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @scale(%x: !real, %out: memref<4x!real>) kernel {
      %id = gpu.thread_id x
      %y = func.call @helper(%x) : (!real) -> !real
      affine.for %i = 0 to 4 {
        affine.store %y, %out[%i + %i] : memref<4x!real>
      }
      gpu.return
    }
    func.func private @helper(!real) -> !real attributes {a.self = #callee}
  }
  func.func @main(%x: !real, %m: memref<4x!real>, %flag: i1) {
    %n = arith.constant #zero
    %pair:2 = scf.if %flag -> (index, index) {
      %y = arith.addi %n, %n : index
      scf.yield %y, %n : index, index
    } else {
      scf.yield %n, %missing : index, index
    }
    cf.cond_br %flag, ^run(%pair#1 : index), ^done
  ^run(%y: index):
    gpu.launch_func @device::@scale blocks in (%y, %n, %n) threads in (%n, %n, %n) args(%x : !real, %m : memref<4x!real>)
    toy.loop %i = %n {
      toy.use %i, %x, @main
    }
    cf.br ^done
  ^done:
    return
  }
}
`;
    const below = seeded(7);
    const outcomes = checkRenames(text, below, 150);
    for (let round = 0; round < 40; round++)
      outcomes.push(...checkRenames(applyEdit(text, randomEdit(text, below)), below, 8));
    assert.ok(outcomes.filter((outcome) => outcome === 'renamed').length > 150);
    assert.ok(outcomes.filter((outcome) => /already defined/.test(outcome)).length > 30);
  });
});

describe('highlights', () => {
  it('tell the definition from the uses', () => {
    const { analysis, offset, definition, references } = marked(def('⟦%x⟧') + use('«%‸x»') + use('«%x»'));
    assert.deepEqual(highlightsAt(analysis, offset), [
      { ...definition, isDefinition: true },
      ...references.map((range) => ({ ...range, isDefinition: false })),
    ]);
  });
});
