/** The OpenACC dialect. */

import type { RegisterDialect } from '../builder';
import { ACC_LOOP } from '../common/counted-loops';
import { registerAtomics } from './atomics';
import { registerBufferMeanings } from './buffer-meanings';
import { registerClauseLists } from './clause-lists';
import { registerClauseSyntax } from './clause-syntax';
import { registerComputeConstructs } from './compute-constructs';
import { registerDataClauses } from './data-clauses';
import { registerDataConstructs } from './data-constructs';
import { EDITIONS } from './editions';
import { registerLoop } from './loop';
import { registerFlaggedLoop } from './loop-flags';
import { registerLoopSyntax } from './loop-syntax';
import { registerPrivatizationSyntax } from './privatization';
import { registerRecipes } from './recipes';
import { registerRoutine } from './routine';
import { registerRuntimeDirectives } from './runtime-directives';

export const registerAcc: RegisterDialect = (dialect) => {
  dialect.op('acc.loop', ACC_LOOP);
  dialect.hasEveryRule();
  registerClauseLists(dialect);
  registerBufferMeanings(dialect);
  registerClauseSyntax(dialect);
  registerPrivatizationSyntax(dialect);
  registerLoopSyntax(dialect);
  registerAtomics(dialect);
  for (const { first, last, edition } of EDITIONS) {
    const current = dialect.releases(first, last);
    registerDataClauses(current, edition);
    registerRecipes(current, edition);
    registerComputeConstructs(current, edition);
    registerDataConstructs(current, edition);
    if (edition.hasDeviceTypes) registerLoop(current, edition);
    else registerFlaggedLoop(current, edition);
    registerRoutine(current, edition);
    registerRuntimeDirectives(current, edition);
  }
};
