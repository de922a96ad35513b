import { configSchema } from '../../server/src/project/settings';
import { diagnosticsPage } from './diagnostics';
import { dialectsPage } from './dialects';

/** The generated files, by their paths from the project's root. A test fails when one is stale. */
export const GENERATED: Readonly<Record<string, () => string>> = {
  'docs/diagnostics.md': diagnosticsPage,
  'docs/dialects.md': dialectsPage,
  'schemas/mlir-gpu.schema.json': () => `${JSON.stringify(configSchema(), undefined, 2)}\n`,
};
