/** What upstream's passes do to the ops that a later pass meets. */
import type { Pass } from './pipeline';

const TO_LLVM = 'arith. cf. complex. func. index. math. memref. ub. vector. nvvm.';

/**
 * The ops that each pass may replace, by the start of their names. A pass that is not here may replace any op, or move
 * it into a kernel.
 */
export const REWRITES: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    'amdgpu-emulate-atomics': 'amdgpu.raw_buffer_atomic',
    'arith-expand': 'arith.',
    'async-runtime-ref-counting': '',
    'async-to-async-runtime': 'async. func. scf. cf.',
    canonicalize: '',
    'convert-amdgpu-to-rocdl': 'amdgpu.',
    'convert-arith-to-amdgpu': 'arith.',
    'convert-arith-to-llvm': 'arith.',
    'convert-async-to-llvm': 'async. func.',
    'convert-cf-to-llvm': 'cf.',
    'convert-complex-to-llvm': 'complex.',
    'convert-complex-to-standard': 'complex.',
    'convert-func-to-llvm': 'func.',
    'convert-gpu-to-nvvm': `gpu. ${TO_LLVM}`,
    'convert-gpu-to-rocdl': `gpu. amdgpu. ${TO_LLVM}`,
    'convert-index-to-llvm': 'index.',
    'convert-linalg-to-affine-loops': 'linalg.',
    'convert-linalg-to-loops': 'linalg.',
    'convert-linalg-to-parallel-loops': 'linalg.',
    'convert-math-to-funcs': 'math.',
    'convert-math-to-libm': 'math.',
    'convert-math-to-llvm': 'math.',
    'convert-math-to-rocdl': 'math. arith.remf',
    'convert-nvgpu-to-nvvm': 'nvgpu.',
    'convert-nvvm-to-llvm': 'nvvm.',
    'convert-scf-to-cf': 'scf.',
    'convert-ub-to-llvm': 'ub.',
    'convert-vector-to-gpu': 'vector. arith. scf.',
    'convert-vector-to-llvm': 'vector.',
    'convert-vector-to-scf': 'vector.transfer_ vector.print',
    cse: '',
    'expand-strided-metadata': 'memref.',
    'finalize-memref-to-llvm': 'memref.',
    'gpu-async-region': '',
    'gpu-decompose-memrefs': 'memref.',
    'gpu-eliminate-barriers': 'gpu.barrier',
    'gpu-kernel-outlining': '',
    'gpu-launch-sink-index-computations': '',
    'gpu-module-to-binary': '',
    'gpu-to-llvm': TO_LLVM,
    'llvm-request-c-wrappers': '',
    'loop-invariant-code-motion': '',
    'lower-affine': 'affine.',
    'memref-expand': 'memref.',
    'nvvm-attach-target': '',
    'reconcile-unrealized-casts': 'builtin.unrealized_conversion_cast',
    'rocdl-attach-target': '',
    'strip-debuginfo': '',
  }).map(([pass, starts]) => [pass, starts.split(' ').filter(Boolean)]),
);

/** The op that a pass runs on, where that is not the module. */
export const ANCHORS: ReadonlyMap<string, string> = new Map([
  ['convert-gpu-to-nvvm', 'gpu.module'],
  ['convert-gpu-to-rocdl', 'gpu.module'],
  ['gpu-async-region', 'func.func'],
]);

/** Programs that take nothing but what translates to LLVM IR. */
export const TRANSLATORS: ReadonlySet<string> = new Set(['mlir-translate', 'mlir-runner', 'mlir-cpu-runner']);

/** A pass, the options that it takes from those of its composite pipeline, and the op that it is nested under. */
type Part = readonly [name: string, options?: Readonly<Record<string, string>>, anchor?: string];

const plain = (names: string, anchor?: string): Part[] => names.split(' ').map((name) => [name, {}, anchor]);

const KERNEL_BARE = 'kernel-bare-ptr-calling-convention';

const COMPOSITES = new Map<string, readonly Part[]>([
  [
    'gpu-lower-to-nvvm-pipeline',
    [
      ...plain('convert-nvgpu-to-nvvm gpu-kernel-outlining convert-vector-to-scf convert-scf-to-cf'),
      ...plain('convert-nvvm-to-llvm convert-func-to-llvm expand-strided-metadata'),
      ['nvvm-attach-target', { chip: 'cubin-chip', features: 'cubin-features', triple: 'cubin-triple' }],
      ...plain('lower-affine convert-arith-to-llvm'),
      ['convert-index-to-llvm', { 'index-bitwidth': 'index-bitwidth' }],
      ...plain('canonicalize cse'),
      ['convert-gpu-to-nvvm', { 'use-bare-ptr-memref-call-conv': KERNEL_BARE, 'index-bitwidth': 'index-bitwidth' }],
      ...plain('canonicalize cse reconcile-unrealized-casts', 'gpu.module'),
      [
        'gpu-to-llvm',
        {
          'use-bare-pointers-for-host': 'host-bare-ptr-calling-convention',
          'use-bare-pointers-for-kernels': KERNEL_BARE,
        },
      ],
      ['gpu-module-to-binary', { format: 'cubin-format' }],
      ...plain('convert-math-to-llvm canonicalize cse reconcile-unrealized-casts'),
    ],
  ],
]);

/** The parts of a composite pipeline, or else the pass itself. */
export function expanded(pass: Pass): Pass[] {
  const parts = COMPOSITES.get(pass.name);
  if (!parts) return [pass];
  return parts.map(([name, options = {}, anchor]) => ({
    name,
    options: Object.fromEntries(Object.entries(options).map(([own, outer]) => [own, pass.options[outer]])),
    anchors: anchor ? [...pass.anchors, anchor] : pass.anchors,
    partOf: pass.name,
  }));
}
