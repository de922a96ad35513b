import type { DialectBuilder } from '../builder';
import { registerCasts } from './casts';
import { registerConstant } from './constant';
import { SELECT } from './select';

export function registerArith(dialect: DialectBuilder): void {
  dialect.hasEveryRule();
  registerCasts(dialect);
  registerConstant(dialect);
  dialect.op('arith.select', SELECT);
}
