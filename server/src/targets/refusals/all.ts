import { AMDGPU_REFUSALS } from './amdgpu';
import { HOST_REFUSALS } from './host';
import { NVVM_REFUSALS } from './nvvm';
import { NVVM_FUNCTION_REFUSALS } from './nvvm-functions';
import { NVVM_MATRIX_REFUSALS } from './nvvm-matrices';
import type { Refusal } from './refusal';
import { ROCDL_REFUSALS } from './rocdl';

export const REFUSALS: readonly Refusal[] = [
  // One line a table.
  ...HOST_REFUSALS,
  ...NVVM_REFUSALS,
  ...NVVM_FUNCTION_REFUSALS,
  ...NVVM_MATRIX_REFUSALS,
  ...ROCDL_REFUSALS,
  ...AMDGPU_REFUSALS,
];
