/** The `omp` dialect. Its clauses change with every release, so older ones have their tables alone. */
import type { DialectBuilder } from '../builder';
import { registerClauseSyntax } from './clause-syntax';
import { registerConstructs } from './constructs';
import { registerDataSharing } from './data-sharing';
import { registerKeywords } from './keywords';
import { registerLoops } from './loops';
import { registerOffloading } from './offloading';
import { registerRegionClauses } from './region-clauses';
import { registerSynchronization } from './synchronization';
import { registerWrappers } from './wrappers';

export function registerOmp(everyRelease: DialectBuilder): void {
  const dialect = everyRelease.releases(22);
  registerClauseSyntax(dialect);
  registerConstructs(dialect);
  registerDataSharing(dialect);
  registerKeywords(dialect);
  registerLoops(dialect);
  registerOffloading(dialect);
  registerRegionClauses(dialect);
  registerSynchronization(dialect);
  registerWrappers(dialect);
  dialect.lacks('omp.target', 'that a kernel which reads `host_eval` values holds nothing beside its loop');
}
