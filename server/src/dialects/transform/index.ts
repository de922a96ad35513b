/** The `transform` dialect with upstream's extensions. Older releases have their tables alone. */
import type { DialectBuilder } from '../builder';
import { registerContainers } from './containers';
import { registerNamedSequences } from './named-sequences';
import { registerOptions } from './options';
import { registerSyntax } from './syntax';

export function registerTransform(everyRelease: DialectBuilder): void {
  const dialect = everyRelease.releases(22);
  registerContainers(dialect);
  registerNamedSequences(dialect);
  registerOptions(dialect);
  registerSyntax(dialect);
  dialect.lacks('transform.sequence', 'a second consumer of a handle, where an op states its effects in C++');
}
