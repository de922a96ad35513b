/** The affine dialect: loops, conditions and accesses whose indices are affine in their operands. */
import type { RegisterDialect } from '../builder';
import { registerAccesses } from './accesses';
import { registerControlFlow } from './control-flow';
import { registerIndexArithmetic } from './index-arithmetic';
import { registerParallel } from './parallel';

export const registerAffine: RegisterDialect = (dialect) => {
  registerAccesses(dialect);
  registerControlFlow(dialect);
  registerIndexArithmetic(dialect);
  registerParallel(dialect);
};
