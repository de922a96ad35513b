import assert from 'node:assert/strict';
import { Analysis } from '../../server/src/document/analysis';
import { environmentFrom } from '../../server/src/project/environment';
import { readSettings } from '../../server/src/project/settings';
import { chipsAt } from '../../server/src/targets/op-targets';
import { waveSizeOf } from '../../server/src/targets/wave-size';
import { checkHazards } from '../support/hazards';

const NVVM = '--gpu-lower-to-nvvm-pipeline="cubin-chip=sm_80 cubin-features=+ptx80 cubin-format=isa"';
const TRANSLATE = '--reconcile-unrealized-casts | mlir-translate --mlir-to-llvmir';
const GLOBAL = 'memref<8xf32, #gpu.address_space<global>>';
const SIZES = 'blocks in (%n, %n, %n) threads in (%n, %n, %n)';
const launch = (id, tokens, body = '') =>
  `gpu.launch ${tokens} blocks(%a${id}, %b${id}, %c${id}) in (%d${id} = %n, %e${id} = %n, %f${id} = %n) ` +
  `threads(%g${id}, %h${id}, %i${id}) in (%j${id} = %n, %k${id} = %n, %l${id} = %n) { ${body}\n gpu.terminator }`;

const host = (body, passes = NVVM) => `${passes && `// RUN: mlir-opt %s ${passes}`}
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k() kernel { gpu.return }
    gpu.func @on(%p: memref<8xf32>) kernel { gpu.return }
    gpu.func @in(%p: ${GLOBAL}) kernel { gpu.return }
    gpu.func @by(%p: i32) kernel { gpu.return }
  }
  func.func private @use(memref<8xf32>)
  func.func private @useOdd(memref<8xf32, strided<[2]>>)
  func.func @main(%n: index, %x: memref<8xf32>, %y: memref<8xf32>, %odd: memref<8xf32, strided<[2]>>, %v: f32,
      %bytes: memref<8xi8>, %byte: i8, %word: i32) {
    ${body}
    return
  }
}`;
const TOKENS = '%s = gpu.wait async\n%t = gpu.wait async\n';
const onStream = (op) => `${TOKENS}%r = ${op}\ngpu.wait [%r]`;
const USE = '\nfunc.call @use(%m) : (memref<8xf32>) -> ()';
const COPY = 'gpu.memcpy %x, %y : memref<8xf32>, memref<8xf32>';
const MARK = '// cannot-lower';
const SIZED = `--convert-gpu-to-nvvm --gpu-to-llvm="use-bare-pointers-for-kernels intersperse-sizes-for-kernels"`;

const PROGRAMS = {
  'a copy that is not async': host(`${COPY} ${MARK}: unless it is async`),
  'a copy that a pass makes async': host(COPY, `--gpu-async-region ${NVVM}`),
  'a copy that is made async too late': host(`${COPY} ${MARK}`, `${NVVM} --canonicalize`),
  'a copy on one stream': host(onStream('gpu.memcpy async [%s] %x, %y : memref<8xf32>, memref<8xf32>')),
  'a copy on no stream': host(onStream(`gpu.memcpy async %x, %y : memref<8xf32>, memref<8xf32> ${MARK}: without an`)),
  'a copy on two streams': host(onStream(`gpu.memcpy async [%s, %t] %x, %y : memref<8xf32>, memref<8xf32> ${MARK}: 2`)),
  'a strided source': host(
    onStream(`gpu.memcpy async [%s] %x, %odd : memref<8xf32>, memref<8xf32, strided<[2]>> ${MARK}: layout`),
  ),
  'a strided fill': host(onStream(`gpu.memset async [%s] %odd, %v : memref<8xf32, strided<[2]>>, f32 ${MARK}: layout`)),
  'a fill of bytes': host(onStream(`gpu.memset async [%s] %bytes, %byte : memref<8xi8>, i8 ${MARK}: 16 or 32`)),
  'a fill of floats': host(onStream('gpu.memset async [%s] %x, %v : memref<8xf32>, f32')),
  'a dealloc that is not async': host(`gpu.dealloc %x : memref<8xf32> ${MARK}`),
  'an unused alloc': host('%m = gpu.alloc () : memref<8xf32>'),
  'a shared alloc': host(`%m = gpu.alloc host_shared () : memref<8xf32>${USE}`),
  'a shared alloc that is async': host(
    `${TOKENS}%m, %r = gpu.alloc async [%s] host_shared () : memref<8xf32> ${MARK}: both${USE}`,
  ),
  'a shared alloc that a pass makes async': host(
    `%m = gpu.alloc host_shared () : memref<8xf32> ${MARK}: after gpu-async-region${USE}`,
    `--gpu-async-region ${NVVM}`,
  ),
  'a strided alloc': host(`${TOKENS}%m, %r = gpu.alloc async [%s] () : memref<8xf32, strided<[2]>> ${MARK}: layout
    func.call @useOdd(%m) : (memref<8xf32, strided<[2]>>) -> ()`),
  'a sparse op that is not async': host(`%d = gpu.create_dn_tensor %x, %n : index into memref<8xf32> ${MARK}
    gpu.destroy_dn_tensor %d ${MARK}`),
  'a launch with one token': host(onStream(`gpu.launch_func async [%s] @m::@k ${SIZES}`)),
  'a launch with no token': host(onStream(`gpu.launch_func async @m::@k ${SIZES}`)),
  'a launch with two tokens': host(onStream(`gpu.launch_func async [%s, %t] @m::@k ${SIZES} ${MARK}: 2 async`)),
  'an outlined launch with two tokens': host(onStream(launch(0, 'async [%s, %t]', MARK))),
  'a launch that only waits': host(`${TOKENS}gpu.launch_func [%s] @m::@k ${SIZES} ${MARK}: is not async`),
  'a launch in a launch': host(launch(0, '', `\n${launch(1, '', `${MARK}: inside a kernel`)}`)),
  'a launch before gpu-async-region': host(launch(0, '', `${MARK}: outlined`), '--gpu-async-region'),
  'an outlined launch before gpu-async-region': host(launch(0, ''), '--gpu-kernel-outlining --gpu-async-region'),
  'a launch that is never outlined': host(
    launch(0, '', `${MARK}: outlined\ngpu.printf "x"`),
    `--gpu-to-llvm ${TRANSLATE}`,
  ),
  'an empty launch that is never outlined': host(launch(0, ''), `--gpu-to-llvm ${TRANSLATE}`),
  'an alloc in a numbered space': host(`${TOKENS}%m, %r = gpu.alloc async [%s] () : memref<8xf32, 1> ${MARK}: numbered
    %q = gpu.memset async [%r] %m, %v : memref<8xf32, 1>, f32
    gpu.wait [%q]`),
  'an alloc in a numbered space that is left': host(
    '%m = gpu.alloc () : memref<8xf32, 1>\ngpu.dealloc %m : memref<8xf32, 1>',
    '--gpu-to-llvm',
  ),
  'a buffer in a named space': host(`${TOKENS}%m, %r = gpu.alloc async [%s] () : ${GLOBAL} ${MARK}: address_space
    gpu.launch_func @m::@in ${SIZES} args(%m : ${GLOBAL}) ${MARK}: address_space`),
  'a print on the host': host(`gpu.printf "x" ${MARK}: on the host`),
  'a print in a launch': host(launch(0, '', 'gpu.printf "x"')),
  'the size of a memref': host(`gpu.launch_func @m::@on ${SIZES} args(%x : memref<8xf32>)`, SIZED),
  'the size of a scalar': host(`gpu.launch_func @m::@by ${SIZES} args(%word : i32) ${MARK}: unknown size`, SIZED),
  ...Object.fromEntries(
    'convert-gpu-to-rocdl convert-amdgpu-to-rocdl convert-arith-to-amdgpu amdgpu-emulate-atomics convert-math-to-rocdl'
      .split(' ')
      .flatMap((pass) =>
        ['gfx90a', 'gfx90a:xnack+', 'gfx9-generic'].map((chip) => [
          `${chip} for ${pass}`,
          `// RUN: mlir-opt %s --${pass}=chipset=${chip}\ngpu.module @m { ${chip === 'gfx90a' ? '' : MARK}\n}`,
        ]),
      ),
  ),
};

