import type { DialectBuilder } from '../builder';
import { registerConditionals } from './conditionals';
import { registerForeachThread } from './foreach-thread';
import { registerInlineReductions } from './inline-reductions';
import { registerLoops } from './loops';
import { registerParallelLoops } from './parallel-loops';
import { registerPaths } from './paths';
import { registerReductions } from './reductions';

export function registerScf(dialect: DialectBuilder): void {
  registerPaths(dialect);
  dialect.hasEveryRule();
  registerConditionals(dialect);
  registerLoops(dialect);
  registerParallelLoops(dialect);
  registerReductions(dialect);
  registerForeachThread(dialect);
  registerInlineReductions(dialect.releases(0, 17));
}
