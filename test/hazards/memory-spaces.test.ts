import assert from 'node:assert/strict';
import { analyse } from '../support/check';
import { applyEdit, randomEdit, seeded, undoOf } from '../support/edits';
import { checkHazards } from '../support/hazards';
import { snapshot } from '../support/snapshot';

const MARK = '// wrong-memory-space';
const AMD = '#rocdl.target<chip = "gfx942">';
const nvidia = (chip) => `#nvvm.target<chip = "${chip}", features = "+ptx80">`;
const device = (target, body, { globals = '', mark = '' } = {}) =>
  checkHazards(`gpu.module @m [${target}] {
    ${globals}
    gpu.func @k(%i: index, %j: index, %x: i8, %table: memref<8xi8, 4>, %tile: memref<8xf32, 3>) kernel { ${mark}
      ${body}
      gpu.return
    }
  }`);

describe('wrong-memory-space', () => {
  const T = 'memref<4xi8>';
  const host = (target, body, mark = '', more = '') =>
    checkHazards(`module attributes {gpu.container_module${more}} {
      gpu.module @m [${target}] {
        gpu.func @k(%b: ${T}, %i: index) kernel {
          %v = memref.load %b[%i] : ${T}
          gpu.return
        }
      }
      func.func private @pin(${T})
      func.func @run(%b: ${T}, %n: index) {
        gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%b : ${T}, %n : index) ${mark}
        return
      }
      func.func @make() -> ${T} {
        %b = memref.alloc() : ${T}
        return %b : ${T}
      }
      func.func @main(%n: index) {
        %b = func.call @make() : () -> ${T}
        %any = memref.cast %b : ${T} to memref<*xi8>
        ${body}
        func.call @run(%b, %n) : (${T}, index) -> ()
        return
      }
    }`);

  it('follows host memory through calls, on chips that need it registered', () => {
    host(nvidia('sm_60'), '', `${MARK}: sm_60 cannot reach`);
    host('#rocdl.target<chip = "gfx1100">', '', MARK);
    host('#rocdl.target<chip = "gfx90a", features = "-xnack">', '', MARK);
    host(
      nvidia('sm_60'),
      '',
      '',
      ', spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>',
    );
    host(nvidia('sm_90'), '');
    host(nvidia('sm_60'), 'gpu.host_register %any : memref<*xi8>');
    host(nvidia('sm_60'), `func.call @pin(%b) : (${T}) -> ()`);
  });

  it('takes memory as registered only from the registration to its end', () => {
    const inline = (before, after, mark = '') =>
      checkHazards(`// mlir-gpu: target=sm_60
      func.func private @printMemrefI8(memref<*xi8>)
      func.func @main(%n: index) {
        %b = memref.alloc() : ${T}
        %any = memref.cast %b : ${T} to memref<*xi8>
        ${before}
        gpu.launch blocks(%p, %q, %r) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) { ${mark}
          %v = memref.load %b[%n] : ${T}
          gpu.terminator
        }
        ${after}
        return
      }`);
    const [register, unregister] = ['register', 'unregister'].map((name) => `gpu.host_${name} %any : memref<*xi8>`);
    inline(register, unregister);
    inline('', register, MARK);
    inline(`${register}\n${unregister}`, '', MARK);
    inline('func.call @printMemrefI8(%any) : (memref<*xi8>) -> ()', '', MARK);
  });

  it('sees an operand behind a cast', () => {
    device(
      nvidia('sm_80'),
      `%flat = memref.memory_space_cast %tile : memref<8xf32, 3> to memref<8xf32>
       %t = nvgpu.device_async_copy %flat[%i], %tile[%j], 1 : memref<8xf32> to memref<8xf32, 3> ${MARK}: needs global`,
    );
    const fat = 'memref<8xf32, #amdgpu.address_space<fat_raw_buffer>>';
    device(AMD, `%f = amdgpu.fat_raw_buffer_cast %tile : memref<8xf32, 3> to ${fat} ${MARK}: in workgroup memory`);
  });

  it('wants an mbarrier in workgroup memory', () => {
    const init = (space, mark = '') => {
      const type = `!nvgpu.mbarrier.group<memorySpace = #gpu.address_space<${space}>>`;
      device(
        nvidia('sm_90'),
        `%b = nvgpu.mbarrier.create -> ${type}\nnvgpu.mbarrier.init %b[%i], %j : ${type} ${mark}`,
      );
    };
    init('workgroup');
    init('global', MARK);
  });

  it('refuses stores to constant memory', () => {
    device(AMD, `%v = memref.load %table[%i] : memref<8xi8, 4>\nmemref.store %x, %table[%i] : memref<8xi8, 4> ${MARK}`);
    device(AMD, `%g = memref.get_global @g : ${T}\nmemref.store %x, %g[%i] : ${T} ${MARK}`, {
      globals: `memref.global constant @g : ${T} = dense<1>`,
    });
  });

  it('reports an alloca on AMD only where it stays in memory', () => {
    const scratch = (type, index, mark = '') =>
      `%a = memref.alloca() : ${type} ${mark}\nmemref.store %x, %a[%i] : ${type}\n%v = memref.load %a[${index}] : ${type}`;
    device(AMD, scratch('memref<4096xi8>', '%j', MARK));
    device(AMD, scratch('memref<4096xi8>', '%i'));
    device(AMD, scratch('memref<4096xi8, 5>', '%j'));
    device(AMD, scratch(T, '%j'));
    device(AMD, scratch('memref<?xi8>', '%j', MARK).replace('alloca()', 'alloca(%j)'));
    device(nvidia('sm_80'), scratch('memref<4096xi8>', '%j'));
  });
});

