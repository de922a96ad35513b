import { registerAcc } from './acc';
import { registerAffine } from './affine';
import { registerAmdgpu } from './amdgpu';
import { registerArith } from './arith';
import type { RegisterDialect } from './builder';
import { registerBuiltin } from './builtin';
import { registerCf } from './cf';
import { registerFunc } from './func';
import { registerGpu } from './gpu';
import { registerLlvm } from './llvm';
import { registerMemRef } from './memref';
import { registerNvgpu } from './nvgpu';
import { registerRocdl } from './rocdl';
import { registerScf } from './scf';
import { registerVector } from './vector';

/** The hand-written half of each dialect that has one. */
export const HAND_WRITTEN: ReadonlyMap<string, RegisterDialect> = new Map<string, RegisterDialect>([
  // One line a dialect, in alphabetical order.
  ['acc', registerAcc],
  ['affine', registerAffine],
  ['amdgpu', registerAmdgpu],
  ['arith', registerArith],
  ['builtin', registerBuiltin],
  ['cf', registerCf],
  ['func', registerFunc],
  ['gpu', registerGpu],
  ['llvm', registerLlvm],
  ['memref', registerMemRef],
  ['nvgpu', registerNvgpu],
  ['rocdl', registerRocdl],
  ['scf', registerScf],
  ['vector', registerVector],
]);
