import assert from 'node:assert/strict';
import { formatContext } from '../../server/src/dialects/format-context';
import { rulesFor } from '../../server/src/dialects/registry';
import { printAttribute } from '../../server/src/ir/print';
import { attributesDiffer } from '../../server/src/ir/type-queries';
import { RELEASES } from '../../server/src/ods/load';
import { compileDefinitionFormat } from '../../server/src/syntax/format/definition-format';
import { parseFormat } from '../../server/src/syntax/format/grammar';
import { enumAttribute } from '../../server/src/syntax/format/stripped';
import { Parser } from '../../server/src/syntax/parser';
import { TextBuffer } from '../../server/src/text/text-buffer';
import { check } from '../support/check';

function attribute(text) {
  const parser = new Parser(new TextBuffer(text), text.length, rulesFor(22), () => null);
  parser.jumpTo(0);
  return parser.attribute();
}

const carrying = (lines) =>
  lines
    .trim()
    .split('\n')
    .map((line) => line.replace(/^\s*(.*?)( \/\/ error.*)?$/, '"t.op"() {value = $1} : () -> ()$2'))
    .join('\n');

describe('type and attribute formats', () => {
  it('compiles the format of every type and attribute', () => {
    let compiled = 0;
    for (const rules of RELEASES.map(rulesFor)) {
      for (const table of rules.dialectNames.map((name) => rules.table(name))) {
        for (const spec of [...table.typeNames.map(table.type), ...table.attributeNames.map(table.attribute)]) {
          const elements = parseFormat(spec.assemblyFormat ?? '');
          assert.equal(typeof compileDefinitionFormat(spec, elements, new Map(), formatContext(rules)), 'function');
          compiled++;
        }
      }
    }
    assert.ok(compiled > 100);
  });

  it('takes a default chip that is spelt out for the same target', () => {
    assert.equal(attributesDiffer(attribute('#nvvm.target'), attribute('#nvvm.target<chip = "sm_50">')), false);
  });

  it('gives one object for every spelling of a value', () => {
    for (const [a, b] of [
      ['#gpu.address_space<global>', '#gpu<address_space<"global">>'],
      ['#arith.overflow<nuw, nsw>', '#arith.overflow<nsw, nuw>'],
      ['#arith.fastmath<fast>', '#arith.fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn>'],
      ['#nvvm.target', '#nvvm.target<O = 2>'],
      ['!llvm.ptr', '!llvm.ptr<0>'],
    ]) {
      assert.equal(attribute(a), attribute(b), a);
    }
    assert.notEqual(attribute('!llvm.ptr<1>'), attribute('!llvm.ptr<3>'));
    assert.equal(enumAttribute(rulesFor(22), 'acc.device_type', 'none'), attribute('#acc.device_type<none>'));
  });

  it('prints as MLIR does', () => {
    for (const text of [
      '#gpu<dim x>',
      '#gpu.address_space<workgroup>',
      '#arith.overflow<nsw, nuw>',
      '#nvvm.shape<m = 16, n = 8, k = 16>',
      '#rocdl.target<O = 3, chip = "gfx942">',
      '#acc.routine_info<[@a, @b]>',
      '#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>',
      '!llvm.ptr<3>',
      '!nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>, num_barriers = 4>',
    ]) {
      assert.equal(printAttribute(attribute(text)), text);
    }
  });

  it('reports faults in a list of named parameters', () => {
    check(
      carrying(`
        #nvvm.shape<k = 16, m = 16, n = 8>
        #nvvm.shape<m = 16, n = 8> // error: The parameter 'k' is missing.
        #nvvm.target<chp = "sm_90"> // error: duplicate or unknown struct parameter name: chp
        #nvvm.target<O = 1, O = 2> // error: duplicate or unknown struct parameter name: O
        !nvgpu.mbarrier.group<num_barriers = 2> // error: struct is missing required parameter: memorySpace
        !nvgpu.warpgroup.accumulator<fragmented = f32> // error: expected builtin.vector, but found 'f32'`),
    );
  });

  it('reports an unknown mnemonic only where the table lists them all', () => {
    check(
      carrying(`
        #gpu.adress_space<global> // error: unknown attribute \`adress_space\` in dialect \`gpu\`
        !nvgpu.barrier // error: unknown  type \`barrier\` in dialect \`nvgpu\`
        #other.anything<1>`),
    );
  });
});
