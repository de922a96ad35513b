/** The rocdl dialect: LLVM's intrinsics for AMD GPUs. Nearly all of it is in its table. */

import type { RegisterDialect } from '../builder';
import { registerRocdlThreads } from '../common/threads';
import { registerAttributes } from './attributes';
import { registerRawBuffers } from './raw-buffers';

export const registerRocdl: RegisterDialect = (dialect) => {
  registerRocdlThreads(dialect);
  dialect.releases(22).hasEveryRule();
  registerAttributes(dialect);
  registerRawBuffers(dialect);
};
