import { check } from '../support/check';

const DECLARATIONS = `
llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<64 x f32>
llvm.func @sqrtf(f32) -> f32
llvm.func @trap()
llvm.func @printf(!llvm.ptr, ...) -> i32`;
const ARGUMENTS = '%p: !llvm.ptr, %i: i32, %x: f32, %c: i1, %v: vector<4xf32>, %s: !llvm.struct<(i32, array<2 x f32>)>';

const kernel = (body) => `${DECLARATIONS}\nllvm.func @kernel(${ARGUMENTS}) {\n${body}\nllvm.return\n}`;
const lines = (text) => text.trim().split('\n');
/** Each line is a case of its own. */
const eachInKernel = (text) => lines(text).map((line) => check(kernel(line)));
const eachAtTop = (text) => lines(text).map((line) => check(line));

it('a lowered kernel is clean, and its results have the types that LLVM gives them', () => {
  check(
    kernel(`
    %tile = llvm.mlir.addressof @tile : !llvm.ptr<3>
    %slot = llvm.getelementptr inbounds|nuw %tile[0, %i] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, !llvm.array<64 x f32>
    %old = llvm.load %slot atomic syncscope("workgroup") acquire {alignment = 4 : i64} : !llvm.ptr<3> -> f32
    %root = llvm.call tail @sqrtf(%old) {fastmathFlags = #llvm.fastmath<fast>} : (f32 {llvm.noundef}) -> f32
    %stack = llvm.alloca %i x f32 {alignment = 0 : i32} : (i32) -> !llvm.ptr<0>
    llvm.store %root, %stack : f32, !llvm.ptr
    %member = llvm.extractvalue %s[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
    %t = llvm.insertvalue %member, %s[1, 1] : !llvm.struct<(i32, array<2 x f32>)>
    %pair = llvm.shufflevector %v, %v [0, -1] : vector<4xf32>
    %mask = llvm.fcmp "olt" %pair, %pair : vector<2xf32>
    %bit = llvm.extractelement %mask[%i : i32] : vector<2xi1>
    %swap = llvm.cmpxchg %p, %i, %i acq_rel monotonic : !llvm.ptr, i32
    %done = llvm.extractvalue %swap[1] : !llvm.struct<(i32, i1)>
    %n = llvm.call @printf(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
    llvm.call %p(%i) ["tag"(%x : f32), "empty"()] : !llvm.ptr, (i32) -> ()
    llvm.intr.assume %c ["align"(%p, %i : !llvm.ptr, i32)] : i1
    %id = llvm.call_intrinsic "llvm.amdgcn.workitem.id.x"() : () -> i32
    llvm.cond_br %done weights([1, 9]), ^choose, ^exit(%n : i32)
  ^choose:
    llvm.switch %id : i32, ^exit(%i : i32) [-1: ^exit(%n : i32), 2: ^choose]
  ^exit(%code: i32):`),
  );
});

it('llvm.func takes all of its prefixes and clauses', () => {
  eachAtTop(`
    llvm.func weak hidden local_unnamed_addr amdgpu_kernelcc @f(%a: !llvm.ptr<1> {llvm.noalias}) vscale_range(1, 2) { llvm.return }
    llvm.func extern_weak @f(i32 {llvm.signext}, ...) -> (!llvm.ptr {llvm.align = 8 : i64}) attributes {nvvm.kernel}
    llvm.func @f() {}
    func.func private @f(memref<4xf32> {llvm.noalias})
    llvm.func @f(index) // error: expected LLVM type for function arguments
    llvm.func @f() -> (i32, i32) // error: expected zero or one function result
    llvm.func internal @f() // error: external functions must have 'external' or 'extern_weak' linkage
    llvm.func @f() attributes {optimize_none} { llvm.return } // error: must also be no_inline
    llvm.func @f(i32) { llvm.return } // error: entry block must have 1 arguments
    llvm.func @f() comdat(@none::@any) // error: expected comdat symbol
    llvm.func @f() -> i32 { llvm.return } // error: expected 1 operand
    llvm.func @f(%a: i8) { llvm.return %a : i8 } // error: expected no operands
    llvm.func @f(%a: i8) -> i32 { llvm.return %a : i8 } // error: mismatching result types
    llvm.func @f(f32 {llvm.noalias}) // error: "llvm.noalias" attribute attached to non-pointer LLVM type
    func.func private @f(f32 {llvm.zeroext}) // error: attached to non-integer LLVM type
    llvm.func @f(!llvm.ptr {llvm.byval}) // error: "llvm.byval" should be a type attribute
    llvm.func @f() -> (!llvm.ptr {llvm.readonly}) // error: is not a valid result attribute`);
});

