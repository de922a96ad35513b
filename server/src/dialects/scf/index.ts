import type { DialectBuilder } from '../builder';
import { registerConditionals } from './conditionals';
import { registerLoops } from './loops';
import { registerParallelLoops } from './parallel-loops';

export function registerScf(dialect: DialectBuilder): void {
  registerConditionals(dialect);
  registerLoops(dialect);
  registerParallelLoops(dialect);
}
