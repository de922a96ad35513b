import assert from 'node:assert/strict';
import { symbolsIn } from '../../server/src/semantics/symbols';
import { analyse, check, diagnose } from '../support/check';

describe('ops', () => {
  it('are read in generic form, with properties, successors, regions and result groups', () =>
    check(`
      "func.func"() <{function_type = (i1) -> (), sym_name = "f"}> ({
      ^entry(%go: i1 loc("a.py":1:2)):
        %pair:2, %third = "some.split"(%go) ({ "some.inner"() : () -> () }, {}) {unit} : (i1) -> (i32, f32, i8)
        "some.use"(%pair#1, %pair, %third) : (f32, i32, i8) -> () loc(#late)
        "cf.br"()[^exit] : () -> ()
      ^exit:
        "func.return"() : () -> ()
      }) : () -> ()
      #late = loc(unknown)`));

  it('must bind as many names as they have results', () =>
    check(`
      %a, %b = arith.constant 1 : i32 // error: operation defines 1 results but was provided 2 to bind
      %c = "some.op"() : () -> () // error: cannot name an operation with no results
      "some.use"(%a, %b, %c) : (i8, i8, i8) -> ()`));

  it('name the nearest op for a misspelt one', () =>
    check(`
      gpu.barier // error: did you mean 'gpu.barrier'?
      "gpu.barier"() : () -> () // error: unregistered operation 'gpu.barier' found in dialect ('gpu')`));

  it('take a bare name from the default dialect of their region', () =>
    check(`
      func.func @f(%go: i1) {
        scf.if %go {
          yield // error: did you mean 'scf.yield'?
        }
        return
      }`));

  it('are split into independent chunks by separator lines alone', () =>
    check(`
      func.func private @f()
      // -----
      func.func private @f()
      // ------------------
      func.func private @f() // error: redefinition of symbol named 'f'`));
});

describe('recovery', () => {
  it('reports each broken op once, and keeps its results', () =>
    check(`
      func.func @f(%x: f32) -> f32 {
        %a = arith.addf %x %x : f32 // error: expected ','
        %b = arith.mulf %a, %a : // error: expected non-function type
        %c = arith.subf %a, %b : f32 ) // error: expected operation name in quotes
        %d = arith.addi %c, %c : f32 // error: must be signless-integer-like
        return %d : f32
      }`));

  it('checks the body under a broken header', () =>
    check(`
      func.func @f(%x: f32 %y: f32) { // error: expected ')'
        %a = arith.addf %x, %y : f32
        %b = arith.addf %a, %z : f32 // error: use of undeclared SSA value name
        return
      }`));

  it('ends an unclosed region by indentation', () =>
    check(`
      func.func @f(%go: i1) {
        scf.if %go { // error: a region of 'scf.if' has no closing '}'
          gpu.barrier
        return
      }
      func.func @g() {
        return
      }`));

  it('finds the body of an op that has lost its opening brace', () =>
    check(`
      func.func @f(%go: i1) {
        scf.if %go // error: expected '{' to begin a region
          gpu.barrier
        }
        return
      }`));

  it('reports a lost header once, and not what its body then lacks', () =>
    check(`
        %sum = arith.addf %x, %y : f32
        func.return %sum : f32 // error: expected operation name in quotes
      }`));

  it('ignores indentation while the braces balance', () =>
    check(`
          func.func @f(%go: i1) {
        scf.if %go {
      gpu.barrier
    }
  return
}`));

  it('reports a region that is open at the end of the text there', () => {
    const [only, ...others] = diagnose('func.func @f() {\n  return\n');
    assert.deepEqual([only.code, only.line, only.notes.length, others], ['unclosed-region', 2, 1, []]);
  });
});

describe('an op of an unknown dialect', () => {
  it('draws no error, and binds the names in its header', () =>
    check(`
      other.func public @f(%p: !other.pointer<f32>, %n: index) attributes {other.flag} {
        %sum:2 = other.loop %i = %n to %n
            carrying(%acc = %p) {hint = 2} {
          %j = arith.addi %i, %n : index
          %k = other.view %acc{%j, %n} : !other.view<(d0) -> (d0 >= 1)>
          other.yield %k
        }
        other.return %sum#1
      }`));

  it('has the known ops in its regions verified', () =>
    check(`
      other.func @f() {
        %x = arith.constant 1.0 : f32
        %y = arith.addi %x, %x : f32 // error: must be signless-integer-like
        other.when %y { gpu.barier %y } // error: is unknown
      }`));

  it('defines a symbol where it seems to', () => {
    const [chunk] = analyse('other.global constant @table : i32\nother.func @f() {\n  other.call @g()\n}').chunks;
    const symbols = [...symbolsIn(chunk.body)];
    assert.deepEqual(
      symbols.map((op) => op.symbolName),
      ['table', 'f'],
    );
    assert.deepEqual([...symbolsIn(symbols[1].regions[0])], []);
  });
});
