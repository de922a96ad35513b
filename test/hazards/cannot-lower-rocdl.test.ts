import { checkHazards } from '../support/hazards';

const LOWER = '--convert-gpu-to-rocdl=chipset=gfx942';
const BINARY = '--reconcile-unrealized-casts --gpu-module-to-binary';

const kernel = (passes, values, body, header = '') => `// RUN: mlir-opt %s ${passes}
gpu.module @m [#rocdl.target<chip = "gfx942">] {
  gpu.func @k(${values}) kernel { ${header}
    ${body}
    gpu.return
  }
}`;
const stored = (type, op, mark = '') => `%r = ${op} ${mark}\n    memref.store %r, %out[] : memref<${type}>`;

describe('cannot-lower, for ROCDL', () => {
  it('asks for a runtime for printf', () => {
    checkHazards(kernel(LOWER, '', 'gpu.printf "hi" // cannot-lower: runtime=HIP'));
    checkHazards(kernel('--convert-gpu-to-rocdl="chipset=gfx942 runtime=HIP"', '', 'gpu.printf "hi"'));
  });

  it('reports an op without a pattern only where its result is needed', () => {
    const id = 'gpu.subgroup_id : index';
    checkHazards(kernel(LOWER, '%out: memref<index>', stored('index', id, '// cannot-lower: subgroup size')));
    checkHazards(kernel(LOWER, '', `%r = ${id}`));
    const guard = (body, mark) =>
      kernel(LOWER, '%n: index', `%r = ${id} ${mark}\n%c = arith.cmpi eq, %r, %n : index\nscf.if %c { ${body} }`);
    checkHazards(guard('%x = arith.addi %n, %n : index', ''));
    checkHazards(
      guard('%x = func.call @f() : () -> i32', '// cannot-lower').replace(/}$/, 'func.func private @f() -> i32\n}'),
    );
  });

  it('takes only uniform reductions of the workgroup', () => {
    const reduce = (op, mark) =>
      kernel(LOWER, '%x: f32, %out: memref<f32>', stored('f32', `${op} : (f32) -> f32`, mark));
    checkHazards(reduce('gpu.all_reduce add %x {}', "// cannot-lower: without 'uniform'"));
    checkHazards(reduce('gpu.all_reduce add %x uniform {}', ''));
    checkHazards(reduce('gpu.subgroup_reduce add %x', '// cannot-lower: gpu.shuffle'));
  });

  it("reports ops that call the host's libraries", () => {
    checkHazards(kernel(LOWER, '%c: i1', 'cf.assert %c, "no" // cannot-lower: llvm.intr.trap'));
    checkHazards(kernel(LOWER, '%x: f32', 'vector.print %x : f32 // cannot-lower: gpu.printf'));
    const copy = (type, mark) =>
      kernel(LOWER, `%a: ${type}, %b: memref<6xf32>`, `memref.copy %a, %b : ${type} to memref<6xf32> ${mark}`);
    checkHazards(copy('memref<6xf32, strided<[3]>>', '// cannot-lower: not contiguous'));
    checkHazards(copy('memref<6xf32, strided<[1], offset: 3>>', ''));
  });

  it('reports arguments that have no LLVM type', () => {
    checkHazards(kernel(LOWER, '%a: memref<4xf32, "near">', '', '// cannot-lower: memory space'));
    const bare = '--convert-gpu-to-rocdl=use-bare-ptr-memref-call-conv';
    checkHazards(kernel(bare, '%a: memref<?xf32>', '', '// cannot-lower: bare pointer'));
    checkHazards(kernel(bare, '%a: memref<4xf32>', ''));
  });

  it('reports a buffer access that is too wide, and one without a chipset', () => {
    const load = (passes, type, mark) =>
      kernel(
        passes,
        `%a: memref<?xf32>, %i: i32, %out: memref<${type}>`,
        stored(type, `amdgpu.raw_buffer_load %a[%i] : memref<?xf32>, i32 -> ${type}`, mark),
      );
    checkHazards(load('--convert-amdgpu-to-rocdl=chipset=gfx942', 'vector<8xf32>', '// cannot-lower: 256 bits'));
    checkHazards(load('--convert-amdgpu-to-rocdl=chipset=gfx942', 'vector<4xf32>', ''));
    checkHazards(load(`--convert-gpu-to-rocdl ${BINARY}`, 'f32', '// cannot-lower: without a chipset'));
    checkHazards(load(`${LOWER} ${BINARY}`, 'f32', ''));
  });

  it('leaves what the chip lacks to unsupported-on-chip', () => {
    const swap = stored('f32', 'amdgpu.permlane_swap %x 16 : f32', '// unsupported-on-chip');
    checkHazards(kernel('--convert-amdgpu-to-rocdl=chipset=gfx942', '%x: f32, %out: memref<f32>', swap));
  });

  it('allows for the pass that lowers 8-bit floats', () => {
    const extend = (passes, mark) =>
      kernel(passes, '%x: f8E4M3FNUZ, %out: memref<f32>', stored('f32', 'arith.extf %x : f8E4M3FNUZ to f32', mark));
    checkHazards(extend(`${LOWER} ${BINARY}`, '// cannot-lower: convert-arith-to-amdgpu'));
    checkHazards(extend(`--convert-arith-to-amdgpu=chipset=gfx942 ${LOWER} ${BINARY}`, ''));
  });
});
