import { check } from '../support/check';

describe('chunks', () => {
  it("start at the parts of LLVM's split-file, and not at a banner", () => {
    check('//--- first.mlir\n!real = f32\n//--- second.mlir\n!real = f64\n');
    check('!real = f32\n//--- Types ---\n!real = f64 // error: redefinition of type alias');
  });
});
