import assert from 'node:assert/strict';
import { check, diagnose } from '../support/check';

const GRID = 'blocks in (%n, %n, %n) threads in (%n, %n, %n)';
const BLOCKS = 'blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)';
const THREADS = 'threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)';
const SHARED = 'memref<8xf32, #gpu.address_space<workgroup>>';
const LOCAL = 'memref<8xf32, #gpu.address_space<private>>';

const program = (host) => `
  module attributes {gpu.container_module} {
    gpu.module @device {
      gpu.func @fill(%value: f32, %out: memref<?xf32>) kernel { gpu.return }
      gpu.func @helper() { gpu.return }
      func.func @lowered(%address: i64) attributes {gpu.kernel} { return }
      memref.global "private" @table : memref<4xf32>
    }
    gpu.binary @compiled [#gpu.object<#rocdl.target, "">]
    func.func @main(%n: index, %bytes: i32, %x: f32, %out: memref<?xf32>, %wide: memref<?xf64>, %c: i1) {
      ${host}
      return
    }
  }`;

describe('gpu.launch_func', () => {
  it('launches functions, lowered functions and binaries', () => {
    check(
      program(`
        %t = gpu.wait async
        %done = gpu.launch_func async [%t] @device::@fill clusters in (%n, %n, %n) ${GRID}
            dynamic_shared_memory_size %bytes args(%x : f32, %out : memref<?xf32>)
        gpu.launch_func @device::@lowered ${GRID} args(%out : memref<?xf32>)
        gpu.launch_func @compiled::@any blocks in (%bytes, %bytes, %bytes) threads in (%bytes, %bytes, %bytes) : i32`),
    );
  });

  for (const [launch, message] of [
    [`@absent::@fill ${GRID}`, "kernel container 'absent' is undefined"],
    [`@main::@fill ${GRID}`, "kernel module 'main' is undefined"],
    [`@device::@absent ${GRID}`, "kernel function '@device::@absent' is undefined"],
    [`@device::@table ${GRID}`, "referenced kernel '@device::@table' is not a function"],
    [`@device::@helper ${GRID}`, "kernel function is missing the 'gpu.kernel' attribute"],
    [`@device::@fill ${GRID} args(%x : f32)`, 'got 1 kernel operands but expected 2'],
    [`async @device::@lowered ${GRID}`, "needs to be named when marked 'async'"],
  ]) {
    it(`reports: ${message}`, () => check(program(`gpu.launch_func ${launch} // error: ${message}`)));
  }

  it('names both types of a mismatch and points at the parameter', () => {
    const text = program(`gpu.launch_func @device::@fill ${GRID} args(%x : f32, %wide : memref<?xf64>)`);
    const [{ message, hint, notes }] = diagnose(text);
    assert.equal(message, "'gpu.launch_func' op type of function argument 1 does not match");
    assert.equal(hint, "%wide has type 'memref<?xf64>', but @fill takes 'memref<?xf32>'.");
    assert.equal(notes[0].start, text.indexOf('%out'));
  });

  it('leaves the kernel of a nested launch unchecked, as MLIR does', () => {
    check(program(`scf.if %c { gpu.launch_func @device::@absent ${GRID} }`));
  });

  it('needs a container module', () => {
    check(`
      func.func @main(%n: index) {
        gpu.launch_func @device::@fill ${GRID} // error: to have the 'gpu.container_module' attribute
        return
      }
      func.func private @f() attributes {gpu.container_module} // error: to be attached to 'builtin.module'`);
  });
});

