import { check } from '../support/check';

const inFunction = (parameters: string, body: string) =>
  check(`spirv.func @f(${parameters}) "None" {\n${body}\nspirv.Return\n}`, 22);

describe('spirv dialect', () => {
  it('accepts a compute shader', () => {
    check(
      `
      !buffer = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
      spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
        spirv.GlobalVariable @data bind(0, 1) : !buffer
        spirv.func @twice(%i: i32, %go: i1) "None" {
          %zero = spirv.Constant 0 : i32
          %base = spirv.mlir.addressof @data : !buffer
          %p = spirv.AccessChain %base[%zero, %i] : !buffer, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
          spirv.mlir.selection {
            spirv.BranchConditional %go [3, 1], ^then, ^done
          ^then:
            %x = spirv.Load "StorageBuffer" %p ["Aligned", 4] : f32
            %y = spirv.FAdd %x, %x : f32
            spirv.Store "StorageBuffer" %p, %y : f32
            spirv.Branch ^done
          ^done:
            spirv.mlir.merge
          }
          spirv.Return
        }
        spirv.EntryPoint "GLCompute" @twice, @data
        spirv.ExecutionMode @twice "LocalSize", 64, 1, 1
      }`,
      22,
    );
  });

  it("accepts a vendor's own capabilities and limits", () => {
    check(
      `gpu.module @m attributes {
        a.triple = #spirv.vce<v1.4, [AcmeTiles], [SPV_ACME_tiles]>,
        spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [], []>, #spirv.resource_limits<tiles = 2>>
      } {}`,
      22,
    );
  });

  it('accepts a struct that points to itself, and a constant cooperative matrix', () => {
    inFunction(
      '%list: !spirv.struct<node, (i32, !spirv.ptr<!spirv.struct<node>, Workgroup>)>',
      `%head = spirv.CompositeExtract %list[0 : i32] : !spirv.struct<node, (i32, !spirv.ptr<!spirv.struct<node>, Workgroup>)>
       %zero = spirv.Constant dense<0.0> : !spirv.coopmatrix<8x8xf16, Subgroup, MatrixAcc>`,
    );
  });

  it("checks the triple in a target's environment", () => {
    check('#env = #spirv.target_env<#spirv.vce<v1.0, [Shader]>, #spirv.resource_limits<>> // error: expected', 22);
  });

  it("accepts LLVM 19's variable that another one initializes", () => {
    check(
      `spirv.GlobalVariable @seed : !spirv.ptr<i32, Private>
       spirv.GlobalVariable @state initializer(@seed) : !spirv.ptr<i32, Private>`,
      22,
    );
  });

  it('checks types', () => {
    check('!t = !spirv.ptr<f32, Worgroup> // error: unknown storage class: Worgroup', 22);
    check('!t = !spirv.array<2 x index> // error: to compose SPIR-V types', 22);
    check('!t = !spirv.struct<(i8 [0], i8)> // error: offset specification must be given for all members', 22);
  });

  it('checks what pointers point to', () => {
    inFunction('%p: !spirv.ptr<f16, Private>', '%x = spirv.Load "Private" %p : f32 // error: expects different type');
    inFunction(
      '%p: !spirv.ptr<!spirv.array<9 x i8>, Private>, %i: i32',
      '%q = spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.array<9 x i8>, Private>, i32 -> !spirv.ptr<i8, Input> // error: invalid result type',
    );
  });

  it('checks composites, matrices and groups', () => {
    inFunction(
      '%v: vector<2xi8>',
      '%x = spirv.CompositeExtract %v[2 : i32] : vector<2xi8> // error: index 2 out of bounds',
    );
    inFunction(
      '%m: !spirv.matrix<2 x vector<4xf16>>, %v: vector<4xf16>',
      '%x = spirv.MatrixTimesVector %m, %v : !spirv.matrix<2 x vector<4xf16>>, vector<4xf16> -> vector<4xf16> // error: matrix columns (2)',
    );
    inFunction('', '%x = spirv.GroupNonUniformElect <Invocation> : i1 // error: execution scope must be');
  });

  it('checks calls and returns', () => {
    inFunction('%x: i8', 'spirv.FunctionCall @f() : () -> () // error: incorrect number of operands for callee');
    check('spirv.func @f() -> i8 "Pure" {\nspirv.Return // error: cannot be used in functions returning value\n}', 22);
  });
});
