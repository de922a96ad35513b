import { findKernelFault } from '../../dialects/gpu/kernel-check';
import { isModule } from '../../dialects/gpu/launch-func';
import { hazard } from '../hazard';

const example = (kernel: string): string => `module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @relax() kernel {
      gpu.return
    }
  }
  func.func @run(%again: i1, %n: index) {
    scf.if %again {
      gpu.launch_func @device::@${kernel} blocks in (%n, %n, %n) threads in (%n, %n, %n)
    }
    return
  }
}`;

export const launchMismatch = hazard('launch-mismatch', {
  summary: 'A nested `gpu.launch_func` does not match the kernel that it names.',
  explanation:
    '`mlir-opt` matches a launch with its kernel only where the launch stands directly in a function. Inside a loop, ' +
    'a branch or any other region it accepts an unknown kernel, a function that is not a kernel, and operands of the ' +
    'wrong number or type. The program then fails to load the kernel or passes it garbage. Correct the name or the operands.',
  bad: example('relx'),
  good: example('relax'),
  ops: ['gpu.launch_func'],
  inspect(reader, site) {
    const module = reader.enclosing(isModule);
    if (!module || module === reader.op.parent?.parent) return;
    const fault = findKernelFault(reader, module);
    if (fault) site.warn(fault.message, fault);
  },
});
