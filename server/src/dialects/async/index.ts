/** The async dialect, with which host code overlaps its launches. */
import type { RegisterDialect } from '../builder';
import { registerFunctions } from './functions';
import { registerTasks } from './tasks';
import { parseValueType } from './types';

export const registerAsync: RegisterDialect = (dialect) => {
  dialect.releases(22).hasEveryRule();
  dialect.type('async.value', { parse: parseValueType });
  registerFunctions(dialect);
  registerTasks(dialect);
};