describe('gpu.launch', () => {
  it('reads every clause', () => {
    check(
      program(`
        %t = gpu.wait async
        %done = gpu.launch async [%t] clusters(%cx, %cy, %cz) in (%kx = %n, %ky = %n, %kz = %n) ${BLOCKS} ${THREADS}
            dynamic_shared_memory_size %bytes module(@outlined) function(@body)
            workgroup(%tile: ${SHARED}) private(%sum: ${LOCAL}) {
          memref.store %x, %tile[%cx] : ${SHARED}
          cf.br ^exit
        ^exit:
          gpu.terminator
        } {acme.unroll}`),
    );
  });

  it('accepts a level with an id left out, as MLIR does', () => {
    check(program(`gpu.launch ${BLOCKS.replace(', %bz', '')} ${THREADS} { gpu.terminator }`));
  });

  for (const [launch, message] of [
    [`gpu.launch ${THREADS} { gpu.terminator }`, "expected 'blocks'"],
    [`%t = gpu.launch ${BLOCKS} ${THREADS} { gpu.terminator }`, "has a result only when marked 'async'"],
    [`gpu.launch ${BLOCKS} ${THREADS} module(@a::@b) { gpu.terminator }`, 'invalid kind of attribute specified'],
    [`gpu.launch ${BLOCKS} ${THREADS} private(%m: ${SHARED}) { gpu.terminator }`, 'expected memory space private'],
    [`gpu.launch ${BLOCKS} ${THREADS} { gpu.yield }`, "expected 'gpu.terminator' or a terminator with successors"],
    [`gpu.launch ${BLOCKS} ${THREADS} { func.return }`, "expects parent op 'func.func'"],
  ]) {
    it(`reports: ${message}`, () => check(program(`${launch} // error: ${message}`)));
  }

  it('checks the region of the generic form', () => {
    const launch = (region) =>
      `"gpu.launch"(%n, %n, %n, %n, %n, %n) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ` +
      `(${region}) : (index, index, index, index, index, index) -> ()`;
    check(program(`${launch('{}')} // error: expected a non-empty body`));
    check(program(`${launch('{ gpu.terminator }')} // error: unexpected number of region arguments`));
  });
});

describe('gpu.func', () => {
  it('reads attributions with their attributes', () => {
    check(`
      gpu.module @device {
        gpu.func @sum(%x: f32 {acme.uniform}) workgroup(%tile: ${SHARED} {llvm.align = 16 : i64}, %raw: memref<8xf32, 3>)
            private(%own: ${LOCAL}) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
          gpu.return
        }
      }`);
  });

  for (const line of [
    'gpu.func @f(f32) { gpu.return } // error: gpu.func requires named arguments',
    'gpu.func @f(%x: f32) -> f32 kernel { gpu.return %x : f32 } // error: expected void return type for kernel function',
    'gpu.func @f() {} // error: expected body with at least one block',
    'gpu.func @f() workgroup(%x: f32) { gpu.return } // error: expected memref type in attribution',
    `gpu.func @f() workgroup(%x: ${LOCAL}) { gpu.return } // error: expected memory space workgroup in attribution`,
    'gpu.func @f() -> f32 { gpu.return } // error: expected 1 result operands',
    "gpu.func @f(%x: i8) -> f32 { gpu.return %x : i8 } // error: unexpected type `'i8'' for operand #0",
    'func.func private @f() attributes {gpu.known_grid_size = 4} // error: must be a dense i32 array',
    'func.func private @f() attributes {gpu.known_grid_size = array<i32: 4>} // error: must contain exactly 3 elements',
  ]) {
    it(`reports:${line.split('error:')[1]}`, () => check(`gpu.module @device {\n${line}\n}`));
  }
});

describe('gpu.module and gpu.binary', () => {
  const kernel = (name, rest = '') => `#gpu.kernel_metadata<"${name}", (f32) -> ()${rest}>`;
  const binary = (fields) => `gpu.binary @b [#gpu.object<#nvvm.target, ${fields}>]`;

  it('reads targets, handlers and objects', () => {
    check(`
      gpu.module @source [#nvvm.target<chip = "sm_90">, #rocdl.target] {}
      gpu.binary @chosen <#gpu.select_object<1>> [#gpu.object<#rocdl.target, "">, #gpu.object<#nvvm.target, bin = "">]
      ${binary(`properties = {O = 3}, kernels = <[${kernel('a')}, ${kernel('b', ', arg_attrs = [{}]')}]>, assembly = ""`)}`);
  });

  for (const [line, message] of [
    ['gpu.module @m [#nvvm.target<chip = "sm_13">] {}', 'Minimum NVVM target SM version is sm_20'],
    ['gpu.binary @b [#gpu.object<7, "">]', 'the target attribute must implement or promise'],
    ['gpu.binary @b <#gpu.select_object<-2>> [#gpu.object<#nvvm.target, "">]', 'the object index must be positive'],
    ['gpu.binary @b <#gpu.select_object<"x">> [#gpu.object<#nvvm.target, "">]', 'must be a GPU Target attribute'],
    [binary('ptx = ""'), 'expected keyword for GPU object format'],
    [binary(`kernels = <[${kernel('')}]>, ""`), "the kernel name can't be empty"],
    [binary(`kernels = <[${kernel('a', ', arg_attrs = [1]')}]>, ""`), 'must be a dictionary attribute'],
    [binary(`kernels = <[${kernel('a')}, ${kernel('b')}, ${kernel('a')}]>, ""`), 'kernels to be uniquely named'],
  ]) {
    it(`reports: ${message}`, () => check(`${line} // error: ${message}`));
  }
});
