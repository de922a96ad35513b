import { checkBody } from '../support/body';
import { check } from '../support/check';

const VALUES =
  '%b: i1, %i: i32, %s: i16, %l: i64, %f: f32, %any: !llvm.ptr, %global: !llvm.ptr<1>, %shared: !llvm.ptr<3>, ' +
  '%tensor: !llvm.ptr<6>, %cluster: !llvm.ptr<7>';
const checkOps = (body) => checkBody(VALUES, body);

describe('nvvm', () => {
  it('checks the sizes, coordinates and modes of copies', () => {
    const load = 'nvvm.cp.async.bulk.tensor.shared.cluster.global';
    const prefetch = 'nvvm.cp.async.bulk.tensor.prefetch %any,';
    const im2col = '{mode = #nvvm.tma_load_mode<im2col>} : !llvm.ptr';
    checkOps(`
      nvvm.cp.async.shared.global %shared, %global, 4, cache = ca : !llvm.ptr<3>, !llvm.ptr<1>
      nvvm.cp.async.shared.global %shared, %global, 4, cache = cg : !llvm.ptr<3>, !llvm.ptr<1> // error: 16 bytes
      ${load} %cluster, %any, %shared, box[%i] : !llvm.ptr<7>, !llvm.ptr
      ${load} %shared, %any, %shared, box[%i] : !llvm.ptr<3>, !llvm.ptr // error: requires address-space 7
      ${prefetch} box[%i, %i, %i] im2col[%s] ${im2col}
      ${prefetch} box[%i, %i, %i, %i] im2col[%s] ${im2col} // error: offsets expected 2 (provided 1)
      ${prefetch} box[%i, %i] ${im2col} // error: at least 3-dimensional
      ${prefetch} box[] : !llvm.ptr // error: between 1 to 5`);
  });

  it('checks barriers and fences', () => {
    checkOps(`
      nvvm.barrier id = %i number_of_threads = %i
      nvvm.barrier number_of_threads = %i // error: barrier id is missing
      nvvm.mbarrier.arrive %cluster : !llvm.ptr<7>
      nvvm.mbarrier.arrive %cluster : !llvm.ptr<7> -> i64 // error: cannot return any value
      nvvm.mbarrier.arrive %shared {scope = #nvvm.mem_scope<sys>} : !llvm.ptr<3> // error: either CTA or Cluster
      nvvm.fence.proxy {kind = #nvvm.proxy_kind<alias>}
      nvvm.fence.proxy {kind = #nvvm.proxy_kind<generic>} // error: not a supported proxy kind
      nvvm.fence.proxy.sync_restrict {order = #nvvm.mem_order<release>}
      nvvm.fence.proxy.sync_restrict {order = #nvvm.mem_order<sc>} // error: only acquire and release`);
  });

  it('checks the types and rounding of conversions', () => {
    const round = (mode) => `{rnd = #nvvm.fp_rnd_mode<${mode}>}`;
    checkOps(`
      nvvm.convert.f32x2.to.f6x2 %f, %f : i16 (f6E3M2FN)
      nvvm.convert.f32x2.to.f6x2 %f, %f : i16 (f16) // error: Only 'f6E2M3FN' and 'f6E3M2FN' types are
      nvvm.convert.f32x2.to.f8x2 %f, %f ${round('rp')} : i16 (f8E8M0FNU)
      nvvm.convert.f32x2.to.f8x2 %f, %f ${round('rn')} : i16 (f8E5M2) // error: Only SATFINITE
      nvvm.convert.f32x2.to.f16x2 %f, %f ${round('rs')} : vector<2xf16> // error: random_bits is required
      nvvm.convert.float.to.tf32 %f ${round('rna')}
      nvvm.convert.float.to.tf32 %f // error: Only {rn,rz,rna}`);
  });

  it('checks transfers of tensor memory', () => {
    const shape = (name) => `{shape = #nvvm.tcgen05_ldst_shape<shape_${name}>}`;
    checkOps(`
      nvvm.tcgen05.ld %tensor ${shape('16x256b')} : vector<4xi32>
      nvvm.tcgen05.ld %tensor ${shape('16x256b')} : vector<2xi32> // error: invalid result type length 2
      nvvm.tcgen05.st %tensor, %i ${shape('16x32bx2')} : i32 // error: requires offset argument
      nvvm.tcgen05.cp %tensor, %l {shape = #nvvm.tcgen05_cp_shape<shape_32x128b>} // error: requires multicast warpx4`);
  });

  it('matches the result of a warp op to its kind', () => {
    checkOps(`
      nvvm.shfl.sync up %i, %f, %i, %i {return_value_and_is_valid} : f32 -> !llvm.struct<(f32, i1)>
      nvvm.shfl.sync up %i, %f, %i, %i : f32 -> i32 // error: to be of type 'f32' but got 'i32'
      nvvm.vote.sync ballot %i, %b -> i32
      nvvm.vote.sync uni %i, %b -> i32 // error: returns an i1
      nvvm.match.sync all %i, %i : i32 -> i32 // error: two element struct
      nvvm.redux.sync fmax %f, %i {abs = true} : f32 -> f32
      nvvm.redux.sync add %f, %i : f32 -> f32 // error: Only supported type is 'i32'`);
  });

  it('checks what each prefetch may point to', () => {
    checkOps(`
      nvvm.prefetch level = L2, evict_priority = evict_last, %global : !llvm.ptr<1>
      nvvm.prefetch level = L2, evict_priority = evict_last, %any : !llvm.ptr // error: requires a global pointer
      nvvm.prefetch tensormap, %global : !llvm.ptr<1> // error: generic or constant pointer`);
  });

  it('checks registers and counters', () => {
    checkOps(`
      nvvm.setmaxregister increase 256
      nvvm.setmaxregister increase 264 // error: between 24 to 256
      nvvm.pmevent id = 15
      nvvm.pmevent id = 16 // error: between 0 and 15
      nvvm.read.ptx.sreg.tid.y {range = #llvm.constant_range<i32, -1, -1>} : i32
      nvvm.read.ptx.sreg.tid.y {range = #llvm.constant_range<i32, 8, 8>} : i32 // error: Lower == Upper`);
  });

  it("holds each op to its module's chips", () => {
    const on = (target, op) => `gpu.module @m [#nvvm.target${target}] {\n func.func @f() {\n ${op}\n return } }`;
    check(on('<chip = "sm_90a">', 'nvvm.wgmma.fence.aligned'));
    check(on('<chip = "sm_90">', 'nvvm.wgmma.fence.aligned // error: not supported on sm_90'));
    check(on('<chip = "sm_100a">', 'nvvm.wgmma.fence.aligned // error: It needs sm_90a.'));
    check(on('<chip = "sm_120">', 'nvvm.cluster.wait'));
    check(on('', 'nvvm.cluster.wait // error: not supported on sm_50'));
    check(on('<verifyTarget = false>', 'nvvm.cluster.wait'));
    check('gpu.module @m [#nvvm.target<O = 7>] {} // error: between 0 and 3');
  });

  it('checks the attributes of kernels', () => {
    check(`
      llvm.func @a() attributes {nvvm.kernel, nvvm.maxntid = array<i32: 128, 2>, nvvm.maxnreg = 64}
      func.func private @b() attributes {nvvm.kernel} // error: attached to unexpected op
      llvm.func @c() attributes {nvvm.reqntid = array<i64: 128>} // error: must be integer array
      llvm.func @d() attributes {nvvm.minctasm = "2"} // error: must be integer constant
      llvm.func @e() attributes {nvvm.blocksareclusters} // error: must be used along with
      llvm.func @f(!llvm.ptr {llvm.byval = i32, nvvm.grid_constant}) attributes {nvvm.kernel}
      llvm.func @g(!llvm.ptr {nvvm.grid_constant}) attributes {nvvm.kernel} // error: also have attribute 'llvm.byval'
      func.func private @h(!llvm.ptr {nvvm.grid_constant}) // error: only on kernel arguments`);
  });
});
