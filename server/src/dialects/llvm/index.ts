import type { DialectBuilder } from '../builder';
import { registerAggregates } from './aggregates';
import { registerAtomics } from './atomics';
import { registerBranches } from './branches';
import { registerCalls } from './calls';
import { registerCasts } from './casts';
import { registerComparisons } from './comparisons';
import { registerConstants } from './constants';
import { registerFunctions } from './functions';
import { registerGlobals } from './globals';
import { registerIntrinsics } from './intrinsics';
import { registerLandingPad } from './landing-pad';
import { registerMemory } from './memory';
import { registerModuleLevel } from './module-level';
import { registerParameterAttributes } from './parameter-attributes';
import { registerTypes } from './types';

export function registerLlvm(dialect: DialectBuilder): void {
  registerTypes(dialect.releases(19));
  // The ops' syntax and rules change with most releases.
  const current = dialect.releases(22);
  registerAggregates(current);
  registerAtomics(current);
  registerBranches(current);
  registerCalls(current);
  registerCasts(current);
  registerComparisons(current);
  registerConstants(current);
  registerFunctions(current);
  registerGlobals(current);
  registerIntrinsics(current);
  registerLandingPad(current);
  registerMemory(current);
  registerModuleLevel(current);
  registerParameterAttributes(current);
}
