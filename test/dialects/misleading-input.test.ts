import { checkBody } from '../support/body';
import { check } from '../support/check';

const GRID = 'blocks in (%n, %n, %n) threads in (%n, %n, %n)';

describe("mistakes that mlir-opt's message does not explain", () => {
  it('names the terminator that a gpu.func needs', () => {
    check(`
      gpu.module @device {
        gpu.func @bare() {
          return // error: did you mean 'gpu.return'?
        }
        gpu.func @qualified() {
          func.return // error: It is inside 'gpu.func', which ends with 'gpu.return'.
        }
      }`);
  });

  it('names the module that a flat kernel reference leaves out', () => {
    check(`
      module attributes {gpu.container_module} {
        gpu.module @other {}
        gpu.module @device {
          gpu.func @fill() kernel { gpu.return }
          gpu.func @main() kernel { gpu.return }
        }
        func.func @main(%n: index) {
          gpu.launch_func @fill ${GRID} // error: write @device::@fill.
          gpu.launch_func @main ${GRID} // error: write @device::@main.
          gpu.launch_func @absent ${GRID} // error: write @module::@absent.
          gpu.launch_func @device ${GRID} // error: as in @device::@kernel.
          return
        }
      }`);
  });
});

describe('input that crashes mlir-opt', () => {
  it('rejects a block argument where acc wants the result of a data op', () => {
    checkBody(
      '%m: memref<4xi32>',
      `
      acc.serial dataOperands(%m : memref<4xi32>) { acc.yield } // error: or acc.getdeviceptr as defining op
      acc.enter_data dataOperands(%m : memref<4xi32>) // error: expect data entry operation as defining op
      acc.update dataOperands(%m : memref<4xi32>) // error: or acc.getdeviceptr as defining op
      acc.serial private(%m : memref<4xi32>) { acc.yield } // error: expected acc.private as defining op`,
    );
  });

  it('rejects types without a bit width in amdgpu', () => {
    const types = 'memref<4xi32>, memref<4xi32, 3>';
    checkBody(
      '%n: index, %v: vector<2xi16>, %global: memref<4xi32>, %lds: memref<4xi32, 3>',
      `
      amdgpu.dpp %n %n row_mirror : index // error: LLVM 22 and earlier crash on 'index' here.
      amdgpu.dpp %v %v row_mirror : vector<2xi16> // error: crash on 'vector<2xi16>' here. The crash on vectors was fixed later
      amdgpu.gather_to_lds %global[%n], %lds[%n] : index, ${types} // error: transfer type must be an integer, a float or
      amdgpu.gather_to_lds %global[%n], %lds[%n] : vector<2xindex>, ${types} // error: transfer type must be an integer, a float or`,
    );
  });
});
