import assert from 'node:assert/strict';
import { addressOf, placementOf } from '../../server/src/dataflow/addresses';
import { bufferOf } from '../../server/src/dataflow/buffers';
import { constantOf } from '../../server/src/dataflow/constants';
import { accesses, allocates, oneElement, sameElements, views } from '../../server/src/dialects/common/buffer-meanings';
import { collectHooks } from '../../server/src/dialects/hooks';
import { builtinTables, Registry } from '../../server/src/dialects/registry';
import { Analysis } from '../../server/src/document/analysis';
import { drawMemory } from '../../server/src/features/drawings/memory';
import { evaluate } from '../../server/src/interfaces/evaluate';
import { meaningOf } from '../../server/src/interfaces/meaning';
import { Operation } from '../../server/src/ir/operation';
import { walkFrom } from '../../server/src/ir/walk';
import { analyse, pinned } from '../support/check';

const reader = { value: (use) => use.value };
const numberOf = (term) => Number(evaluate(term, (use) => constantOf(use)?.value));

function opsOf(analysis) {
  assert.deepEqual(
    analysis
      .diagnostics()
      .filter(({ severity }) => severity === 'error')
      .map(({ message }) => message),
    [],
  );
  const ops = [];
  for (const { module } of analysis.chunks) walkFrom(module, (op) => void (op instanceof Operation && ops.push(op)));
  return ops;
}

const GRID = 'memref<8x16xf32>';
const ROW = 'memref<4xf32, strided<[2], offset: 51>>';
const TURNED = 'memref<16x8xf32, strided<[1, 16]>>';
const program = (body) => `func.func @f(%grid: ${GRID}, %bytes: memref<512xi8>, %f: f32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c64 = arith.constant 64 : index
  ${body}
  return
}`;

describe('the meaning of buffer ops', () => {
  const cases = [
    ['subview', `%grid[3, 3] [1, 4] [1, 2] : ${GRID} to`, ROW, '%c2', (51 + 4) * 4],
    ['transpose', `%grid (i, j) -> (j, i) : ${GRID} to`, TURNED, '%c2, %c1', (16 + 2) * 4],
    ['collapse_shape', `%grid [[0, 1]] : ${GRID} into`, 'memref<128xf32>', '%c64', 256],
    [
      'expand_shape',
      `%grid [[0], [1, 2]] output_shape [8, 4, 4] : ${GRID} into`,
      'memref<8x4x4xf32>',
      '%c1, %c2, %c1',
      100,
    ],
    ['view', '%bytes[%c64][] : memref<512xi8> to', 'memref<4x4xf16>', '%c1, %c2', 64 + 12],
    ['reinterpret_cast', `%grid to offset: [51], sizes: [4], strides: [2] : ${GRID} to`, ROW, '%c1', 53 * 4],
  ];
  for (const [name, operands, type, indices, byte] of cases) {
    it(`finds the byte that a load through a ${name} reads`, () => {
      const ops = opsOf(
        analyse(program(`%v = memref.${name} ${operands} ${type}\n%x = memref.load %v[${indices}] : ${type}`)),
      );
      const [view, load] = [`memref.${name}`, 'memref.load'].map((each) => ops.find((op) => op.name === each));
      const [{ buffer, elements }] = meaningOf(load).accesses(load);
      assert.equal(numberOf(addressOf(placementOf(reader, buffer), elements().indices)), byte);
      if (name !== 'view' && name !== 'reinterpret_cast')
        assert.deepEqual(meaningOf(view).inferredTypes(view), [view.results[0].type]);
    });
  }

  it('infers a tensor slice with the rank that is written', () => {
    const text = `func.func @f(%t: tensor<8x16xf32>) {
      %s = tensor.extract_slice %t[0, 0] [1, 4] [1, 1] : tensor<8x16xf32> to tensor<4xf32>
      return
    }`;
    const slice = opsOf(analyse(text)).find(({ name }) => name === 'tensor.extract_slice');
    assert.deepEqual(meaningOf(slice).inferredTypes(slice), [slice.results[0].type]);
  });

  it('says what copies and matrix loads touch', () => {
    const shared = 'memref<8x16xf32, 3>';
    const text = program(`%s = memref.alloc() : ${shared}
      %t = nvgpu.device_async_copy %grid[%c1, %c2], %s[%c2, %c1], 4 : ${GRID} to ${shared}
      %m = gpu.subgroup_mma_load_matrix %grid[%c1, %c1] {leadDimension = 16 : index} : ${GRID} -> !gpu.mma_matrix<4x8xf32, "COp">
      %d = acc.copyin varPtr(%grid : ${GRID}) -> ${GRID}`);
    const touched = opsOf(analyse(text))
      .flatMap((op) => meaningOf(op).accesses?.(op) ?? [])
      .map(
        ({ buffer, effect, elements }) =>
          `${effect} ${buffer.name} ${elements().extents?.map(({ size, stride }) => `${size}:${stride}`) ?? elements()}`,
      );
    assert.deepEqual(touched, ['write %s 4:1', 'read %grid 4:1', 'read %grid 4:16,8:1', 'read %grid all']);
  });

  for (const release of [16, 22]) {
    it(`gives the extents of a permuted transfer in LLVM ${release}`, () => {
      const attributes = '{in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (j, i)>}';
      const text = program(`%v = vector.transfer_read %grid[%c1, %c2], %f ${attributes} : ${GRID}, vector<4x2xf32>`);
      const read = opsOf(analyse(text, release)).find(({ name }) => name === 'vector.transfer_read');
      assert.deepEqual(meaningOf(read).accesses(read)[0].elements().extents, [
        { size: 4n, dimension: 1, isClipped: false },
        { size: 2n, dimension: 0, isClipped: true },
      ]);
    });
  }
});

