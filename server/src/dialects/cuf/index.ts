/** CUDA Fortran, as flang lowers it. */
import type { DialectBuilder } from '../builder';
import { registerKernels } from './kernels';
import { registerMemory } from './memory';

export function registerCuf(builder: DialectBuilder): void {
  const dialect = builder.releases(22);
  registerMemory(dialect);
  registerKernels(dialect);
  dialect.hasEveryRule();
}
