import type { DialectBuilder } from '../builder';
import { registerAggregates, registerMemberAccessSyntax } from './aggregates';
import { registerAtomics } from './atomics';
import { registerAttributes } from './attributes';
import { registerBlockAddresses } from './block-addresses';
import { registerBranches } from './branches';
import { registerCalls } from './calls';
import { registerCasts } from './casts';
import { registerComparisons } from './comparisons';
import { registerConstants } from './constants';
import { registerFunctions } from './functions';
import { registerGlobals } from './globals';
import { registerIntrinsics, registerVectorIntrinsics } from './intrinsics';
import { registerLandingPad } from './landing-pad';
import { registerMemory } from './memory';
import { registerModuleLevel } from './module-level';
import { registerParameterAttributes } from './parameter-attributes';
import { registerTypedPointers } from './typed-pointers';
import { registerTypes } from './types';

export function registerLlvm(dialect: DialectBuilder): void {
  dialect.releases(22).hasEveryRule();
  registerTypes(dialect);
  registerAttributes(dialect);
  registerBlockAddresses(dialect);
  registerFunctions(dialect);
  registerBranches(dialect);
  registerComparisons(dialect);
  registerMemberAccessSyntax(dialect.releases(13, 15));
  registerMemory(dialect);
  registerTypedPointers(dialect.releases(0, 17));
  registerAggregates(dialect.releases(16));
  // These had other syntax or rules while pointers had element types.
  const opaquePointers = dialect.releases(19);
  registerCalls(opaquePointers);
  registerCasts(opaquePointers);
  registerGlobals(opaquePointers);
  registerLandingPad(opaquePointers);
  registerModuleLevel(opaquePointers);
  registerAtomics(dialect.releases(21));
  registerVectorIntrinsics(dialect.releases(19));
  const current = dialect.releases(22);
  registerConstants(current);
  registerIntrinsics(current);
  registerParameterAttributes(current);
}
