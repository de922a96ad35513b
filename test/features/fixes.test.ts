import assert from 'node:assert/strict';
import { fixesIn } from '../../server/src/features/fixes';
import { applyEdits } from '../../server/src/features/fixes/fix';
import { nameAddressSpace } from '../../server/src/features/fixes/name-address-space';
import { RESPELL, respellFile } from '../../server/src/features/fixes/respell';
import { fixesFrom, sitesIn } from '../../server/src/features/fixes/sites';
import { analyse, diagnose } from '../support/check';
import { marked } from './marked';
import { inFunction, SPELLINGS, WHOLE_FILES } from './spellings';

const fixesFor = (text, release) =>
  fixesIn(analyse(text, release), { start: 0, end: text.length }).filter(
    ({ title }) => !title.includes('expected-error'),
  );
const respellingsFor = (text, release) =>
  sitesIn(analyse(text, release), { start: 0, end: text.length }).flatMap((site) => fixesFrom(RESPELL, site));
const messages = (text, release) => diagnose(text, release).map(({ message }) => message);

describe('respelling', () => {
  for (const [release, written, wanted] of SPELLINGS) {
    it(`gives LLVM ${release} its form of ${written}`, () => {
      const text = inFunction(written, release);
      const [fix] = respellingsFor(text, release);
      assert.ok(fix, `no fix for ${messages(text, release)}`);
      assert.equal(applyEdits(text, fix.edits), inFunction(wanted, release));
      assert.deepEqual(messages(inFunction(wanted, release), release), []);
    });
  }

  for (const [release, written, wanted] of WHOLE_FILES) {
    it(`rewrites a file for LLVM ${release}: ${written.split('\n')[0]}`, () => {
      for (const lineBreak of ['\n', '\r\n']) {
        const [from, to] = [written, wanted].map((text) => text.replaceAll('\n', lineBreak));
        assert.equal(applyEdits(from, respellFile(analyse(from, release))), to);
        assert.deepEqual(messages(to, release), []);
        assert.deepEqual(respellFile(analyse(to, release)), []);
      }
    });
  }

  it('offers nothing that would lose meaning or only move the error', () => {
    for (const [release, line] of [
      [22, '%r = adf %f, %f : f32'],
      [22, '%r = arith.addf %f : f32'],
      [22, '%r = "gpu.thread_id"() {dimension = "w"} : () -> index'],
      [13, '%r = gpu.thread_id x upper_bound 32'],
      [21, '%r = amdgpu.wmma 16x16x32 %h * %h + %c : vector<16xf16>, vector<16xf16>, vector<8xf32>'],
      [22, '%r = amdgpu.wmma %q * %q + %p : vector<16xi4>, vector<16xi4>, vector<8xi32>'],
      [22, 'scf.execute_region {\n std.return\n}'],
    ]) {
      assert.notDeepEqual(messages(inFunction(line, release), release), []);
      assert.deepEqual(respellingsFor(inFunction(line, release), release), [], String(line));
    }
  });

  it('leaves an alias whose name is the mistake', () => assert.deepEqual(respellingsFor('!a.b = i32', 14), []));

  it('keeps to the range, and leaves an expected error alone', () => {
    const text = "func private @a()\nfunc private @b()\n// expected-error@+1 {{'func'}}\nfunc private @c()\n";
    const starts = (start, end) => new Set(fixesIn(analyse(text), { start, end }).map((fix) => fix.diagnostic.start));
    assert.deepEqual(starts(20, 20), new Set([18]));
    assert.deepEqual(starts(0, text.length), new Set([0, 18]));
  });
});

describe('pinning', () => {
  const pinned = (text) => applyEdits(text, fixesFor(text, 22).at(-1)?.edits ?? []);

  it('adds a comment with the line break of the file, after its byte order mark', () => {
    const text = pinned('\uFEFFfunc private @f()\r\n');
    assert.equal(text, '\uFEFF// mlir-gpu: llvm=14\r\nfunc private @f()\r\n');
    assert.deepEqual(messages(text, 22), []);
  });

  it('changes the comment that is there', () => {
    assert.equal(pinned('func private @f() // mlir-gpu: llvm=20'), 'func private @f() // mlir-gpu: llvm=14');
  });

  it('is not offered for a typo', () =>
    assert.deepEqual(
      fixesFor('fnuc private @f()', 22).filter(({ title }) => title.startsWith('Pin')),
      [],
    ));
});

describe('naming an address space', () => {
  const kernel = (space, body, cursor = '') => `gpu.module @m {
  func.func private @use(memref<3xf32, 3>)
  gpu.func @k(%i: index, %other: memref<3xf32, 3>) workgroup(${cursor}%w: memref<3xf32, ${space}>) private(%p: memref<1xf32, 5>) {
    ${body.replaceAll('SPACE', space)}
    gpu.return
  }
}`;
  const refactor = (body, release = 22) => {
    const { text, offset } = marked(kernel('3', body, '‸'));
    const change = nameAddressSpace(analyse(text, release), offset);
    return change && applyEdits(text, change.edits);
  };

  it('follows the buffer through its views, and leaves other buffers', () => {
    const body = `%v = memref.cast %w : memref<3xf32, SPACE> to memref<?xf32, strided<[1]>, SPACE>
    %x = memref.load %v[%i] : memref<?xf32, strided<[1]>, SPACE>
    memref.store %x, %other[%i] : memref<3xf32, 3>`;
    assert.equal(refactor(body), kernel('#gpu.address_space<workgroup>', body));
    assert.deepEqual(messages(refactor(body), 22), []);
  });

  it('gives its edits in text order, before and after an edit', () => {
    const load = (name) => `${name} = memref.load %w[%i] : memref<3xf32, SPACE>`;
    const { text, offset } = marked(kernel('3', ['%a', '%b', '%c'].map(load).join('\n'), '‸'));
    const analysis = analyse(text);
    const fresh = nameAddressSpace(analysis, offset).edits;
    assert.deepEqual(
      fresh,
      fresh.toSorted((a, b) => a.start - b.start),
    );
    analysis.edit(text.indexOf('%b'), text.indexOf('%b') + 2, '%d');
    assert.deepEqual(nameAddressSpace(analysis.finish(), offset).edits, fresh);
  });

  it('is not offered where a type would no longer match, or the release has no names', () => {
    assert.equal(refactor('func.call @use(%w) : (memref<3xf32, 3>) -> ()'), undefined);
    assert.equal(refactor('memref.copy %w, %other : memref<3xf32, 3> to memref<3xf32, 3>'), undefined);
    assert.equal(refactor('', 15), undefined);
  });
});