it('a call matches its callee', () => {
  eachInKernel(`
    llvm.call @missing() : () -> () // error: 'missing' does not reference a symbol in the current scope
    llvm.call @tile() : () -> () // error: does not reference a valid LLVM function
    %r = llvm.call @sqrtf() : () -> f32 // error: incorrect number of operands (0) for callee (expecting: 1)
    %r = llvm.call @sqrtf(%i) : (i32) -> f32 // error: operand type mismatch for operand 0: 'i32' != 'f32'
    %r = llvm.call @sqrtf(%x) : (f32) -> f64 // error: result type mismatch: 'f64' != 'f32'
    llvm.call @sqrtf(%x) : (f32) -> () // error: expected function call to produce a value
    %r = llvm.call @trap() : () -> i32 // error: void result must not produce values
    %r = llvm.call @printf(%p) : (!llvm.ptr) -> i32 // error: missing var_callee_type
    %r = llvm.call @printf(%p) vararg(!llvm.func<i8 (ptr, ...)>) : (!llvm.ptr) -> i32 // error: return type mismatch
    llvm.call %i() : i32, () -> () // error: indirect call expects a pointer
    llvm.call @trap() : () // error: expected direct call to have 1 trailing types
    llvm.call_intrinsic "trap"() : () -> () // error: must start with 'llvm.'`);
});

it('a global fits its value', () => {
  eachAtTop(`
    llvm.mlir.global private unnamed_addr constant @text("né\\0A\\00") : !llvm.array<5 x i8>
    llvm.mlir.global constant @bytes("\\E9\\FF") : !llvm.array<2 x i8>
    llvm.mlir.global constant @bytes("\\E9\\FF")
    llvm.mlir.global constant @text("核") : !llvm.array<3 x i8>
    llvm.mlir.global @g() : i8 { %0 = llvm.mlir.zero : i8 llvm.return %0 : i8 }
    llvm.mlir.global @text("核") : !llvm.array<1 x i8> // error: requires an i8 array type
    llvm.mlir.global @g(1 : i32) // error: type can only be omitted for string globals
    llvm.mlir.global @g() : index // error: valid element type for an LLVM global
    llvm.mlir.global @g() {alignment = 12 : i64} : i32 // error: not a power of 2
    llvm.mlir.global common @g(1 : i32) : i32 // error: expected zero value for 'common' linkage
    llvm.mlir.global @g() : i32 { %0 = llvm.mlir.zero : i8 llvm.return %0 : i8 } // error: does not match global type
    llvm.mlir.global @g() : i8 { llvm.fence acquire %0 = llvm.mlir.zero : i8 llvm.return %0 : i8 } // error: side effects
    llvm.mlir.alias @a : i8 { %0 = llvm.mlir.zero : i8 llvm.return %0 : i8 } // error: must always return a pointer
    llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero] // error: valid LLVM function`);
  eachInKernel(`
    %a = llvm.mlir.addressof @trap : !llvm.ptr
    %a = llvm.mlir.addressof @tile : !llvm.ptr // error: pointer address space must match
    %a = llvm.mlir.addressof @missing : !llvm.ptr // error: must reference a global`);
});

it('a constant fits its type', () => {
  eachInKernel(`
    %k = llvm.mlir.constant(1 : index) : i64
    %k = llvm.mlir.constant(1.0 : f8E4M3FN) : i8
    %k = llvm.mlir.constant(dense<1.0> : vector<2x4xf32>) : !llvm.array<2 x vector<4xf32>>
    %k = llvm.mlir.constant(dense<[1, 1]> : vector<2xi32>) : vector<[2]xi32>
    %k = llvm.mlir.constant([[1 : i32], #llvm.zero]) : !llvm.array<2 x struct<(i32)>>
    %k = llvm.mlir.constant(1) : f32 // error: expected integer type
    %k = llvm.mlir.constant(1.0) : f32 // error: different float semantics
    %k = llvm.mlir.constant(dense<0> : vector<2xi32>) : vector<4xi32> // error: different number of elements: 4 vs. 2
    %k = llvm.mlir.constant(dense<0> : vector<1xi32>) : i32 // error: expected vector or array type
    %k = llvm.mlir.constant([1 : i8]) : !llvm.struct<(i32)> // error: at index 0 is of wrong type
    %k = llvm.mlir.constant([1 : i8]) : !llvm.array<1 x i8> // error: must have a struct element type`);
});

