/** The nvvm dialect: LLVM's intrinsics for NVIDIA GPUs. */
import type { RegisterDialect } from '../builder';
import { registerBarriers } from './barriers';
import { registerCollectives } from './collectives';
import { registerConversions } from './conversions';
import { registerCopies } from './copies';
import { registerFences } from './fences';
import { registerKernelAttributes } from './kernel-attributes';
import { registerMatrixTransfers } from './matrix-transfers';
import { registerMma } from './mma';
import { registerMmaBlockScale } from './mma-block-scale';
import { registerMmaSyntax } from './mma-syntax';
import { registerPrefetch } from './prefetch';
import { registerRegisters } from './registers';
import { registerTargets } from './targets';
import { registerTcgen05 } from './tcgen05';
import { registerWgmma } from './wgmma';
import { registerWmma } from './wmma';

export const registerNvvm: RegisterDialect = (dialect) => {
  registerBarriers(dialect);
  registerCollectives(dialect);
  registerConversions(dialect);
  registerCopies(dialect);
  registerFences(dialect);
  registerKernelAttributes(dialect);
  registerMatrixTransfers(dialect);
  registerMma(dialect);
  registerMmaBlockScale(dialect);
  registerMmaSyntax(dialect);
  registerPrefetch(dialect);
  registerRegisters(dialect);
  registerTargets(dialect);
  registerTcgen05(dialect);
  registerWgmma(dialect);
  registerWmma(dialect);
};
