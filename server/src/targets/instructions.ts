/** The nvvm or rocdl op that an op is or becomes, and its form, as `op-availability.ts` names them. */

import { hasFlag } from '../dialects/common/operands';
import { booleanOf, integerOf, integersOf } from '../ir/attribute-queries';
import type { Operation } from '../ir/operation';
import { printType } from '../ir/print';
import { elementTypeOrSelf } from '../ir/type-queries';
import type { Type } from '../ir/types';

/** Source: LLVM 22's `NVGPUToNVVM.cpp`, `LowerGpuOpsToNVVMOps.cpp` and `WmmaOpsToNvvm.cpp`. */
export const NVVM_LOWERINGS: Readonly<Record<string, string>> = {
  'gpu.cluster_id': 'read.ptx.sreg.clusterid.x',
  'gpu.cluster_dim': 'read.ptx.sreg.nclusterid.x',
  'gpu.cluster_block_id': 'read.ptx.sreg.cluster.ctaid.x',
  'gpu.cluster_dim_blocks': 'read.ptx.sreg.cluster.nctaid.x',
  'gpu.shuffle': 'shfl.sync',
  'gpu.subgroup_mma_load_matrix': 'wmma.load',
  'gpu.subgroup_mma_store_matrix': 'wmma.store',
  'gpu.subgroup_mma_compute': 'wmma.mma',
  'nvgpu.ldmatrix': 'ldmatrix',
  'nvgpu.mma.sync': 'mma.sync',
  'nvgpu.mma.sp.sync': 'mma.sp.sync',
  'nvgpu.device_async_copy': 'cp.async.shared.global',
  'nvgpu.device_async_create_group': 'cp.async.commit.group',
  'nvgpu.device_async_wait': 'cp.async.wait.group',
  'nvgpu.mbarrier.init': 'mbarrier.init',
  'nvgpu.mbarrier.arrive': 'mbarrier.arrive',
  'nvgpu.mbarrier.arrive.nocomplete': 'mbarrier.arrive.nocomplete',
  'nvgpu.mbarrier.arrive.expect_tx': 'mbarrier.arrive.expect_tx',
  'nvgpu.mbarrier.test.wait': 'mbarrier.test.wait',
  'nvgpu.mbarrier.try_wait.parity': 'mbarrier.try_wait.parity',
  'nvgpu.tma.async.load': 'cp.async.bulk.tensor.shared.cluster.global',
  'nvgpu.tma.async.store': 'cp.async.bulk.tensor.global.shared.cta',
  'nvgpu.tma.fence.descriptor': 'fence.proxy.acquire',
  'nvgpu.tma.prefetch.descriptor': 'prefetch',
  'nvgpu.warpgroup.mma': 'wgmma.mma_async',
};

/** The op's plainest form, then the op's own where that asks more. */
export function instructionsOf(op: Operation): string[] {
  const lowered = NVVM_LOWERINGS[op.name];
  // Before release 22, an mbarrier op had a twin for shared memory.
  const name = lowered ? `nvvm.${lowered}` : op.name.replace(/^(nvvm\..*mbarrier\..*)\.shared$/, '$1');
  const form = FORMS.find(([names]) => names.test(name))?.[1](op);
  return form ? [name, `${name}:${form}`] : [name];
}

type Form = string | false | undefined;

const FORMS: readonly (readonly [names: RegExp, formOf: (op: Operation) => Form])[] = [
  [/^nvvm\.mma\.sync$/, mmaForm],
  [/^nvvm\.wmma\./, wmmaForm],
  [/^nvvm\.(ld|st)matrix$/, (op) => op.enumKeyword('eltType')?.startsWith('b8') && '8-bit'],
  [/^nvvm\.redux\.sync$/, (op) => elementOf(op.results[0]) === 'f32' && 'float'],
  [/^nvvm\.memory\.barrier$/, (op) => op.enumKeyword('scope') === 'cluster' && 'cluster'],
  [/^nvvm\.fence\.proxy$/, (op) => op.enumKeyword('kind')?.startsWith('async') && 'async'],
  [/^nvvm\.mbarrier\./, (op) => booleanOf(op.attribute('relaxed')) && !op.optionalOperand('predicate') && 'relaxed'],
  [/^nvvm\.convert\.float\.to\.tf32$/, tf32Form],
  [/^nvvm\.convert\.f32x2\.to\.f8x2$/, destinationOf],
  [/^nvvm\.tcgen05\.mma(\.sp)?$/, (op) => op.optionalOperand('scaleInputD') && 'scaled'],
  [/^nvvm\.convert\.f32x2\.to\.b?f16x2$/, halfConversionForm],
  [/^nvvm\.cp\.async\.bulk\.global\./, (op) => op.optionalOperand('byteMask') && 'masked'],
  [/^nvvm\.cp\.async\.bulk\.tensor\./, (op) => /4$|_w/.test(op.enumKeyword('mode') ?? '') && 'gather-or-wide'],
  [/^nvvm\.clusterlaunchcontrol\.try/, (op) => hasFlag(op, 'multicast') && 'multicast'],
  [/^rocdl\.(ballot|cos|sin|exp2|log|rcp|sqrt)$/, (op) => elementOf(op.results[0])],
  [/^rocdl\..*atomic\.fmax$/, (op) => elementOf(op.operands[0])],
];

const elementOf = (value: { readonly type: Type } | undefined): string =>
  value ? printType(elementTypeOrSelf(value.type)) : '';

function mmaForm(op: Operation): Form {
  const shape = op.attribute('shape');
  const sizes = shape?.kind === 'dialect-attr' ? ['m', 'n', 'k'].map((axis) => Number(shape.parameters[axis])) : [];
  const [m, , k] = integersOf(op.attribute('mmaShape')) ?? sizes;
  if (m === undefined) return undefined;
  const element = elementOf(op.operands[0]);
  if (element === 'f64') return m === 8 ? 'large' : 'f64';
  if (/^e\dm\d$/.test(op.enumKeyword('multiplicandAPtxType') ?? '')) return 'fp8';
  if (m === 8) return k !== 4 && 'small';
  return k === 8 && element === 'f16' ? 'small' : 'large';
}

function wmmaForm(op: Operation): Form {
  if (op.name.startsWith('gpu.')) {
    const matrices = [...op.operands, ...op.results].map(({ type }) => printType(type)).join();
    if (/xf64, "|xf32, "[AB]Op/.test(matrices)) return 'wide';
    return /x[su]?i(8|32), "/.test(matrices) && 'integer';
  }
  const element = op.enumKeyword('eltype') ?? op.enumKeyword('eltypeA') ?? '';
  if (['f64', 'tf32', 'bf16'].includes(element) || integerOf(op.attribute('k')) === 8) return 'wide';
  return /^[su]\d/.test(element) && 'integer';
}

function halfConversionForm(op: Operation): Form {
  if (op.enumKeyword('rnd') === 'rs') return 'stochastic';
  return op.enumKeyword('sat') === 'satfinite' && 'satfinite';
}

function tf32Form(op: Operation): Form {
  if (!['rn', 'rz'].includes(op.enumKeyword('rnd') ?? '')) return undefined;
  return op.enumKeyword('sat') === 'satfinite' ? 'satfinite' : 'even';
}

function destinationOf(op: Operation): Form {
  const type = op.attribute('dstTy');
  return type?.kind === 'type-attr' && printType(type.value);
}
