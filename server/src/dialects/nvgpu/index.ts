/** The nvgpu dialect: NVIDIA GPU instructions on memrefs and vectors. */

import type { RegisterDialect } from '../builder';
import { registerBufferMeanings } from './buffer-meanings';
import { registerCopies } from './copies';
import { registerMma } from './mma';
import { registerReciprocal } from './reciprocal';
import { registerTensorMaps } from './tensor-maps';
import { registerWarpgroups } from './warpgroups';

export const registerNvgpu: RegisterDialect = (dialect) => {
  dialect.hasEveryRule();
  registerCopies(dialect);
  registerBufferMeanings(dialect);
  registerMma(dialect);
  registerReciprocal(dialect);
  registerTensorMaps(dialect);
  registerWarpgroups(dialect);
};
