import assert from 'node:assert/strict';
import { completionsAt } from '../../server/src/features/completion';
import { analyse } from '../support/check';

function complete(snippet, release = 22) {
  const text = snippet.replace('‸', '');
  return { text, ...completionsAt(analyse(text, release), snippet.indexOf('‸')) };
}
const labels = (snippet, release = 22) => complete(snippet, release).candidates?.map(({ label }) => label) ?? [];
const inFunction = (body) => `func.func @f(%i: index, %x: f32, %n: i32, %m: memref<4xf32>) {\n  ${body}\n  return\n}`;
const KERNELS = `gpu.module @kernels {
  gpu.func @fill() kernel { gpu.return }
  gpu.func @helper() { gpu.return }
}
memref.global @table : memref<4xf32>
`;

describe('completion', () => {
  const first = {
    'gpu.ba‸': ['gpu.barrier'],
    'barr‸': ['gpu.barrier'],
    'retu‸': ['return'],
    '%t = gpu.thread_i‸': ['gpu.thread_id'],
    '"gpu.barr‸"() : () -> ()': ['gpu.barrier'],
    '%t = gpu.thread_id ‸': ['x', 'y', 'z'],
    '%t = gpu.thread_id x upp‸': ['upper_bound'],
    '%t = arith.addi %‸, %n : i32': ['%n'],
    '%t = arith.addf %‸': ['%x'],
    '%t = arith.addi %n, ‸': ['%n'],
    '%t = memref.load %‸': ['%m'],
    'memref.store %x, %m[%‸': ['%i'],
    '%t = memref.alloc() : memref<4x?xbf‸>': ['bf16'],
    '%t = memref.alloc() : memref<4xf32, #gpu.address_space<‸': ['global', 'workgroup', 'private'],
    '%t = memref.alloc() : memref<4xf32, ‸>': ['#gpu.address_space<global>'],
    '%t = memref.alloc() {al‸} : memref<4xf32>': ['alignment'],
    '%t = memref.alloc() {‸': ['alignment'],
    '%t = "gpu.thread_id"() <{dimension = ‸}> : () -> index': ['#gpu<dim x>', '#gpu<dim y>'],
    '%t = "gpu.thread_id"() <{dimension = #gpu<dim ‸>}> : () -> index': ['x', 'y', 'z'],
    '%t = foo.bar : !gpu.as‸': ['!gpu.async.token'],
    '%t = foo.bar : ind‸': ['index'],
    '%t = amdgpu.dpp %x %x row_sh‸': ['row_shl', 'row_shr'],
    '%t = gpu.all_reduce ‸': ['add', 'mul'],
    'acc.parallel num_g‸ {\n    acc.yield\n  }': ['num_gangs'],
    'gpu.launch blocks(%a, %b, %c) in (%d = %i, %e = %i, %f = %i)\n    thr‸': ['threads'],
    '%p:2 = "t.pair"() : () -> (i32, i32)\n  %t = arith.addi %p#‸': ['%p#0', '%p#1'],
    '%t = foo.bar : !gpu.mma_matrix<16x16xf16, "‸">': ['AOp', 'BOp', 'COp'],
    '%t = amdgpu.mfma 32x32x1 %x * %x + %x blgp = bcast_f‸': ['bcast_first_32', 'bcast_first_16'],
    'scf.if %c {\n  } el‸': ['else'],
  };
  for (const [body, expected] of Object.entries(first)) {
    it(`completes ${body.replace(/\s+/g, ' ')}`, () =>
      assert.deepEqual(labels(inFunction(body)).slice(0, expected.length), expected));
  }

  for (const body of [
    '// gpu.ba‸',
    'gpu.printf "gpu.ba‸"',
    '%‸',
    'gpu.printf "done"‸',
    'scf.for %‸',
    '%t = arith.constant 1‸',
    '%t = arith.mulf %x, %x : f32‸',
    '%t = arith.constant true\n  %u = arith.andi %t, %t : i1‸',
    '%x2 = arith.negf %x : f32\n  %t = arith.mulf %x‸, %rhs : f32',
    '%t = gpu.thread_id x‸',
    'gpu.barrier‸',
    'cf.br ^bb1‸\n^bb10:',
    'cf.br ^loop‸\n^loop_end:\n  return\n^loop:',
    'gpu.launch blocks(%i‸',
    'scf.for %i‸ = %lower to %upper step %step {\n  }',
  ]) {
    it(`offers nothing in ${body.replace(/\s+/g, ' ')}`, () => assert.deepEqual(labels(inFunction(body)), []));
  }

  it('offers only values that dominate', () => {
    const text = `func.func @f(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  %other = arith.constant 0 : i32
  return
^b:
  %pair:2 = "t.pair"() : () -> (i32, i32)
  scf.if %c { %inner = arith.constant 0 : i32 }
  %own = arith.addi %‸
  %later = arith.constant 0 : i32
  return
}`;
    assert.deepEqual(labels(text), ['%pair#0', '%pair#1', '%c']);
  });

  it('cuts a long list of values, nearest first, and keeps the arguments in reach', () => {
    const body = Array.from({ length: 3000 }, (_, index) => `%v${index} = arith.addi %n, %n : i32`).join('\n  ');
    const { candidates } = complete(inFunction(`${body}\n  %t = arith.addi %‸`));
    assert.deepEqual([candidates[0].label, candidates.length], ['%v2999', 200]);
    assert.equal(labels(inFunction(`${body}\n  %t = arith.addf %‸`))[0], '%x');
  });

  it('offers the symbols that the op can use', () => {
    assert.deepEqual(labels(KERNELS + inFunction('gpu.launch_func @‸')), ['@kernels::@fill']);
    assert.deepEqual(labels(KERNELS + inFunction('gpu.launch_func @kernels::@‸')), ['@fill']);
    assert.deepEqual(labels(KERNELS + inFunction('func.call @‸')), ['@f']);
    assert.deepEqual(labels(KERNELS + inFunction('%g = memref.get_global @‸')), ['@table']);
    assert.deepEqual(labels(`${KERNELS}func.func @‸`), []);
  });

  it('offers only the part of a reference that is not written yet', () => {
    const launch = (callee) => labels(KERNELS + inFunction(`gpu.launch_func ${callee} blocks in (%i, %i, %i)`));
    assert.deepEqual(launch('@‸::@kernel'), ['@kernels']);
    assert.deepEqual(launch('@ke‸rn::@fill'), ['@kernels']);
    assert.deepEqual(launch('@kernels‸::@kernel'), []);
    assert.deepEqual(launch('@kernels::@fill‸'), []);
    assert.deepEqual(labels(KERNELS + inFunction('"a.b"() {c = @‸::@fill} : () -> ()')), ['@kernels']);
  });

  it("offers no old name for a snippet's new one", () => {
    const beside = (op) => `gpu.module @kernels {\n  gpu.func @add_pairs() kernel { gpu.return }\n  ${op}\n}`;
    assert.deepEqual(labels(beside('gpu.func @add‸() kernel {\n    gpu.return\n  }')), []);
    assert.deepEqual(labels(beside('func.func private @add‸()')), []);
    assert.deepEqual(labels(beside('memref.global @add‸ : memref<4xf32>')), []);
    assert.deepEqual(labels(beside('llvm.func @add‸()')), []);
    assert.deepEqual(labels(`${KERNELS}gpu.module @k‸ {\n}`), []);
    assert.deepEqual(labels(`${KERNELS}module @k‸ {\n}`), []);
  });

  it('puts a name that is spelt out first, where its syntax is still to come', () => {
    assert.equal(labels(inFunction('gpu.launch‸'))[0], 'gpu.launch');
    assert.equal(labels(inFunction('%t = foo.bar : memref‸'))[0], 'memref');
  });

  it('offers a clause once', () => {
    const clauses = labels(inFunction('acc.parallel num_gangs({%n : i32}) num_‸'));
    assert.deepEqual(clauses, ['num_workers']);
  });

  it('offers the recipes of the right kind', () => {
    const recipes = ['private', 'reduction'].map(
      (kind) => `"acc.${kind}.recipe"() {sym_name = "${kind}"} : () -> ()\n`,
    );
    const use = inFunction('%p = acc.private varPtr(%m : memref<4xf32>) recipe(@‸');
    assert.deepEqual(labels(recipes.join('') + use), ['@private']);
  });

  it('offers labels and aliases', () => {
    assert.ok(!labels('#own = ‸').includes('#own'));
    assert.deepEqual(labels(inFunction('cf.br ^‸\n^next:')), ['^next']);
    assert.equal(labels(`!tile = vector<4xf32>\n${inFunction('%t = foo.bar : !‸')}`)[0], '!tile');
  });

  it("offers the chips of the target's vendor", () => {
    assert.deepEqual(labels('gpu.module @m [#rocdl.target<chip = "gfx95‸">] {}'), ['gfx950']);
    assert.equal(labels('gpu.module @m [#nvvm.target<chip = ‸')[0], '"sm_20"');
    assert.deepEqual(labels('gpu.module @m [#nvvm.target<chi‸>] {}'), ['chip']);
  });

  it('follows the release', () => {
    assert.deepEqual(labels('func @f(%x: f32, %n: i32) {\n  %a, %b = gpu.shuffle %x, %n, %n ‸\n}', 13), ['xor']);
    assert.deepEqual(labels('%t = "gpu.thread_id"() {dimension = "‸"} : () -> index', 13), ['x', 'y', 'z']);
    assert.ok(labels('func @f() {\n  %a = add‸\n}', 13).includes('addf'));
  });

  it('replaces the whole word, and adds syntax only where none follows', () => {
    const { text, range, candidates } = complete(inFunction('%t = gpu.thr‸ead_idd x'));
    assert.equal(text.slice(range.start, range.end), 'gpu.thread_idd');
    assert.equal(candidates[0].snippet, undefined);
    assert.match(complete(inFunction('%t = gpu.thread_i‸')).candidates[0].snippet, /^gpu\.thread_id \$\{1/);
  });

  it('does not repeat the bracket or the equals sign that follows', () => {
    const inserted = (body) => {
      const { label, text, snippet } = complete(inFunction(body)).candidates[0];
      return snippet ?? text ?? label;
    };
    assert.equal(inserted('%t = memref.alloc() : memr‸'), 'memref<$0>');
    assert.equal(inserted('%t = memref.alloc() : memr‸<4xf32>'), 'memref');
    assert.equal(inserted('%t = memref.alloc() {al‸} : memref<4xf32>'), 'alignment = ');
    assert.equal(inserted('%t = memref.alloc() {al‸ = 16} : memref<4xf32>'), 'alignment');
  });

  it('answers at every offset, and wherever the text is cut', () => {
    const text =
      KERNELS + inFunction('scf.for %j = %i to %i step %i {\n    "a.b"(%x) {c = #gpu<dim x>} : (f32) -> ()\n  }');
    const analysis = analyse(text);
    for (let offset = 0; offset <= text.length; offset += 3) {
      for (const each of [analysis, analyse(text.slice(0, offset))]) {
        const range = completionsAt(each, offset)?.range;
        assert.ok(!range || (range.start <= offset && offset <= range.end));
      }
    }
  });
});
