import assert from 'node:assert/strict';
import { check, diagnose } from '../support/check';

const RELEASES = [13, 14, 15, 16, 17, 19, 20, 21, 22];
const GRID = 'blocks(%x, %y, %z) in (%a = %n, %b = %n, %c = %n) threads(%i, %j, %k) in (%d = %n, %e = %n, %f = %n)';
const SIZES = 'blocks in (%n, %n, %n) threads in (%n, %n, %n)';

const device = (parameters, body) => `gpu.module @device {
  gpu.func @work(${parameters}) {
    ${body}
    gpu.return
  }
}`;

/** The releases under which a snippet draws no error. */
const accepting = (text) =>
  RELEASES.filter((release) => diagnose(text, release).every(({ severity }) => severity !== 'error'));

const from = (first, last = 22) => RELEASES.filter((release) => first <= release && release <= last);

describe('the gpu dialect across releases', () => {
  const launch = (head, tail) => device('%n: index, %bytes: i32', `${head} ${GRID} ${tail} { gpu.terminator }`);
  const clusters = 'clusters(%p, %q, %r) in (%s = %n, %t = %n, %u = %n)';
  const matrix = (element) => device(`%m: !gpu.mma_matrix<16x16x${element}, "COp">`, '');

  for (const [what, text, releases] of [
    ['a plain launch', launch('gpu.launch', ''), from(13)],
    ['dynamic shared memory', launch('gpu.launch', 'dynamic_shared_memory_size %bytes'), from(14)],
    ['an async launch', launch('%token = gpu.launch async', ''), from(15)],
    ['attributions on a launch', launch('gpu.launch', 'workgroup(%w: memref<8xf32, 3>)'), from(17)],
    ['clusters', launch(`gpu.launch ${clusters}`, ''), from(19)],
    ['outlined names', launch('gpu.launch', 'module(@m) function(@k)'), from(22)],
    ['gpu.module_end', 'gpu.module @m { gpu.module_end }', from(13, 19)],
    ['targets', 'gpu.module @m [#nvvm.target] {}', from(19)],
    ['a trailing shuffle mode', device('%v: i32', '%s, %ok = gpu.shuffle %v, %v, %v xor : i32'), [13]],
    ['a string dimension', device('', '%t = "gpu.thread_id"() {dimension = "y"} : () -> index'), [13]],
    ['integer matrices', matrix('i32'), from(17)],
    ['double matrices', matrix('f64'), from(22)],
    ['an alloc with a size missing', device('', '%m = gpu.alloc () : memref<?xf32>'), from(13, 14)],
    ['any numbered space', 'gpu.module @m { gpu.func @f() workgroup(%w: memref<f32, 1>) { gpu.return } }', from(16)],
  ]) {
    it(`accepts ${what} in just the releases that do`, () => assert.deepEqual(accepting(text), releases));
  }

  it('checks string attributes and shuffled types', () => {
    const body = `%t = "gpu.block_id"() {dimension = "w"} : () -> index // error: dimension "w" is invalid
      %s, %ok = gpu.shuffle %h, %i, %i xor : f16 // error: requires value operand type to be f32 or i32
      %r = "gpu.all_reduce"(%h) ({}) {op = "or"} : (f16) -> f16 // error: \`or\` accumulator is only compatible`;
    check(device('%h: f16, %i: i32', body), 13);
  });

  it('demands address spaces 3 and 5 of attributions', () => {
    check(
      `gpu.module @m {
        gpu.func @good() workgroup(%w: memref<4xf32, 3>) private(%p: memref<4xf32, 5>) { gpu.return }
        gpu.func @shared() workgroup(%w: memref<4xf32>) { gpu.return } // error: expected memory space 3
        gpu.func @own() private(%p: memref<4xf32, 3>) { gpu.return } // error: expected memory space 5
      }`,
      15,
    );
  });

  it('limits the memrefs that a matrix is loaded from', () => {
    const load = (type, mark) =>
      device(
        `%m: ${type}, %i: index`,
        `%a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 64 : index} : ${type} -> !gpu.mma_matrix<16x16xf16, "AOp"> ${mark}`,
      );
    const padded = 'memref<16x16xf16, affine_map<(i, j) -> (i * 64 + j)>>';
    check(load(padded, '// error: expected identity layout map for source memref'), 14);
    check(load(padded, ''), 15);
    check(load('memref<16x16xf16, 5>', '// error: source memorySpace'), 15);
    check(load('memref<16x16xf16, 5>', ''), 16);
  });

  for (const release of RELEASES) {
    it(`matches a launch with its kernel in LLVM ${release}`, () => {
      check(
        `module attributes {gpu.container_module} {
          gpu.module @m { gpu.func @k(%v: index) kernel { gpu.return } }
          ${release < 15 ? 'func' : 'func.func'} @host(%n: index) {
            gpu.launch_func @m::@k ${SIZES} args(%n : index)
            gpu.launch_func @m::@k ${SIZES} // error: got 0 kernel operands but expected 1
            gpu.launch_func @gone::@k ${SIZES} // error: kernel ${release < 19 ? 'module' : 'container'} 'gone' is undefined
            return
          }
        }`,
        release,
      );
    });
  }

  it('takes the offset and width of a rotation from constants', () => {
    const body = `%c8 = arith.constant 8 : i32
      %c12 = arith.constant 12 : i32
      %c16 = arith.constant 16 : i32
      %a:2 = gpu.rotate %v, %c8, %c16 : i32
      %b:2 = gpu.rotate %v, %v, %c16 : i32 // error: offset is not a constant value
      %c:2 = gpu.rotate %v, %c8, %c12 : i32 // error: width must be a power of two
      %d:2 = gpu.rotate %v, %c12, %c8 : i32 // error: offset must be in the range [0, 8)`;
    check(device('%v: i32', body), 21);
  });

  it('answers where the compiler crashes', () => {
    const indices = 'index, index, index, index, index, index';
    const empty = `"gpu.launch"(%n, %n, %n, %n, %n, %n) ({}) : (${indices}) -> () // error: expected a non-empty body`;
    check(device('%n: index', empty), 13);
    check(
      `gpu.module @m {
        "gpu.func"() ({ gpu.return }) {sym_name = "f", type = () -> ()} : () -> () // error: requires attribute 'workgroup_attributions'
      }`,
      14,
    );
  });

  it('hints that gpu.module replaced gpu.kernel_module', () => {
    const [only, ...others] = diagnose('module @kernels attributes {gpu.kernel_module} {}');
    assert.deepEqual([only.severity, only.code, others], ['hint', 'retired-attribute', []]);
    assert.match(only.text, /'gpu.module' replaced/);
  });
});
