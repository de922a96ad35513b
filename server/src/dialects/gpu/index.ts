import { dialectType } from '../../ir/types';
import type { DialectBuilder } from '../builder';
import { registerAsync } from './async';
import { registerCompilation } from './compilation';
import { registerFunctions } from './functions';
import { registerLaunch } from './launch';
import { registerLaunchFunc } from './launch-func';
import { registerMatrices } from './matrices';
import { registerMemory } from './memory';
import { registerReductions } from './reductions';
import { registerSubgroups } from './subgroups';

export function registerGpu(dialect: DialectBuilder): void {
  dialect.unknownType((mnemonic) => `unknown gpu type: ${mnemonic}`);
  for (const name of ['gpu.sparse.dntensor_handle', 'gpu.sparse.spmat_handle', 'gpu.sparse.spgemmop_handle']) {
    dialect.type(name, { parse: () => dialectType(name) });
  }
  registerAsync(dialect);
  registerCompilation(dialect);
  registerFunctions(dialect);
  registerLaunch(dialect);
  registerLaunchFunc(dialect);
  registerMatrices(dialect);
  registerMemory(dialect);
  registerReductions(dialect);
  registerSubgroups(dialect);
}
