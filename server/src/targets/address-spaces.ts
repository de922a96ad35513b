/**
 * Which memory an instruction or a chip can reach, where MLIR's verifiers do not ask.
 *
 * Sources: the state spaces of each instruction in the PTX ISA; buffer resources and XNACK in LLVM's `AMDGPUUsage.rst`;
 * the CUDA Programming Guide on system-allocated memory, which needs ATS (from Volta) or HMM (from Turing).
 */
import type { MemorySpace } from '../interfaces/memory';
import type { Chip } from './chips';

export interface OperandSpaces {
  readonly ops: RegExp;
  /** As ODS names it. */
  readonly operand: string;
  readonly spaces: readonly MemorySpace[];
}

const GLOBAL: readonly MemorySpace[] = ['global'];
const WORKGROUP: readonly MemorySpace[] = ['workgroup'];
/** On AMD, constant memory is global memory under another number. */
const GLOBAL_OR_CONSTANT: readonly MemorySpace[] = ['global', 'constant'];
const GLOBAL_OR_WORKGROUP: readonly MemorySpace[] = ['global', 'workgroup'];

export const OPERAND_SPACES: readonly OperandSpaces[] = [
  { ops: /^(nvgpu\.device_async_copy|nvvm\.cp\.async\.shared\.global)$/, operand: 'src', spaces: GLOBAL },
  { ops: /^(nvgpu\.device_async_copy|nvvm\.cp\.async\.shared\.global)$/, operand: 'dst', spaces: WORKGROUP },
  { ops: /^nvgpu\.mbarrier\.init$/, operand: 'barriers', spaces: WORKGROUP },
  { ops: /^nvgpu\.ldmatrix$/, operand: 'srcMemref', spaces: WORKGROUP },
  { ops: /^nvgpu\.tma\.async\.load$/, operand: 'dst', spaces: WORKGROUP },
  { ops: /^nvgpu\.tma\.async\.store$/, operand: 'src', spaces: WORKGROUP },
  { ops: /^nvgpu\.tma\.create\.descriptor$/, operand: 'tensor', spaces: GLOBAL },
  { ops: /^nvgpu\.warpgroup\.generate\.descriptor$/, operand: 'tensor', spaces: WORKGROUP },
  { ops: /^nvvm\.(ld|st)matrix$/, operand: 'ptr', spaces: WORKGROUP },
  { ops: /^nvvm\.wmma\.(load|store)$/, operand: 'ptr', spaces: GLOBAL_OR_WORKGROUP },
  {
    ops: /^nvvm\.((cp\.async\.)?mbarrier\..*|tcgen05\.(alloc|commit)|st\.bulk)$/,
    operand: 'addr',
    spaces: WORKGROUP,
  },
  { ops: /^nvvm\.cp\.async\.bulk\.tensor\./, operand: 'tmaDescriptor', spaces: GLOBAL_OR_CONSTANT },
  { ops: /^amdgpu\.fat_raw_buffer_cast$/, operand: 'source', spaces: GLOBAL_OR_CONSTANT },
  { ops: /^amdgpu\.raw_buffer_/, operand: 'memref', spaces: GLOBAL_OR_CONSTANT },
  { ops: /^amdgpu\.gather_to_lds$/, operand: 'src', spaces: GLOBAL_OR_CONSTANT },
  { ops: /^amdgpu\.gather_to_lds$/, operand: 'dst', spaces: WORKGROUP },
  { ops: /^amdgpu\.transpose_load$/, operand: 'src', spaces: WORKGROUP },
  { ops: /^rocdl\.make\.buffer\.rsrc$/, operand: 'base', spaces: GLOBAL_OR_CONSTANT },
  { ops: /^rocdl\.(load\.to\.lds|global\.load\.)/, operand: 'globalPtr', spaces: GLOBAL_OR_CONSTANT },
  { ops: /^rocdl\./, operand: 'ldsPtr', spaces: WORKGROUP },
];

/** The same for ops that only the NVVM lowering turns into such an instruction. */
export const NVIDIA_OPERAND_SPACES: readonly OperandSpaces[] = [
  { ops: /^gpu\.subgroup_mma_load_matrix$/, operand: 'srcMemref', spaces: GLOBAL_OR_WORKGROUP },
  { ops: /^gpu\.subgroup_mma_store_matrix$/, operand: 'dstMemref', spaces: GLOBAL_OR_WORKGROUP },
];

/** NVIDIA before Volta, and the AMD chips that cannot retry a page fault. The others can, where the system lets them. */
const WITHOUT_PAGEABLE_ACCESS = /^(sm_[2-6]\d|gfx(60\d|80[235]|103\d|11\d\d|120\d|(10-3|11|12)-generic))$/;

/** `target` is the text of the target attributes, which may turn XNACK off. */
export const needsRegisteredMemory = ({ name, vendor }: Chip, target: string): boolean =>
  WITHOUT_PAGEABLE_ACCESS.test(name) || (vendor === 'AMD' && /:xnack-|-xnack/.test(target));

/** The AMD back end keeps an array of up to 32 registers off the stack, in whichever space it is. */
export const MOST_PROMOTED_BYTES = 128;
