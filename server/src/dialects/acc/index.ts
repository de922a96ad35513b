/** The OpenACC dialect. */
import type { RegisterDialect } from '../builder';
import { registerAtomics } from './atomics';
import { registerClauseSyntax } from './clause-syntax';
import { registerComputeConstructs } from './compute-constructs';
import { registerDataClauses } from './data-clauses';
import { registerDataConstructs } from './data-constructs';
import { registerLoop } from './loop';
import { registerLoopSyntax } from './loop-syntax';
import { registerRecipes } from './recipes';
import { registerRoutine } from './routine';
import { registerRuntimeDirectives } from './runtime-directives';

export const registerAcc: RegisterDialect = (dialect) => {
  registerClauseSyntax(dialect);
  registerDataClauses(dialect);
  registerRecipes(dialect);
  registerComputeConstructs(dialect);
  registerDataConstructs(dialect);
  registerLoopSyntax(dialect);
  registerLoop(dialect);
  registerAtomics(dialect);
  registerRoutine(dialect);
  registerRuntimeDirectives(dialect);
};
