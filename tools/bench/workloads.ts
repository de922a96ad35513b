/** Valid MLIR of any size, in the four shapes that strain an incremental analysis in different ways. */

export const WORKLOADS: ReadonlyMap<string, (bytes: number) => string> = new Map([
  ['many-kernels', manyKernels],
  ['huge-kernel', hugeKernel],
  ['openacc', openAcc],
  ['generic', generic],
]);

const ARITHMETIC = ['addf', 'mulf', 'subf', 'divf'];

function manyKernels(bytes: number): string {
  const [kernels, hosts] = fill(bytes, (index) => [
    `    gpu.func @kernel${index}(%data: ${buffer(index)}, %scale: f32) kernel {
      %thread = gpu.thread_id x
      %block = gpu.block_id x
      %width = gpu.block_dim x
      %base = arith.muli %block, %width : index
      %at = arith.addi %base, %thread : index
${lines(2 + (index % 3), (step) => update('      ', step, buffer(index)))}      gpu.return
    }
`,
    `  func.func @launch${index}(%data: ${buffer(index)}, %scale: f32, %n: index) {
    gpu.launch_func @kernels::@kernel${index} blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%data : ${buffer(index)}, %scale : f32)
    return
  }
`,
  ]);
  return `module attributes {gpu.container_module} {\n  gpu.module @kernels {\n${kernels}  }\n${hosts}}\n`;
}

function hugeKernel(bytes: number): string {
  const type = buffer(0);
  const guarded = (step: number): string => `    %low${step} = arith.cmpf olt, %new${step}, %scale : f32
    scf.if %low${step} {
      memref.store %scale, %data[%at] : ${type}
    }
    gpu.barrier
`;
  const [body] = fill(bytes, (step) => [update('    ', step, type) + (step % 8 === 7 ? guarded(step) : '')]);
  return `gpu.module @kernels {
  gpu.func @unrolled(%data: ${type}, %scale: f32) kernel {
    %at = gpu.thread_id x
${body}    gpu.return
  }
}
`;
}

function openAcc(bytes: number): string {
  const [functions] = fill(bytes, (index) => {
    const type = buffer(index);
    return [
      `func.func @offload${index}(%host: ${type}, %scale: f32, %n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %data = acc.copyin varPtr(%host : ${type}) -> ${type} {dataClause = #acc<data_clause acc_copy>, name = "host"}
  acc.${index % 2 ? 'parallel' : 'kernels'} dataOperands(%data : ${type}) {
    acc.loop gang vector control(%at : index) = (%zero : index) to (%n : index) step (%one : index) {
${lines(1 + (index % 3), (step) => update('      ', step, type))}      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.${index % 2 ? 'yield' : 'terminator'}
  }
  acc.copyout accPtr(%data : ${type}) to varPtr(%host : ${type}) {dataClause = #acc<data_clause acc_copy>, name = "host"}
  return
}
`,
    ];
  });
  return functions;
}

/** As a compiler dumps it with debug information: an alias for each op's location, defined after the module. */
function generic(bytes: number): string {
  let locationCount = 0;
  const [kernels, aliases] = fill(bytes, (index) => {
    const type = buffer(index);
    const first = locationCount;
    const located = (op: string): string => `${op} loc(#loc${locationCount++})\n`;
    const arithmetic = (step: number): string =>
      `      %${step + 2} = "arith.${ARITHMETIC[step % 4]}"(%${step + 1}, %arg1) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32`;
    const steps = 4 + (index % 8);
    const kernel = [
      `    "gpu.func"() <{function_type = (${type}, f32) -> ()}> ({\n    ^bb0(%arg0: ${type}, %arg1: f32):\n`,
      located('      %0 = "gpu.thread_id"() <{dimension = #gpu<dim x>}> : () -> index'),
      located(`      %1 = "memref.load"(%arg0, %0) : (${type}, index) -> f32`),
      lines(steps, (step) => located(arithmetic(step))),
      located(`      "memref.store"(%${steps + 1}, %arg0, %0) : (f32, ${type}, index) -> ()`),
      located('      "gpu.return"() : () -> ()'),
      located(`    }) {gpu.kernel, sym_name = "kernel${index}"} : () -> ()`),
    ];
    const alias = (line: number): string => `#loc${first + line} = loc("kernel${index}.py":${line + 1}:4)\n`;
    return [kernel.join(''), lines(locationCount - first, alias)];
  });
  return `"builtin.module"() ({
  "gpu.module"() <{sym_name = "kernels"}> ({
${kernels}  }) : () -> ()
}) : () -> ()
${aliases}`;
}

/** Loads an element, computes with it and with the previous step's result, and stores it. */
function update(indent: string, step: number, type: string): string {
  const previous = step > 0 ? `%new${step - 1}` : '%scale';
  return `${indent}%old${step} = memref.load %data[%at] : ${type}
${indent}%scaled${step} = arith.mulf %old${step}, %scale : f32
${indent}%new${step} = arith.${ARITHMETIC[step % 4]} %scaled${step}, ${previous} : f32
${indent}memref.store %new${step}, %data[%at] : ${type}
`;
}

function buffer(index: number): string {
  return `memref<${256 * (1 + (index % 16))}xf32>`;
}

function lines(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join('');
}

/** Repeats a unit, which adds a piece to each section of the file, until the sections hold `bytes` together. */
function fill(bytes: number, unit: (index: number) => string[]): string[] {
  const sections: string[] = [];
  for (let index = 0, size = 0; size < bytes; index++) {
    for (const [section, piece] of unit(index).entries()) {
      sections[section] = (sections[section] ?? '') + piece;
      size += piece.length;
    }
  }
  return sections;
}
