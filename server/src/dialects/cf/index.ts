import type { DialectBuilder } from '../builder';
import { registerEdges } from '../common/edges';
import { registerBranches } from './branches';
import { registerSwitch } from './switch';

export function registerCf(dialect: DialectBuilder): void {
  registerEdges(dialect, 'cf');
  dialect.op('cf.assert', { maySynchronize: false });
  dialect.hasEveryRule();
  registerBranches(dialect, 'cf');
  registerSwitch(dialect, 'cf');
}