const codes = (analysis) => analysis.diagnostics().map(({ code }) => code);
const open = (text, json = {}) => {
  const { settings, faults } = readSettings(json, 'file', '.');
  assert.deepEqual(faults, []);
  const configFile = { path: '.mlir-gpu.json', settings, fault: undefined };
  return new Analysis(text, environmentFrom({ commandLine: {}, configFile })).finish();
};

describe('cannot-lower on the host', () => {
  for (const [name, text] of Object.entries(PROGRAMS)) it(`judges ${name}`, () => checkHazards(text));
});

describe('the known pipeline', () => {
  for (const passes of [
    `-gpu-to-llvm ${TRANSLATE}`,
    '--cse -o - | mlir-opt --gpu-to-llvm \\\n// RUN: | mlir-runner -e main | FileCheck %s',
    "--pass-pipeline='builtin.module(gpu.module(convert-gpu-to-nvvm{index-bitwidth=32}), gpu-to-llvm, gpu-module-to-binary)'",
    '-p "builtin.module(gpu-lower-to-nvvm-pipeline{cubin-chip=sm_80})" --split-input-file',
    `--cse\n// RUN: mlir-opt %s ${NVVM}`,
  ])
    it(`is read from ${passes}`, () => checkHazards(host(`${COPY} ${MARK}`, passes)));

  for (const passes of [
    '',
    '--gpu-to-llvm | FileCheck %s',
    `--my-pass ${NVVM}`,
    `%{passes} ${NVVM}`,
    `| sed s/a/b/ | mlir-opt ${NVVM}`,
    `--gpu-to-llvm --my-pass ${TRANSLATE}`,
    `--gpu-to-llvm --gpu-async-region --gpu-to-llvm ${TRANSLATE}`,
    `${NVVM} --verify-diagnostics`,
    `--cse | not mlir-opt ${NVVM}`,
    `${NVVM}\n// XFAIL: *`,
  ])
    it(`draws nothing with '${passes}'`, () => checkHazards(host(COPY, passes)));

  it('is not known where its brackets do not balance', () => {
    const text = host(COPY, '--pass-pipeline="builtin.module(gpu-to-llvm, gpu-module-to-binary"');
    assert.deepEqual(codes(open(text)), ['unbalanced-pipeline']);
  });

  it('does not follow code into a second module', () => {
    const text = host(`${COPY}`);
    const analysis = open(text);
    assert.deepEqual(codes(analysis), ['cannot-lower']);
    analysis.edit(text.length, text.length, '\nmodule {}');
    assert.deepEqual(codes(analysis.finish()), []);
  });

  it('comes from the settings where no RUN line has passes', () => {
    for (const pipeline of [NVVM, 'builtin.module(gpu-to-llvm,gpu-module-to-binary)']) {
      assert.deepEqual(codes(open(host(COPY, ''), { pipeline })), ['cannot-lower']);
      assert.deepEqual(codes(open(host(COPY, '--cse'), { pipeline })), []);
    }
    assert.match(readSettings({ pipeline: 'builtin.module(cse' }, 'file').faults[0], /"pipeline" does not take/);
  });

  it('follows edits to a RUN line', () => {
    const text = host(COPY);
    const analysis = open(text);
    const at = text.indexOf(NVVM);
    const pass = '--gpu-async-region ';
    analysis.edit(at, at, pass);
    assert.deepEqual(codes(analysis.finish()), []);
    analysis.edit(at, at + pass.length, '');
    assert.deepEqual(analysis.finish().diagnostics(), open(text).diagnostics());
  });

  it('gives the wave size that its features ask for', () => {
    const wave = (features) => {
      const analysis = open(`// RUN: mlir-opt %s --rocdl-attach-target="chip=gfx1100 features=${features}"`);
      const { module } = analysis.chunks[0];
      return waveSizeOf(module, chipsAt(module, analysis.compilation.defaultTargets));
    };
    assert.deepEqual([wave('+wavefrontsize64'), wave('+cumode')], [64, 32]);
  });

  it('allows for atomics that a pass emulates', () => {
    const text = (pass) => `// RUN: mlir-opt %s --${pass}=chipset=gfx1030
      func.func @f(%v: f32, %m: memref<8xf32>, %i: i32) {
        amdgpu.raw_buffer_atomic_fadd %v -> %m[%i] : f32 -> memref<8xf32>, i32
        return
      }`;
    assert.deepEqual(codes(open(text('convert-amdgpu-to-rocdl'))), ['unsupported-on-chip']);
    assert.deepEqual(codes(open(text('amdgpu-emulate-atomics'))), []);
  });

  it('names the target after a comment and before the settings', () => {
    const run = (passes) => `// RUN: mlir-opt %s ${passes}\n`;
    const amd = run('--convert-gpu-to-rocdl=chipset=gfx942');
    const target = (text, json = { target: 'sm_70' }) => open(text, json).target?.value;
    assert.equal(target(amd), 'gfx942');
    assert.equal(target(amd + run(NVVM)), 'gfx942, sm_80');
    assert.equal(target(`${amd}// mlir-gpu: target=sm_90`), 'sm_90');
    assert.equal(target(run('--convert-gpu-to-rocdl=chipset=gfx900 --rocdl-attach-target=chip=gfx90a')), 'gfx90a');
    assert.equal(target(run('--rocdl-attach-target="module=a.* chip=gfx90a"')), 'sm_70');
    assert.equal(target(run('--convert-gpu-to-rocdl=chipset=%chip')), 'sm_70');
    assert.equal(target('', { pipeline: NVVM }), 'sm_80');
    assert.deepEqual(open(run(NVVM)).compilation.defaultTargets, [{ chip: 'sm_80', features: '+ptx80' }]);
  });
});
