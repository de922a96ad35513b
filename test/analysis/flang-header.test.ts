import assert from 'node:assert/strict';
import { analyse, diagnose } from '../support/check';
import { snapshot } from '../support/snapshot';

const BOX = '!fir.box<!fir.ptr<f32>>';
const HEADER =
  'fir.defaultkind = "a1c4d8i4l4r4", fir.kindmap = "", llvm.data_layout = "e", llvm.target_triple = "x86_64"';
const signed = (version) => `${HEADER}, llvm.ident = "flang version ${version}.1.0"`;
// Only recent releases drop the pointer attribute from what is declared.
const program = (header) => `module attributes {${header}} {
  func.func @_QPf(%p: ${BOX}) {
    %a:2 = hlfir.declare %p {uniq_name = "a"} : (${BOX}) -> (${BOX}, ${BOX})
    return
  }
}`;
const severities = (text, release = 'auto') => diagnose(text, release).map(({ severity }) => severity);

describe("flang's module header", () => {
  it('names the release whose rules hold', () => {
    assert.deepEqual(severities(program(signed(22))), ['error']);
    assert.deepEqual(severities(program(signed(20))), []);
    assert.deepEqual(severities(program(HEADER)), []);
    assert.deepEqual(severities(program(signed(23))), ['warning']);
  });

  it('gives way to a pin, and hides no certain mistake', () => {
    assert.deepEqual(severities(program(signed(20)), 22), ['error']);
    assert.deepEqual(severities(program(signed(20)).replace('declare %p', 'declare %q')), ['error']);
  });

  it('counts for nothing in a lit test, where it may be stale', () => {
    assert.deepEqual(severities(`// RUN: fir-opt %s\n${program(signed(20))}`), ['error']);
  });

  it('is read again after an edit', () => {
    const text = program(signed(20));
    const analysis = analyse(text, 'auto');
    const start = text.indexOf('20.1');
    analysis.edit(start, start + 2, '22');
    analysis.finish();
    assert.deepEqual(snapshot(analysis), snapshot(analyse(program(signed(22)), 'auto')));
  });
});
