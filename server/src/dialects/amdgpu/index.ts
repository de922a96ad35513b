/** The amdgpu dialect: wrappers of AMD GPU instructions. */
import type { RegisterDialect } from '../builder';
import { registerBuffers } from './buffers';
import { registerLanePermutations } from './lane-permutations';
import { registerLdsTransfers } from './lds-transfers';
import { registerMatrixShape } from './matrix-shape';
import { registerMfma } from './mfma';
import { registerPacking } from './packing';
import { registerTensorDma } from './tensor-dma';
import { registerWmma } from './wmma';

export const registerAmdgpu: RegisterDialect = (dialect) => {
  dialect.hasEveryRule();
  registerBuffers(dialect);
  registerLanePermutations(dialect);
  registerLdsTransfers(dialect);
  registerMatrixShape(dialect);
  registerMfma(dialect);
  registerPacking(dialect);
  registerTensorDma(dialect.releases(22));
  registerWmma(dialect);
};
