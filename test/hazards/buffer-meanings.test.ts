import assert from 'node:assert/strict';
import { bufferOf } from '../../server/src/dataflow/buffers';
import { constantOf } from '../../server/src/dataflow/constants';
import { addressOf, memRefBehind } from '../../server/src/dataflow/threads/memrefs';
import { accesses, allocates, oneElement, sameElements, views } from '../../server/src/dialects/common/buffer-meanings';
import { collectHooks } from '../../server/src/dialects/hooks';
import { builtinTables, Registry } from '../../server/src/dialects/registry';
import { Analysis } from '../../server/src/document/analysis';
import { drawMemory } from '../../server/src/features/drawings/memory';
import { valueFacts } from '../../server/src/features/hover/value-hover';
import { evaluate } from '../../server/src/interfaces/evaluate';
import { meaningOf } from '../../server/src/interfaces/meaning';
import { Operation } from '../../server/src/ir/operation';
import { printType } from '../../server/src/ir/print';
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

/** Each access as `effect buffer[indices] sizes`. */
const touchedBy = (ops) =>
  ops
    .flatMap((op) => meaningOf(op).accesses?.(op) ?? [])
    .map(({ effect, buffer, elements }) => {
      const { indices, extents } = elements() ?? {};
      const place = indices ? `[${indices.map(numberOf)}] ${extents.map(({ size }) => size)}` : '';
      return `${effect} ${bufferOf(reader, buffer).name}${place}`.trim();
    });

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
      assert.equal(addressOf(memRefBehind(reader, buffer, numberOf), elements().indices.map(numberOf)), byte);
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

describe('what an access touches', () => {
  const TENSOR_MAP =
    '!nvgpu.tensormap.descriptor<tensor = memref<32x32xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>';
  const MBARRIER = '!nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>';
  const cases = {
    'affine ops': [
      `%x = affine.load %grid[%c1 + 2, %c2 * 3] : ${GRID}
      %v = affine.vector_load %grid[0, %c2] : ${GRID}, vector<4xf32>`,
      ['read %grid[3,6]', 'read %grid[0,2] 4'],
    ],
    'a raw buffer load': [
      `%i = arith.constant 3 : i32
      %v = amdgpu.raw_buffer_load %grid[%i, %i] : ${GRID}, i32, i32 -> vector<4xf32>`,
      ['read %grid[3,3] 4'],
    ],
    'a gather': [
      `%o = arith.constant dense<1> : vector<4xi32>
      %m = arith.constant dense<true> : vector<4xi1>
      %p = arith.constant dense<0.0> : vector<4xf32>
      %v = vector.gather %grid[%c1, %c2][%o], %m, %p : ${GRID}, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>`,
      ['read %grid[1,2] 4'],
    ],
    'an ldmatrix': [
      `%s = memref.alloc() : memref<16x16xf16, 3>
      %v = nvgpu.ldmatrix %s[%c1, %c2] {numTiles = 4 : i32, transpose = false} : memref<16x16xf16, 3> -> vector<4x2xf16>`,
      ['read %s[1,2] 8'],
    ],
    'a DMA transfer': [
      `%s = memref.alloc() : memref<64xf32, 3>
      %tag = memref.alloc() : memref<2xi32>
      memref.dma_start %grid[%c1, %c1], %s[%c1], %c2, %tag[%c1] : ${GRID}, memref<64xf32, 3>, memref<2xi32>`,
      ['read %grid', 'write %s'],
    ],
    'a gather to LDS': [
      `%s = memref.alloc() : memref<64xf32, 3>
      amdgpu.gather_to_lds %grid[%c1, %c2], %s[%c1] : f32, ${GRID}, memref<64xf32, 3>`,
      ['read %grid[1,2] 1', 'write %s'],
    ],
    'TMA copies': [
      `%s = memref.alloc() : memref<32x32xf32, 3>
      %map = builtin.unrealized_conversion_cast to ${TENSOR_MAP}
      %b = nvgpu.mbarrier.create -> ${MBARRIER}
      nvgpu.tma.async.load %map[%c1, %c2], %b[%c1] to %s : ${TENSOR_MAP}, ${MBARRIER} -> memref<32x32xf32, 3>
      nvgpu.tma.async.store %s to %map[%c1, %c2] : memref<32x32xf32, 3> -> ${TENSOR_MAP}`,
      ['write %s', 'read %s'],
    ],
    'llvm ops': [
      `%n = llvm.mlir.constant(4 : i32) : i32
      %p = llvm.alloca %n x f32 : (i32) -> !llvm.ptr
      %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, f32
      llvm.store %f, %q : f32, !llvm.ptr
      %x = llvm.load %q : !llvm.ptr -> f32
      %y = llvm.atomicrmw fadd %q, %f monotonic : !llvm.ptr, f32`,
      ['write %p', 'read %p', 'update %p'],
    ],
  };
  for (const [name, [body, expected]] of Object.entries(cases))
    it(`is known for ${name}`, () => assert.deepEqual(touchedBy(opsOf(analyse(program(body), 22))), expected));

  it('ends for the source of a realloc', () => {
    const text = program(`%more = memref.realloc %bytes : memref<512xi8> to memref<1024xi8>
      %new = memref.load %more[%c1] : memref<1024xi8>
      %old = memref.load %bytes[%c1] : memref<512xi8>`);
    assert.deepEqual(
      analyse(text, 22)
        .diagnostics()
        .map(({ message }) => message),
      ['%bytes is used after it is freed'],
    );
  });
});

