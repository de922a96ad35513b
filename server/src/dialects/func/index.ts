import type { DialectBuilder } from '../builder';
import { registerCalls } from './calls';
import { registerFunctions } from './functions';

export function registerFunc(dialect: DialectBuilder): void {
  dialect.hasEveryRule();
  registerFunctions(dialect);
  registerCalls(dialect);
}
