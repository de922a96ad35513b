import { leaves, migrates } from '../support/migrate';

const inFunction = (parameters, body) => `llvm.func @f(${parameters}) {\n  ${body}\n  llvm.return\n}\n`;

describe('migrating what describes or targets one chip', () => {
  it('writes the selector of a conversion as an attribute', () => {
    const body = `%two = llvm.mlir.constant(2 : i32) : i32
  %high = llvm.mlir.constant(true) : i1
  %a = rocdl.cvt.f32.fp8 %w[%two] : f32
  %b = rocdl.cvt.pk.bf8.f32 %a, %a -> %w[%high] : i32
  %c = "rocdl.cvt.f32.bf8"(%b, %two) : (i32, i32) -> f32
  rocdl.waitcnt 7`;
    migrates(20, inFunction('%w: i32', body), ['%w[2]', '%w[true]', '(%b) {byteSel = 2 : i32} : (i32)', 's.waitcnt 7']);
  });

  it('leaves a selector that is not constant', () =>
    leaves(20, inFunction('%w: i32', '%a = rocdl.cvt.f32.fp8 %w[%w] : f32'), /must now be a constant/));

  it('leaves an address in the shared memory of another block', () =>
    leaves(
      21,
      inFunction('%p: !llvm.ptr<3>, %b: i32', '%q = nvvm.mapa %p, %b : !llvm.ptr<3> -> !llvm.ptr<3>'),
      /cast/,
    ));

  it('keeps the barrier and the coordinates of a tensor copy apart', () => {
    const copy = `nvvm.cp.async.bulk.tensor.shared.cluster.global %to, %map, %bar, box[%x, %x]
    : !llvm.ptr<3>, !llvm.ptr, !llvm.ptr<3>, i32, i32`;
    const text = inFunction('%to: !llvm.ptr<3>, %map: !llvm.ptr, %bar: !llvm.ptr<3>, %x: i32', copy);
    migrates(17, text, '%map, %bar, box[%x, %x]');
  });

  it('writes the devices of a system with an equals sign', () => {
    const system = '#dlti.target_system_spec<"npu" : #dlti.target_device_spec<#dlti.dl_entry<"lanes", 8 : i32>>>';
    migrates(19, `module attributes {dlti.target_system_spec = ${system}} {}\n`, '<"npu" = #dlti');
  });
});