describe('inferred types', () => {
  const [V, T] = ['vector<2x4xf32>', 'tensor<2x4xf32>'];
  const lines = [
    `vector.transpose %v, [1, 0] : ${V} to vector<4x2xf32>`,
    `vector.extract %v[1] : vector<4xf32> from ${V}`,
    `vector.extract_strided_slice %v {offsets = [0], sizes = [1], strides = [1]} : ${V} to vector<1x4xf32>`,
    `vector.shuffle %v, %v [0, 1, 3] : ${V}, ${V}`,
    'vector.reduction <add>, %row : vector<4xf32> into f32',
    `vector.multi_reduction <add>, %v, %row [0] : ${V} to vector<4xf32>`,
    'vector.outerproduct %row, %row : vector<4xf32>, vector<4xf32>',
    `vector.interleave %v, %v : ${V} -> vector<2x8xf32>`,
    `vector.insert %row, %v[0] : vector<4xf32> into ${V}`,
    `tensor.collapse_shape %t [[0, 1]] : ${T} into tensor<8xf32>`,
    `tensor.expand_shape %t [[0], [1, 2]] output_shape [2, 2, 2] : ${T} into tensor<2x2x2xf32>`,
    `tensor.concat dim(1) %t, %t : (${T}, ${T}) -> tensor<2x8xf32>`,
    `tensor.extract %t[%i, %i] : ${T}`,
    `tensor.gather %t[%at] gather_dims([0]) : (${T}, tensor<5x1xindex>) -> tensor<5x4xf32>`,
    `tensor.pad %t low[1, 0] high[0, 2] { ^bb0(%a: index, %b: index): tensor.yield %f : f32 } : ${T} to tensor<3x6xf32>`,
  ];
  for (const [start, right, wrong] of [
    ['vector.transpose', 'vector<4x2xf32>', 'vector<2x4xf32>'],
    ['vector.extract_strided_slice', 'vector<1x4xf32>', 'vector<1xf32>'],
    ['tensor.collapse_shape', 'tensor<8xf32>', 'tensor<9xf32>'],
    ['tensor.concat', 'tensor<2x8xf32>', 'tensor<2x9xf32>'],
    ['tensor.pad', 'tensor<3x6xf32>', 'tensor<3x5xf32>'],
  ]) {
    it(`are among the facts of a wrong ${start}`, () => {
      const line = lines.find((each) => each.startsWith(start)).replace(right, wrong);
      const [{ problem }] = analyse(
        `func.func @f(%v: ${V}, %t: ${T}, %f: f32) {\n%r = ${line}\nreturn\n}`,
        22,
      ).problems();
      assert.deepEqual(
        [problem.types.written, problem.types.expected].map((type) => printType(type)),
        [wrong, right],
      );
    });
  }
  for (const line of lines) {
    const [name] = line.split(' ');
    it(`are those of a right ${name}`, () => {
      const text = `func.func @f(%v: ${V}, %row: vector<4xf32>, %t: ${T}, %at: tensor<5x1xindex>, %i: index, %f: f32) {
        %r = ${line}
        return
      }`;
      const op = opsOf(analyse(text, 22)).find((each) => each.name === name);
      assert.deepEqual(meaningOf(op).inferredTypes(op), [op.results[0].type]);
    });
  }
});

