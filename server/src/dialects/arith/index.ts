import type { DialectBuilder } from '../builder';
import { registerCasts } from './casts';
import { registerConstant } from './constant';
import { registerSelect } from './select';

export function registerArith(dialect: DialectBuilder): void {
  registerCasts(dialect);
  registerConstant(dialect);
  registerSelect(dialect);
}
