import type { DialectBuilder } from '../builder';
import { registerBranches } from './branches';
import { registerSwitch } from './switch';

export function registerCf(dialect: DialectBuilder): void {
  dialect.hasEveryRule();
  registerBranches(dialect, 'cf');
  registerSwitch(dialect, 'cf');
}
