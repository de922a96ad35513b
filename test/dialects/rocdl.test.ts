import { checkBody } from '../support/body';
import { check } from '../support/check';

describe('rocdl', () => {
  it('implies the address types of raw buffer accesses', () => {
    checkBody(
      '%buffer: vector<4xi32>, %i: i32, %x: f32',
      `
      %loaded = rocdl.raw.buffer.load %buffer, %i, %i, %i : f32
      rocdl.raw.buffer.store %loaded, %buffer, %i, %i, %i : f32
      rocdl.raw.buffer.atomic.smax %i, %buffer, %i, %i, %i : i32
      rocdl.raw.buffer.load %buffer, %i, %i : f32 // error: expected 4 operands
      rocdl.raw.buffer.atomic.fadd %x, %buffer, %x, %i, %i : f32 // error: expects different type than prior uses`,
    );
  });

  it('marks only an llvm.func as a kernel', () => {
    check(`
      llvm.func @lowered() attributes {rocdl.kernel}
      func.func private @early() attributes {rocdl.kernel} // error: attribute attached to unexpected op`);
  });

  it('accepts any values in a target, as mlir-opt does', () => {
    check('gpu.module @device [#rocdl.target<O = 4, chip = "", abi = "300", link = [1]>] {}');
  });
});
