import assert from 'node:assert/strict';
import { countedLoop } from '../../server/src/dialects/common/counted-loops';
import { collectHooks } from '../../server/src/dialects/hooks';
import { builtinTables, Registry } from '../../server/src/dialects/registry';
import { Analysis } from '../../server/src/document/analysis';
import { hoverAt } from '../../server/src/features/hover';

const TEXT = `gpu.module @m {
  gpu.func @k() kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
    %t = gpu.thread_id x
    "toy.repeat"(%t) ({
    ^body(%round: index):
      gpu.barrier
    }) : (index) -> ()
    gpu.return
  }
}`;

/** `toy.repeat` counts from 0 to its operand, though only `meaning` says so. */
function analyseWith(meaning) {
  const builtin = builtinTables(22);
  const scf = builtin.table('scf');
  const model = scf.op('scf.index_switch');
  const spec = {
    ...model,
    name: 'toy.repeat',
    assemblyFormat: undefined,
    attributes: [],
    regions: scf.op('scf.execute_region').regions,
    traits: ['NoTerminator', 'SingleBlock'],
    implicitTerminator: undefined,
  };
  const table = { ...scf, name: 'toy', opNames: [spec.name], op: (name) => (name === spec.name ? spec : undefined) };
  const hooks = collectHooks((dialect) => dialect.op(spec.name, meaning), 22);
  const rules = new Registry(22, {
    dialectNames: [...builtin.dialectNames, 'toy'],
    table: (name) => (name === 'toy' ? table : builtin.table(name)),
    hooks: (name) => (name !== 'toy' ? undefined : { dialect: hooks, ofOp: () => hooks }),
  });
  const analysis = new Analysis(TEXT, { rules: () => rules, release: { value: 22, origin: 'a test' } });
  analysis.finish();
  const { paragraphs } = hoverAt(analysis, TEXT.indexOf('%round') + 1);
  return { codes: analysis.diagnostics().map(({ code }) => code), hover: paragraphs.map(({ text }) => text) };
}

describe('a made-up loop op', () => {
  it('means nothing without an interface', () => {
    const { codes, hover } = analyseWith({});
    assert.deepEqual(codes, []);
    assert.ok(!hover.includes('Induction variable.'));
  });

  it('is followed by a hazard and by hover once it has one', () => {
    const { codes, hover } = analyseWith({ loop: (op) => countedLoop(op, [[0n], op.operands, [1n]], []) });
    assert.deepEqual(codes, ['divergent-barrier']);
    assert.deepEqual(hover.slice(1, 3), ['Induction variable.', '0 to 6']);
  });
});