it('addresses and atomic accesses', () => {
  eachInKernel(`
    %a = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)> // error: to be constant
    %a = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8)> // error: out of bounds
    %a = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, f32 // error: 'f32' cannot be indexed (index #1)
    %a = llvm.alloca %i x f32 : !llvm.ptr // error: expected trailing function type
    %a = llvm.load %p atomic acquire : !llvm.ptr -> f32 // error: expected alignment
    %a = llvm.load %p : !llvm.ptr -> !llvm.target<"other"> // error: LLVM type with size
    llvm.store %x, %p atomic acquire {alignment = 4} : f32, !llvm.ptr // error: unsupported ordering 'acquire'
    llvm.store %c, %p atomic release {alignment = 1} : i1, !llvm.ptr // error: unsupported type 'i1'
    %a = llvm.atomicrmw fadd %p, %v monotonic : !llvm.ptr, vector<4xf32>
    %a = llvm.atomicrmw add %p, %x monotonic : !llvm.ptr, f32 // error: expected LLVM IR integer type
    %a = llvm.atomicrmw add %p, %i unordered : !llvm.ptr, i32 // error: at least 'monotonic'
    %a = llvm.cmpxchg %p, %i, %i seq_cst release : !llvm.ptr, i32 // error: failure ordering cannot be
    llvm.fence monotonic // error: can be given only acquire`);
});

it('comparisons, casts and aggregates', () => {
  eachInKernel(`
    %r = llvm.icmp "lt" %i, %i : i32 // error: 'lt' is an incorrect value
    %r = llvm.zext %i : i32 to i16 // error: smaller or equal
    %r = llvm.sext %i : i32 to vector<2xi64> // error: output type is a vector
    %r = llvm.bitcast %p : !llvm.ptr to i64 // error: can only cast pointers from and to pointers
    %r = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<3> // error: use 'llvm.addrspacecast' instead
    %r = llvm.intr.sincos(%x) : (f32) -> f32 // error: homogeneous struct
    %r = "llvm.extractvalue"(%s) <{position = array<i64: 0>}> : (!llvm.struct<(i32, array<2 x f32>)>) -> f32 // error: should produce 'i32'
    %r = llvm.extractvalue %s[1, 2] : !llvm.struct<(i32, array<2 x f32>)> loc(unknown) // error: out of bounds: 2`);
});

it('a branch passes what its targets take', () => {
  const target = '\n^next(%a: i32):';
  check(kernel(`llvm.br ^next // error: branch has 0 operands${target}`));
  check(kernel(`llvm.cond_br %c, ^next(%i : i32), ^next(%x : f32) // error: of successor #1${target}`));
  check(kernel(`llvm.switch %i : i32, ^next(%i : i32) [0: ^next] // error: for successor #1${target}`));
  check(kernel(`llvm.indirectbr %p : !llvm.ptr, [^next(%x : f32)] // error: of successor #0${target}`));
});

it("the dialect's types nest without their prefix", () => {
  eachAtTop(`
    func.func private @f(!llvm.struct<"node", packed (ptr<1>, array<4 x struct<()>>)>, !llvm.struct<"hidden", opaque>)
    func.func private @f(!llvm.func<void (i32, ...)>, !llvm.target<"spirv.Image", f32, 1, 0>)
    func.func private @f(!llvm.array<2 x void>) // error: invalid array element type
    func.func private @f(!llvm.func<void (void)>) // error: invalid function argument type
    func.func private @f(!llvm.struct<opaque>) // error: only identified structs can be opaque
    func.func private @f(!llvm.struct<"alone">) // error: only allowed in a recursive struct
    func.func private @f(!llvm.pointer) // error: unknown LLVM type: pointer`);
});

it('types that we cannot see into draw no error', () => {
  check(`
    llvm.func @f(%a: !other.type {llvm.noalias}, %s: !llvm.struct<(!other.type)>) -> !other.type {
      %r = llvm.extractvalue %s[0, 3] : !llvm.struct<(!other.type)>
      %k = llvm.mlir.constant(1 : i32) : !other.type
      llvm.return %a : !other.type
    }`);
});

it('typed pointers of older releases are left alone', () => {
  check('llvm.func @f(%p: !llvm.ptr<f32>) {\n%0 = llvm.load %p : !llvm.ptr<f32>\nllvm.return\n}', 15);
});

it('an llvm.func kernel and a gpu.binary can be launched', () => {
  const launch = (target) => `
    module attributes {gpu.container_module} {
      gpu.module @lowered {
        llvm.func @kernel(%p: !llvm.ptr) attributes {gpu.kernel, nvvm.kernel} { llvm.return }
        llvm.func @helper() { llvm.return }
      }
      gpu.binary @compiled [#gpu.object<#nvvm.target, "code">]
      llvm.func @host(%n: i64, %p: !llvm.ptr) {
        gpu.launch_func ${target.replace(/( \/\/.*)?$/, ' blocks in (%n, %n, %n) threads in (%n, %n, %n) : i64 args(%p : !llvm.ptr)$1')}
        llvm.return
      }
    }`;
  check(launch('@lowered::@kernel'));
  check(launch('@compiled::@anything'));
  check(launch("@lowered::@helper // error: missing the 'gpu.kernel' attribute"));
  check(launch('@lowered::@missing // error: is undefined'));
});
