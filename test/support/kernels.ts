export const repeat = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('');

/** Kernels @k0, @k1, ... of `ops` additions each, and three launches of every one. */
export const kernels = (count, ops) => `!real = f32
module attributes {gpu.container_module} {
  gpu.module @m {
${repeat(count, (k) => `    gpu.func @k${k}(%p: f32) kernel {\n      %c = arith.constant 1.0 : f32\n${repeat(ops, (i) => `      %v${k}_${i} = arith.addf %c, %c : f32\n`)}      gpu.return\n    }\n`)}  }
  func.func @main(%n: index, %x: !real) {
${repeat(count * 3, (i) => `    gpu.launch_func @m::@k${i % count} blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)\n`)}    return
  }
}
`;

/** Replaces the first `from` and finishes the analysis. Gives the new text. */
export function replace(analysis, text, from, to) {
  const start = text.indexOf(from);
  if (start < 0) throw new Error(`no '${from}' in the text`);
  analysis.edit(start, start + from.length, to);
  analysis.finish();
  return text.replace(from, () => to);
}

/** Kernels that each read a neighbour's element with no barrier at `// gap N`. Each has a callee and a launch. */
export const racyKernels = (count) => `module attributes {gpu.container_module} {
${repeat(
  count,
  (k) => `  gpu.module @m${k} {
    func.func @neighbour(%i${k}: index) -> index {
      %one = arith.constant 1 : index
      %other = arith.xori %i${k}, %one : index
      return %other : index
    }
    gpu.func @k() workgroup(%tile : memref<64xi32, 3>) kernel {
      %tx = gpu.thread_id x
      %own = arith.index_cast %tx : index to i32
      memref.store %own, %tile[%tx] : memref<64xi32, 3>
      // gap ${k}
      %next = func.call @neighbour(%tx) : (index) -> index
      %read = memref.load %tile[%next] : memref<64xi32, 3>
      gpu.return
    }
  }
  func.func @host${k}() {
    %c1 = arith.constant 1 : index
    %n${k} = arith.constant 64 : index
    gpu.launch_func @m${k}::@k blocks in (%c1, %c1, %c1) threads in (%n${k}, %c1, %c1)
    %c2 = arith.constant 2 : index
    %spare${k} = arith.constant 7 : index
    return
  }
`,
)}}
`;
