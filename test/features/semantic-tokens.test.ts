import assert from 'node:assert/strict';
import { semanticTokensIn } from '../../server/src/features/colours/semantic-tokens';
import { analyse } from '../support/check';
import { applyEdit, randomEdit, seeded } from '../support/edits';

/** Each token as `text role`, with a `!` for a declaration. */
const tokens = (text) =>
  semanticTokensIn(analyse(text), { start: 0, end: text.length }).map(
    ({ start, end, role, isDeclaration }) => `${text.slice(start, end)} ${role}${isDeclaration ? '!' : ''}`,
  );

const SAMPLE = `!real = f32
#map = affine_map<(d0) -> (d0 floordiv 2)>
module attributes {gpu.container_module} {
  gpu.module @kernels {
    memref.global @table : memref<4x?x8xi8, #gpu.address_space<workgroup>>
    gpu.func @fill(%out: !real) kernel {
      %id = gpu.thread_id x
      cf.br ^next(%id : index)
    ^next(%i: index):
      gpu.return
    }
  }
  func.func @main(%v: f32) {
    %one = arith.constant {note = "%v f32"} 1 : index // %v
    gpu.launch_func @kernels::@fill blocks in (%one, %one, %one) threads in (%one, %one, %one) args(%v : f32)
    return
  }
}
`;

describe('semantic tokens', () => {
  const expected = `!real type!, !real type, f32 builtinType, #map attributeAlias!, d0 affineName, floordiv keyword,
    module op, gpu.container_module attributeName, @kernels module!, @kernels module, @table global!, i8 builtinType,
    memref builtinType, #gpu.address_space attribute, workgroup enumValue, @fill kernel!, @fill kernel, %out argument!,
    kernel keyword, %id result!, %id result, x enumValue, ^next label, ^next label!, %i argument!, @main function!,
    %one constant!, %one constant, note attributeName, blocks keyword, %v argument, return op`;

  it('tells each kind of name', () => {
    assert.deepEqual(
      [...new Set(tokens(SAMPLE))].filter((each) => /^(%v|x|\?)/.test(each)),
      ['x enumValue', '%v argument!', '%v argument'],
    );
    assert.deepEqual(
      expected.split(/,\s+/).filter((each) => !tokens(SAMPLE).includes(each)),
      [],
    );
    assert.deepEqual(tokens(SAMPLE.replaceAll('\n', '\r\n')), tokens(SAMPLE));
  });

  it('reads generic form and result groups', () => {
    assert.deepEqual(tokens('%r:2 = "a.b"() {sym_name = "s"} : () -> (i1, i1)\n"a.c"(%r#1) : (i1) -> ()'), [
      ...['%r result!', '"a.b" op', 'sym_name attributeName', '"s" global!', 'i1 builtinType', 'i1 builtinType'],
      ...['"a.c" op', '%r result', 'i1 builtinType'],
    ]);
  });

  it('leaves the words of an unknown op and undefined names alone', () => {
    assert.deepEqual(tokens('%a = toy.op fast %missing, @nowhere : i32'), [
      '%a result!',
      'toy.op op',
      'i32 builtinType',
    ]);
  });

  it('gives ordered tokens within lines for any text, and the same ones for a range', () => {
    const below = seeded(7);
    for (let round = 0; round < 150; round++) {
      const text = applyEdit(SAMPLE, randomEdit(SAMPLE, below));
      const analysis = analyse(text);
      const all = semanticTokensIn(analysis, { start: 0, end: text.length });
      all.forEach(({ start, end }, index) => {
        assert.ok((all[index - 1]?.end ?? 0) <= start, text);
        assert.match(text.slice(start, end), /^[^\r\n]+$/);
      });
      const start = text.lastIndexOf(' ', below(text.length)) + 1;
      const end = text.indexOf(' ', start + below(200)) + 1 || text.length;
      const inside = all.filter((token) => token.end > start && token.start < end);
      assert.deepEqual(semanticTokensIn(analysis, { start, end }), inside, text);
    }
  });
});