describe('the call interface', () => {
  it('gives the callee and arguments of an async call', () => {
    const ops = opsOf(
      analyse(
        `async.func private @g(f32) -> !async.token\n${program('%t = async.call @g(%f) : (f32) -> !async.token')}`,
        22,
      ),
    );
    const op = ops.find(({ name }) => name === 'async.call');
    assert.deepEqual(meaningOf(op).call.callee(op), ['g']);
    assert.deepEqual(
      meaningOf(op)
        .call.arguments(op)
        .map(({ name }) => name),
      ['%f'],
    );
  });
});

describe('made-up buffer ops', () => {
  const tables = builtinTables(22);
  const models = {
    'made.window': 'memref.cast',
    'made.peek': 'memref.load',
    'made.scratch': 'memref.alloc',
    'made.fresh': 'memref.alloc',
    'made.poke': 'memref.store',
    'made.drop': 'memref.dealloc',
  };
  const hooks = collectHooks((dialect) => {
    dialect.op('made.window', views(sameElements));
    dialect.op('made.peek', accesses({ buffer: 'memref', effect: 'read', elements: oneElement }));
    dialect.op('made.scratch', allocates('stack'));
  }, 22);
  const memref = tables.table('memref');
  const op = (name) =>
    name === 'made.call'
      ? { ...tables.table('func').op('func.call'), name }
      : models[name] && { ...memref.op(models[name]), name };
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

  it('are calls where their traits say so', () => {
    const ops = opsOf(analyseMade(`func.func private @g(f32)\n${program('made.call @g(%f) : (f32) -> ()')}`));
    const call = ops.find(({ name }) => name === 'made.call');
    assert.deepEqual(meaningOf(call).call.callee(call), ['g']);
    assert.deepEqual(meaningOf(call).call.arguments(call), call.operands);
  });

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

  it("are followed by a value's hover", () => {
    const ops = opsOf(
      analyseMade(
        program(`%tile = made.scratch() : memref<4xf32, 3>
      %window = made.window %tile : memref<4xf32, 3> to memref<?xf32, 3>`),
      ),
    );
    const hover = (name) => JSON.stringify(valueFacts(ops.find((op) => op.name === name).results[0]));
    assert.match(hover('made.window'), /A view of %tile, in workgroup memory/);
    assert.doesNotMatch(hover('made.scratch'), /A view of/);
  });

  it('get a meaning from the effects in their table', () => {
    const analysis = analyseMade(
      program(`%b = made.fresh() : ${GRID}
      made.poke %f, %b[%c1, %c1] : ${GRID}
      made.drop %b : ${GRID}
      made.poke %f, %b[%c1, %c1] : ${GRID}`),
    );
    const [fresh, poke] = opsOf(analysis).filter(({ name }) => name.startsWith('made.'));
    assert.deepEqual(
      meaningOf(fresh)
        .allocations(fresh)
        .map(({ buffer }) => buffer.name),
      ['%b'],
    );
    assert.deepEqual(touchedBy([poke]), ['write %b']);
    assert.deepEqual(
      analysis.diagnostics().map(({ code }) => code),
      ['use-after-dealloc'],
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
