import { dialectType } from '../../ir/types';
import type { DialectBuilder } from '../builder';
import { registerGpuThreads } from '../common/threads';
import { registerAsync } from './async';
import { registerBufferMeanings } from './buffer-meanings';
import { registerCompilation } from './compilation';
import { registerFunctions } from './functions';
import { registerKernelOperands } from './kernel-operands';
import { registerLaunch } from './launch';
import { registerLaunchFunc } from './launch-func';
import { registerMatrices } from './matrices';
import { registerMemory } from './memory';
import { registerReductions } from './reductions';
import { registerStringForms } from './string-forms';
import { registerSubgroups } from './subgroups';

export function registerGpu(dialect: DialectBuilder): void {
  registerGpuThreads(dialect);
  dialect.hasEveryRule();
  dialect.unknownType((mnemonic) => `unknown gpu type: ${mnemonic}`);
  registerHandle(dialect.releases(17), 'gpu.sparse.dntensor_handle');
  registerHandle(dialect.releases(17), 'gpu.sparse.spmat_handle');
  registerHandle(dialect.releases(19), 'gpu.sparse.spgemmop_handle');
  registerAsync(dialect);
  registerBufferMeanings(dialect);
  registerCompilation(dialect);
  registerFunctions(dialect);
  registerKernelOperands(dialect);
  registerLaunch(dialect);
  registerLaunchFunc(dialect);
  registerMatrices(dialect);
  registerMemory(dialect);
  registerReductions(dialect);
  registerSubgroups(dialect);
  registerStringForms(dialect.releases(13, 13));
}

function registerHandle(dialect: DialectBuilder, name: string): void {
  dialect.type(name, { parse: () => dialectType(name) });
}
