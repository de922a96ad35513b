import { registerAcc } from './acc';
import { registerAffine } from './affine';
import { registerAmdgpu } from './amdgpu';
import { registerArith } from './arith';
import { registerAsync } from './async';
import { registerBufferization } from './bufferization';
import type { RegisterDialect } from './builder';
import { registerBuiltin } from './builtin';
import { registerCf } from './cf';
import { registerComplex } from './complex';
import { registerCuf } from './cuf';
import { registerDlti } from './dlti';
import { registerFir } from './fir';
import { registerFunc } from './func';
import { registerGpu } from './gpu';
import { registerHlfir } from './hlfir';
import { registerIndex } from './index/index';
import { registerLinalg } from './linalg';
import { registerLlvm } from './llvm';
import { registerMemRef } from './memref';
import { registerNvgpu } from './nvgpu';
import { registerNvvm } from './nvvm';
import { registerOmp } from './omp';
import { registerQuant } from './quant';
import { registerRocdl } from './rocdl';
import { registerScf } from './scf';
import { registerSparseTensor } from './sparse-tensor';
import { registerSpirv } from './spirv';
import { registerStd } from './std';
import { registerEmitC, registerIrdl, registerShard, registerTosa, withFunctions } from './table-only';
import { registerTensor } from './tensor';
import { registerTransform } from './transform';
import { registerVector } from './vector';
import { registerXegpu } from './xegpu';
import { registerXevm } from './xevm';

/** The hand-written half of each dialect that has one. */
export const HAND_WRITTEN: ReadonlyMap<string, RegisterDialect> = new Map<string, RegisterDialect>([
  // One line a dialect, in alphabetical order.
  ['acc', registerAcc],
  ['affine', registerAffine],
  ['amdgpu', registerAmdgpu],
  ['arith', registerArith],
  ['async', registerAsync],
  ['bufferization', registerBufferization],
  ['builtin', registerBuiltin],
  ['cf', registerCf],
  ['complex', registerComplex],
  ['cuf', registerCuf],
  ['dlti', registerDlti],
  ['emitc', registerEmitC],
  ['fir', registerFir],
  ['func', registerFunc],
  ['gpu', registerGpu],
  ['hlfir', registerHlfir],
  ['index', registerIndex],
  ['irdl', registerIrdl],
  ['linalg', registerLinalg],
  ['llvm', registerLlvm],
  ['memref', registerMemRef],
  ['mesh', registerShard],
  ['ml_program', withFunctions('ml_program.func', 'ml_program.subgraph')],
  ['nvgpu', registerNvgpu],
  ['nvvm', registerNvvm],
  ['omp', registerOmp],
  ['pdl_interp', withFunctions('pdl_interp.func')],
  ['quant', registerQuant],
  ['rocdl', registerRocdl],
  ['scf', registerScf],
  ['shape', withFunctions('shape.func')],
  ['shard', registerShard],
  ['sparse_tensor', registerSparseTensor],
  ['spirv', registerSpirv],
  ['std', registerStd],
  ['tensor', registerTensor],
  ['tosa', registerTosa],
  ['transform', registerTransform],
  ['vector', registerVector],
  ['xegpu', registerXegpu],
  ['xevm', registerXevm],
]);
