/** The index dialect. Only its casts have a rule that the table lacks. */

import { isOpaque } from '../../ir/type-queries';
import type { RegisterDialect } from '../builder';
import { type CastRule, castVerifier } from '../common/casts';
import { registerIntegerOps } from '../common/integer-ops';

const toOrFromIndex: CastRule = (from, to) =>
  (from.kind === 'index') === (to.kind === 'index') && !isOpaque(from) && !isOpaque(to)
    ? "Exactly one of the two types must be 'index'."
    : undefined;

export const registerIndex: RegisterDialect = (dialect) => {
  registerIntegerOps(dialect, 'index');
  dialect.hasEveryRule();
  dialect.op(['index.casts', 'index.castu'], { verify: castVerifier(toOrFromIndex) });
};
