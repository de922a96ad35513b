import type { DialectBuilder } from '../builder';
import { registerSelect } from './select';

export function registerArith(dialect: DialectBuilder): void {
  registerSelect(dialect);
}