describe('made-up buffer ops', () => {
  const tables = builtinTables(22);
  const models = { 'made.window': 'memref.cast', 'made.peek': 'memref.load', 'made.scratch': 'memref.alloc' };
  const hooks = collectHooks((dialect) => {
    dialect.op('made.window', views(sameElements));
    dialect.op('made.peek', accesses({ buffer: 'memref', effect: 'read', elements: oneElement }));
    dialect.op('made.scratch', allocates('stack'));
  }, 22);
  const memref = tables.table('memref');
  const op = (name) => models[name] && { ...memref.op(models[name]), name };
  const table = Object.create(memref, { name: { value: 'made' }, op: { value: op } });
  const rules = new Registry(22, {
    dialectNames: [...tables.dialectNames, 'made'],
    table: (name) => (name === 'made' ? table : tables.table(name)),
    hooks: (name) => (name === 'made' ? { dialect: hooks, ofOp: () => hooks } : undefined),
  });
  function analyseMade(text) {
    const analysis = new Analysis(text, { ...pinned(22), rules: () => rules });
    analysis.finish();
    return analysis;
  }

  it('are followed by the hazards', () => {
    const analysis = analyseMade(
      program(`%device = gpu.alloc () : ${GRID}
      %window = made.window %device : ${GRID} to memref<?x16xf32>
      gpu.dealloc %device : ${GRID}
      %x = made.peek %window[%c1, %c1] : memref<?x16xf32>`),
    );
    const peek = opsOf(analysis).find(({ name }) => name === 'made.peek');
    assert.equal(bufferOf(reader, peek.operands[0]).name, '%device');
    assert.deepEqual(
      analysis
        .diagnostics()
        .map(({ code, start }) => [code, start])
        .sort(),
      [
        ['host-access-to-device-memory', peek.focusStart],
        ['use-after-dealloc', peek.focusStart],
      ],
    );
  });

  it("are counted in a kernel's hover", () => {
    const analysis = analyseMade(`gpu.module @m {
      gpu.func @k() kernel {
        %tile = made.scratch() : memref<64xf32, 3>
        gpu.return
      }
    }`);
    const kernel = opsOf(analysis).find(({ name }) => name === 'gpu.func');
    assert.match(JSON.stringify(drawMemory(kernel, [])), /allocs take up to 256 bytes/);
  });
});
