/** The amdgpu dialect: wrappers of AMD GPU instructions. */

import type { RegisterDialect } from '../builder';
import { registerBufferMeanings } from './buffer-meanings';
import { registerBuffers } from './buffers';
import { registerLanePermutations } from './lane-permutations';
import { registerLdsTransfers } from './lds-transfers';
import { registerMatrixShape } from './matrix-shape';
import { registerMfma } from './mfma';
import { registerPacking } from './packing';
import { registerTensorDma } from './tensor-dma';
import { registerWmma } from './wmma';

export const registerAmdgpu: RegisterDialect = (dialect) => {
  dialect.op('amdgpu.sched_barrier', { maySynchronize: false });
  dialect.op('amdgpu.lds_barrier', { barrier: () => ({ scope: 'workgroup' }) });
  dialect.op('amdgpu.raw_buffer_load', { varies: 'with-operands' });
  dialect.hasEveryRule();
  registerBuffers(dialect);
  registerBufferMeanings(dialect);
  registerLanePermutations(dialect);
  registerLdsTransfers(dialect);
  registerMatrixShape(dialect);
  registerMfma(dialect);
  registerPacking(dialect);
  registerTensorDma(dialect.releases(22));
  registerWmma(dialect);
};
