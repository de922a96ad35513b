/** The affine dialect: loops, conditions and accesses whose indices are affine in their operands. */

import type { RegisterDialect } from '../builder';
import { registerAccessRules } from './access-rules';
import { registerAccesses } from './accesses';
import { registerControlFlow } from './control-flow';
import { registerControlFlowRules } from './control-flow-rules';
import { registerIndexArithmetic } from './index-arithmetic';
import { registerIndexRules } from './index-rules';
import { registerParallel } from './parallel';
import { registerTerms } from './terms';

export const registerAffine: RegisterDialect = (dialect) => {
  registerTerms(dialect);
  dialect.releases(22).hasEveryRule();
  registerAccesses(dialect);
  registerControlFlow(dialect);
  registerIndexArithmetic(dialect);
  registerParallel(dialect);
  registerAccessRules(dialect);
  registerControlFlowRules(dialect);
  registerIndexRules(dialect);
};
