import { registerAcc } from './acc';
import { registerAffine } from './affine';
import { registerAmdgpu } from './amdgpu';
import { registerArith } from './arith';
import { registerAsync } from './async';
import type { RegisterDialect } from './builder';
import { registerBuiltin } from './builtin';
import { registerCf } from './cf';
import { registerDlti } from './dlti';
import { registerFir } from './fir';
import { registerFunc } from './func';
import { registerGpu } from './gpu';
import { registerIndex } from './index/index';
import { registerLlvm } from './llvm';
import { registerMemRef } from './memref';
import { registerNvgpu } from './nvgpu';
import { registerNvvm } from './nvvm';
import { registerRocdl } from './rocdl';
import { registerScf } from './scf';
import { registerStd } from './std';
import { registerTensor } from './tensor';
import { registerVector } from './vector';

/** The hand-written half of each dialect that has one. */
export const HAND_WRITTEN: ReadonlyMap<string, RegisterDialect> = new Map<string, RegisterDialect>([
  // One line a dialect, in alphabetical order.
  ['acc', registerAcc],
  ['affine', registerAffine],
  ['amdgpu', registerAmdgpu],
  ['arith', registerArith],
  ['async', registerAsync],
  ['builtin', registerBuiltin],
  ['cf', registerCf],
  ['dlti', registerDlti],
  ['fir', registerFir],
  ['func', registerFunc],
  ['gpu', registerGpu],
  ['index', registerIndex],
  ['llvm', registerLlvm],
  ['memref', registerMemRef],
  ['nvgpu', registerNvgpu],
  ['nvvm', registerNvvm],
  ['rocdl', registerRocdl],
  ['scf', registerScf],
  ['std', registerStd],
  ['tensor', registerTensor],
  ['vector', registerVector],
]);
