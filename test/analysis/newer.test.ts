import assert from 'node:assert/strict';
import { check, diagnose } from '../support/check';

const inFunction = (body) => `func.func @f(%i: index) {\n${body}\n  return\n}`;
const codes = (body, release = 'auto') =>
  diagnose(inFunction(body), release).map(({ line, severity, code }) => `${line} ${severity} ${code}`);

describe('a file that is newer than the tables', () => {
  it('gets one warning for all its new names, which says how to import them', () => {
    const [warning, ...others] = diagnose(
      inFunction(`%n = gpu.wavefront_count %i : index
        "acc.prefetch_hint"(%n) : (index) -> ()
        "t.op"() {a = #gpu.cache_policy<streaming>} : () -> ()`),
      'auto',
    );
    assert.deepEqual(others, []);
    assert.deepEqual([warning.line, warning.severity, warning.code], [2, 'warning', 'newer-than-tables']);
    assert.match(warning.text, /'gpu.wavefront_count', 'acc.prefetch_hint', '#gpu.cache_policy'.*mlir-gpu-lsp import/s);
  });

  it('has a name that is two slips from a known one taken as new too', () => {
    assert.deepEqual(codes('gpu.barriered'), ['2 error unknown-op']);
    assert.deepEqual(codes('gpu.wavefront_count\ngpu.barriered'), ['2 warning newer-than-tables']);
  });

  it('gets errors under a pin', () => {
    assert.deepEqual(codes('gpu.wavefront_count', 22), ['2 error unknown-op']);
  });

  it('has known ops whose syntax no longer fits read as opaque', () => {
    const changed = '  %t = gpu.thread_id along x\n  gpu.barrier of_warps [%t]\n  %u = arith.addi %t, %i : index';
    assert.deepEqual(codes(changed), ['2 error invalid-attribute', '3 error unknown-op']);
    assert.deepEqual(codes(`  gpu.wavefront_count\n${changed}`), ['2 warning newer-than-tables']);
  });

  it('keeps its typos, undefined values and verifier errors', () => {
    check(
      inFunction(`gpu.wavefront_count
        gpu.barier // error: did you mean 'gpu.barrier'?
        gpu.barr // error: is unknown
        %a = arith.addi %i, %missing : index // error: undeclared SSA value
        %b = arith.addf %i, %i : index // error: must be floating-point-like`),
      'auto',
    );
  });

  it('is not one with an op that an older release has', () => {
    assert.deepEqual(codes('gpu.module_end 1'), ['2 error unknown-op']);
  });
});
