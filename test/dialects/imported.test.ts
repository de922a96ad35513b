import assert from 'node:assert/strict';
import { rulesWith } from '../../server/src/dialects/imported';
import { Analysis } from '../../server/src/document/analysis';
import { loadDialect } from '../../server/src/ods/load';

/** The errors under LLVM 22's gpu dialect, imported with some ops changed. */
function errors(text, changes = {}) {
  const gpu = loadDialect('gpu', 22);
  const op = (name) => gpu.op(name) && { ...gpu.op(name), ...changes[name]?.(gpu.op(name)) };
  const rules = rulesWith([{ ...gpu, isImported: true, op }]);
  const analysis = new Analysis(text, { rules, release: { value: 22, origin: 'a test' } }).finish();
  return analysis
    .diagnostics()
    .filter(({ severity }) => severity === 'error')
    .map(({ message }) => message)
    .join('\n');
}

const FLAG = { name: 'flag', optional: true, syntax: 'unit', constraint: { predicate: { kind: 'any' }, summary: '' } };
const withFlag = ({ attributes }) => ({ attributes: [...attributes, FLAG] });
const copy = (to, head = '') =>
  `func.func @f(%a: memref<4xf32>, %b: ${to}) {\n  gpu.memcpy ${head} %a, %b : memref<4xf32>, ${to}\n  return\n}`;
const kernel = (clause, body = '') =>
  `gpu.module @m {\n  gpu.func @k() ${clause} {\n    ${body}\n    gpu.return\n  }\n}`;

describe('an imported dialect that replaces a built-in one', () => {
  it('has all hand-written checks where it is the same', () => {
    assert.match(errors(copy('memref<4xi8>')), /incompatible element type/);
    assert.notEqual(errors(kernel('novel(1)')), '');
  });

  it('keeps the verifiers of unchanged ops only', () => {
    assert.match(errors(copy('memref<4xi8>'), { 'gpu.barrier': withFlag }), /incompatible element type/);
    assert.equal(errors(copy('memref<4xi8>'), { 'gpu.memcpy': withFlag }), '');
  });

  it('lends directives to a changed op, which its table still checks', () => {
    assert.match(errors(copy('memref<4xf32>', '[%a]'), { 'gpu.memcpy': withFlag }), /expects different type/);
    assert.equal(errors(copy('memref<4xf32>', '[novel]'), { 'gpu.memcpy': withFlag }), '');
  });

  it('lends no directive whose arguments have changed', () => {
    const shorter = ({ assemblyFormat }) => ({ assemblyFormat: assemblyFormat.replace('type($asyncToken),', '') });
    assert.equal(errors(copy('memref<4xf32>', 'async'), { 'gpu.memcpy': shorter }), '');
  });

  it('reads a clause that a C++ parser has gained as opaque, and checks the ops inside', () => {
    const changes = { 'gpu.func': withFlag };
    assert.equal(errors(kernel('novel(1)'), changes), '');
    assert.match(errors(kernel('novel(1)', '%0 = gpu.thread_id w'), changes), /to be one of/);
  });
});
