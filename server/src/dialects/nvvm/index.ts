/** The nvvm dialect: LLVM's intrinsics for NVIDIA GPUs. */

import type { RegisterDialect } from '../builder';
import { registerNvvmThreads } from '../common/threads';
import { registerBarriers } from './barriers';
import { registerCollectives } from './collectives';
import { registerConversions } from './conversions';
import { registerCopies, registerModelessCopies } from './copies';
import { registerFences } from './fences';
import { registerFixedWmma } from './fixed-wmma';
import { registerFlatMma } from './flat-mma';
import { registerKernelAttributes } from './kernel-attributes';
import { registerKeywordConversions } from './keyword-conversions';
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
  registerNvvmThreads(dialect);
  dialect.releases(22).hasEveryRule();
  registerBarriers(dialect);
  registerCollectives(dialect);
  registerConversions(dialect);
  registerCopies(dialect);
  registerFences(dialect);
  registerFixedWmma(dialect);
  registerFlatMma(dialect);
  registerKernelAttributes(dialect);
  registerKeywordConversions(dialect);
  registerMatrixTransfers(dialect);
  registerMma(dialect);
  registerMmaBlockScale(dialect);
  registerMmaSyntax(dialect.releases(15));
  registerModelessCopies(dialect);
  registerPrefetch(dialect);
  registerRegisters(dialect);
  registerTargets(dialect);
  registerTcgen05(dialect);
  registerWgmma(dialect);
  registerWmma(dialect);
};