describe('the sum of workgroup memory', () => {
  const T = 'memref<40000xi8, 3>';
  const LIMIT = '// workgroup-memory-limit: 80000 bytes';
  const store = (name) => `memref.store %x, ${name}[%i] : ${T}`;

  it('counts each global once, through calls', () => {
    const globals = `memref.global @a : ${T}\nmemref.global @b : ${T}
      func.func @f() {\n%a = memref.get_global @a : ${T}\nreturn\n}`;
    const body = (name) => `func.call @f() : () -> ()\n%g = memref.get_global ${name} : ${T}`;
    device(AMD, body('@a'), { globals });
    device(AMD, body('@b'), { globals, mark: LIMIT });
  });

  it('adds only allocs that are in use together', () => {
    const allocs = (mark) => `%a = memref.alloc() : ${T}\n%b = memref.alloc() : ${T} ${mark}`;
    device(AMD, [allocs(''), store('%a'), store('%b')].join('\n'));
    device(AMD, [allocs(LIMIT), store('%a'), store('%b'), store('%a')].join('\n'));
  });
});

describe('launch-limits in Triton', () => {
  for (const prefix of ['ttg', 'triton_gpu'])
    it(`reads ${prefix} attributes`, () => {
      const module = (width) =>
        `module attributes {"${prefix}.num-warps" = 32 : i32, "${prefix}.threads-per-warp" = ${width} : i32} {}`;
      checkHazards(module(32));
      checkHazards(`${module(64)} // launch-limits: 2048 threads`);
    });
});

describe("the runner's print functions", () => {
  it('read the elements on the host, but for those that print a shape', () => {
    checkHazards(`func.func private @printMemrefI32(memref<*xi32>)
      func.func private @printMemrefShapeI32(memref<*xi32>)
      func.func @show() {
        %d = gpu.alloc () : memref<2xi32>
        %any = memref.cast %d : memref<2xi32> to memref<*xi32>
        call @printMemrefShapeI32(%any) : (memref<*xi32>) -> ()
        call @printMemrefI32(%any) : (memref<*xi32>) -> () // host-access-to-device-memory
        return
      }`);
  });
});

describe('memory warnings after edits', () => {
  const T = 'memref<30000xi8, 3>';
  const start = `module attributes {gpu.container_module} {
  gpu.module @m [#rocdl.target<chip = "gfx1100">] {
    memref.global @a : ${T}
    memref.global constant @c : memref<4xi8> = dense<1>
    func.func @f(%i: index, %x: i8) {
      %a = memref.get_global @a : ${T}
      %b = memref.alloc() : ${T}
      memref.store %x, %b[%i] : ${T}
      %c = memref.get_global @c : memref<4xi8>
      memref.store %x, %c[%i] : memref<4xi8>
      return
    }
    gpu.func @k(%in: memref<4xi8>, %i: index) workgroup(%t: ${T}) kernel {
      %x = memref.load %in[%i] : memref<4xi8>
      func.call @f(%i, %x) : (index, i8) -> ()
      %own = memref.alloca() : memref<999xi8>
      %j = gpu.thread_id x
      memref.store %x, %own[%j] : memref<999xi8>
      %y = memref.load %own[%i] : memref<999xi8>
      gpu.return
    }
  }
  func.func @run(%b: memref<4xi8>, %n: index) {
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%b : memref<4xi8>, %n : index)
    return
  }
  func.func @main(%n: index) {
    %b = memref.alloc() : memref<4xi8>
    func.call @run(%b, %n) : (memref<4xi8>, index) -> ()
    return
  }
}`;

  it('equal those of a fresh analysis', () => {
    const below = seeded(1);
    const lines = [...start.matchAll(/^.*\n/gm)].map(({ index, 0: { length } }) => ({
      start: index,
      end: index + length,
      text: '',
    }));
    const analysis = analyse(start);
    for (const edit of [...lines, ...Array.from({ length: 100 }, () => randomEdit(start, below))]) {
      let text = start;
      for (const step of [edit, undoOf(start, edit)]) {
        text = applyEdit(text, step);
        analysis.edit(step.start, step.end, step.text);
        analysis.finish();
        assert.deepEqual(snapshot(analysis), snapshot(analyse(text)));
      }
    }
  });
});
