import { checkBody } from '../support/body';
import { check } from '../support/check';

const holding = (attribute) => `"test.op"() {held = ${attribute}} : () -> ()`;

describe('llvm attributes and vector sizes', () => {
  it('checks attributes', () => {
    check(`
      ${holding('#llvm.target_features<["+ptx80", "-xnack"]>')}
      ${holding('#llvm.target_features<["ptx80"]>')} // error: must start with '+' or '-'
      ${holding('#llvm.target_features<[""]>')} // error: can not be null or empty
      ${holding('#llvm.target_features<["+a,+b"]>')} // error: can not contain ','
      ${holding('#llvm.alias_scope<id = "s", domain = <id = "d">>')}
      ${holding('#llvm.alias_scope<id = 4, domain = <id = "d">>')} // error: id of an alias scope must be
      ${holding('#llvm.mlir.module_flag<max, "level", 2>')}
      ${holding('#llvm.mlir.module_flag<max, "level", 2.0>')} // error: only integer and string values
      ${holding('#llvm.mlir.module_flag<append, "CG Profile", [1]>')} // error: expects an array of
      ${holding('#llvm.mlir.module_flag<error, "ProfileSummary", 1>')} // error: '#llvm.profile_summary' attribute
      ${holding('#llvm.constant_range<f32, 0, 1>')} // error: invalid kind of type specified
      ${holding('!llvm.i32')} // error: unexpected type, expected keyword`);
  });

  it('checks a data layout string', () => {
    check(`
      module attributes {llvm.data_layout = "e-i64:64-v16:16-n16:32:64-ni:7"} {}
      module attributes {llvm.data_layout = 64} {} // error: expected 'llvm.data_layout' to be a string
      module attributes {llvm.data_layout = "e-q8"} {} // error: unknown specifier 'q'`);
  });

  it('checks the range of a register', () => {
    checkBody(
      '',
      `
      %0 = nvvm.read.ptx.sreg.tid.x range <i32, 0, 128> : i32
      %1 = nvvm.read.ptx.sreg.tid.x range <i32, 4294967295, -1> : i32
      %2 = nvvm.read.ptx.sreg.tid.x range <i32, 5, 5> : i32 // error: Lower == Upper
      %3 = nvvm.read.ptx.sreg.tid.x range <i8, 3, 259> : i32 // error: or max (255) value`,
    );
  });

  it('checks the sizes of vector intrinsics', () => {
    checkBody(
      '%small: vector<4xf32>, %huge: vector<8192xf32>',
      `
      %0 = llvm.intr.vector.insert %small, %small[0] : vector<4xf32> into vector<4xf32>
      %1 = llvm.intr.vector.insert %small, %huge[0] : vector<4xf32> into vector<8192xf32> // error: 2^17 bits
      %2 = llvm.intr.vector.extract %huge[0] : vector<4xf32> from vector<8192xf32> // error: 2^17 bits
      %3 = "llvm.intr.vector.interleave2"(%small, %small) : (vector<4xf32>, vector<4xf32>) -> vector<8xf32>
      %4 = "llvm.intr.vector.interleave2"(%small, %small) : (vector<4xf32>, vector<4xf32>) -> vector<[8]xf32> // error: twice as many`,
    );
  });
});
