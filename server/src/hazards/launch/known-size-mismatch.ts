import { AXES, kernelOf, knownSizeName, type Level, printSizes, sizesOf } from '../../dataflow/launches';
import { isNeverReached } from '../../dataflow/ranges';
import { declarationNote } from '../../dialects/common/function-queries';
import { integersOf } from '../../ir/attribute-queries';
import { hazard } from '../hazard';

const example = (threads: number): string => `module attributes {gpu.container_module} {
  gpu.module @device {
    gpu.func @relax() kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
      gpu.return
    }
  }
  func.func @run(%n: index) {
    %one = arith.constant 1 : index
    %threads = arith.constant ${threads} : index
    gpu.launch_func @device::@relax blocks in (%n, %one, %one) threads in (%threads, %one, %one)
    return
  }
}`;

const LEVELS: readonly Level[] = ['block', 'grid', 'cluster'];

export const knownSizeMismatch = hazard('known-size-mismatch', {
  summary: "A launch contradicts its kernel's `known_block_size`, `known_grid_size` or `known_cluster_size`.",
  explanation:
    'The compiler folds sizes and bounds ids by these attributes, so a launch with any other size has undefined ' +
    'behaviour. The `gpu.`-prefixed spellings count too, on any kind of function. Only constant sizes are compared. ' +
    'Launch with the declared size, or change or remove the attribute.',
  bad: example(96),
  good: example(64),
  ops: ['gpu.launch_func'],
  inspect(reader, site) {
    const kernel = kernelOf(reader);
    if (!kernel) return;
    for (const level of LEVELS) {
      const name = knownSizeName(kernel, level);
      const known = integersOf(kernel.attribute(name));
      if (known?.length !== AXES.length) continue;
      const sizes = sizesOf(reader, level);
      if (sizes.every((size, axis) => size === undefined || size === known[axis])) continue;
      if (isNeverReached(reader, reader.op)) return;
      site.warn(
        `the ${level} size is ${printSizes(sizes)}, but the '${name}' of @${kernel.symbolName} is ${printSizes(known)}`,
        {
          hint: 'The kernel is compiled for that size alone. Launch it with that size, or change the attribute.',
          notes: [declarationNote(kernel)],
        },
      );
    }
  },
});
