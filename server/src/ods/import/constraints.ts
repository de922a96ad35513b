import type { Constraint } from '../schema';
import { conditionOf, normalize } from './cpp';
import type { TableGenRecord } from './records';
import type { Scope } from './translation-scope';

/** Imports a `Constraint` record. One without a summary goes by its name, as in MLIR's messages. */
export function importConstraint<P>(
  record: TableGenRecord,
  translate: (condition: string, scope: Scope) => P,
  scope: Scope,
): Constraint<P> {
  return {
    predicate: translate(normalize(conditionOf(record.record('predicate'))), scope),
    summary: record.string('summary') ?? record.name,
  };
}
