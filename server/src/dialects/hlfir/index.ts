/** Flang's high-level dialect: Fortran's variables, expressions and assignments. */
import type { DialectBuilder } from '../builder';
import { registerDesignators } from './designate';
import { registerExpressions } from './expressions';
import { registerIntrinsics } from './intrinsics';
import { registerOrderedAssignments } from './ordered-assignments';
import { registerTypes } from './types';
import { registerVariables } from './variables';

export function registerHlfir(builder: DialectBuilder): void {
  const dialect = builder.releases(22);
  registerTypes(dialect);
  registerVariables(dialect);
  registerDesignators(dialect);
  registerExpressions(dialect);
  registerIntrinsics(dialect);
  registerOrderedAssignments(dialect);
  dialect.hasEveryRule();
}
