import type { DialectBuilder } from '../builder';
import { registerIntegerOps } from '../common/integer-ops';
import { registerCasts } from './casts';
import { registerConstant } from './constant';
import { SELECT } from './select';

export function registerArith(dialect: DialectBuilder): void {
  registerIntegerOps(dialect, 'arith');
  dialect.hasEveryRule();
  registerCasts(dialect);
  registerConstant(dialect);
  dialect.op('arith.select', SELECT);
}
