import assert from 'node:assert/strict';
import { hoverAt } from '../../server/src/features/hover';
import { markup } from '../../server/src/lsp/handlers/conversions';
import { marked } from './marked';

function hover(snippet) {
  const { analysis, offset } = marked(snippet);
  const found = hoverAt(analysis, offset);
  return found && markup(found.paragraphs, 'plaintext').value.split('\n\n');
}

describe('hover', () => {
  it('shows the type and definition of a result', () => {
    assert.deepEqual(hover('%id = gpu.thread_id x\n"a.b"(%‸id) : (index) -> ()'), [
      '%id: index',
      'Thread id x.',
      '0 to 1023: thread_id.x',
      'Result of gpu.thread_id, line 1:',
      '%id = gpu.thread_id x',
    ]);
  });

  it('shows a whole result group at its definition, and one result at a use', () => {
    assert.equal(hover('%‸r:2 = "a.b"() : () -> (i1, i8)')[0], '%r#0: i1\n%r#1: i8');
    assert.equal(hover('%r:2 = "a.b"() : () -> (i1, i8)\n"a.c"(%‸r#1) : (i8) -> ()')[0], '%r#1: i8');
  });

  it('says whose argument a value is', () => {
    assert.deepEqual(hover('gpu.module @m { gpu.func @k(%a: i1, %‸b: f16) kernel { gpu.return } }'), [
      '%b: f16',
      'Kernel parameter.',
      'Argument #1 of kernel @k, line 1.',
    ]);
    assert.equal(hover('"a.b"() ({\n^top(%‸a: i1):\n}) : () -> ()')[1], 'Argument #0 of block ^top in a.b, line 2.');
  });

  it('claims no type that it does not know', () => {
    assert.equal(hover('%‸v = tt.make_range {end = 4} : tensor<4xi32>')[0], '%v');
  });

  it('shortens a long definition', () => {
    const [, , definition] = hover(`%‸v = "a.b"() {s = "${'x'.repeat(9000)}"} : () -> i1`);
    assert.ok(definition.length <= 400 && definition.endsWith('…'));
  });

  it("shows a kernel's signature", () => {
    const snippet = `gpu.module @m { gpu.func @k(%out: memref<?xf32>) kernel { gpu.return } }
      "a.b"() {kernel = @m::@‸k} : () -> ()`;
    assert.deepEqual(hover(snippet).slice(-2), ['gpu.func @k(%out: memref<?xf32>) kernel', 'Kernel in @m, line 1.']);
  });

  it('shows declarations and globals', () => {
    assert.equal(hover('func.func private @"a‸ b"(i1) -> (i1, i8)')[0], 'func.func @"a b"(i1) -> (i1, i8)');
    assert.equal(hover('memref.global @‸g : memref<2xf32>')[0], 'memref.global @g : memref<2xf32>');
  });

  it('shows blocks and aliases', () => {
    assert.equal(hover('"a.b"() ({\n^t‸op(%a: i1):\n}) : () -> ()')[0], '^top(%a: i1)');
    assert.deepEqual(hover('!row = memref<4xf32>\nfunc.func private @f(!‸row)'), [
      '!row = memref<4xf32>',
      '16 bytes (4 elements), in the default address space.',
      'Type alias, line 1.',
    ]);
  });

  it("shows an op's types and what its table allows", () => {
    const shown = hover('%id = gpu.thr‸ead_id x');
    const [types, results, attributes] = [shown[0], ...shown.slice(-2)];
    assert.deepEqual([types, results], ['gpu.thread_id : () -> index', 'Results\n  #0: index']);
    assert.match(attributes, /dimension: x \| y \| z\n {2}upper_bound: optional /);
    assert.match(hover('tt.ret‸urn')[1], /No definition of this op is known/);
  });

  it('shows nothing in a comment or on an undefined name', () => {
    assert.equal(hover('%x = "a.b"() : () -> i1 // %‸x'), undefined);
    assert.equal(hover('"a.b"() : () -> !‸nothing'), undefined);
  });
});
