import { check } from '../support/check';

const inFunction = (parameters, body) => `util.func @f(${parameters}) {\n${body}\nutil.return\n}`;

describe('ops of unknown dialects', () => {
  it('may name a known op in place of a body', () =>
    check(`
      func.func @f(%a: memref<4xf32>) {
        linalg.map { math.absf } ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
        linalg.map { arith.negf {fastmath = #arith.fastmath<fast>} } ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
        return
      }`));

  for (const line of [
    '%a[%a to %a] : index',
    '%a -> %a',
    '%a as %b',
    '%a = %a',
    '#my.key = [1]',
    '@x::@y',
    '[0, 1] = %a',
  ])
    it(`may list '${line}' between braces`, () =>
      check(inFunction('%a: index', `my.table {\n  ${line},\n  ${line}\n} : index`)));

  for (const rest of ['=> !my.token', '= 3'])
    it(`define their results when '${rest}' follows the name`, () =>
      check(inFunction('', `my.first\n%a = my.second ${rest}\n%b = arith.addi %a, %a : i32`)));

  it('leave the ops in their regions verified', () =>
    check(`
      func.func @sum(%n: i32, %a: !my.ref<f32>) {
        my.if %n {
          acc.loop gang control(%i : i32) = (%n : i32) to (%n : i32) step (%n : i32) { // error: cannot appear with seq
            my.assign %i to %a : i32, !my.ref<f32>
            acc.yield
          } attributes {seq = [#acc.device_type<none>]}
        }
        return
      }
      tt.func @kernel(%x: f32) {
        %id = gpu.thread_id w // error: expected
        %sum = gpu.subgroup_reduce and %x : (f32) -> f32 // error: not compatible
        tt.return
      }`));

  it('may be what known ops refer to', () =>
    check(`
      module attributes {gpu.container_module} {
        my.func @callee()
        my.global @table : i32
        gpu.module @kernels [#my.target<"a">] { my.func @kernel() { my.return } }
        acc.routine @routine func(@callee) seq
        func.func @main(%n: index) {
          call @callee() : () -> ()
          %table = memref.get_global @table : memref<4xi32>
          gpu.launch_func @kernels::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n)
          my.return
        }
      }`));
});

describe('types and attributes of unknown dialects', () => {
  it('serve as memory spaces, element types, layouts and mappings', () =>
    check(`
      !buffer = memref<4x!my.number, #my.shared>
      gpu.module @kernels {
        gpu.func @k(%i: index, %v: vector<4x!my.number>, %l: memref<4xf32, #my.layout<2>, #my.shared>)
            workgroup(%w: !buffer) private(%p: memref<1xf32, #my.registers>) kernel {
          %x = memref.load %w[%i] : !buffer
          %y = memref.load %l[%i] : memref<4xf32, #my.layout<2>, #my.shared>
          %s = memref.alloc() : !buffer
          scf.forall (%j) in (4) {} {mapping = [#my.lane<0>]}
          gpu.return
        }
      }
      gpu.binary @binary <#my.handler> [#gpu.object<#my.target, "">]`));

  it('may have several spellings', () =>
    check(`
      func.func @f(%a: tensor<?xf32, #my.bounds<4>>, %b: !my.pointer<f32>) {
        "my.use"(%a, %b) : (tensor<?xf32, #my.extension<bounds = [4]>>, !my.pointer<f32, 1>) -> ()
        return
      }`));
});

describe("flang's output", () => {
  it('has clauses with device types and no values', () =>
    check(`
      acc.routine @routine func(@_QPf) gang([#acc.device_type<nvidia>])
      func.func @_QPf() {
        acc.serial async([#acc.device_type<host>]) wait([#acc.device_type<nvidia>]) {
          acc.yield
        }
        return
      }`));
});
