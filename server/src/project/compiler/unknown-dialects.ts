/** A compiler that lacks a file's dialects fails in every chunk. That is said once. */
import type { Diagnostic } from '../../analysis/diagnostic';

const UNKNOWN_DIALECT = /^Dialect `([^']*)' not found|^dialect '([^']*)' is unknown/;
/** Early releases say this for a dialect that they lack, too. */
const UNKNOWN_OP = /^custom op '([^'.]*)[^']*' is unknown/;

export function foldUnknownDialects(diagnostics: readonly Diagnostic[], compiler: string): Diagnostic[] {
  const lacking = diagnostics.filter(({ message }) => UNKNOWN_DIALECT.test(message));
  const withUnknownOps = new Set<string>();
  const folded = diagnostics.filter(({ message }) => {
    const dialect = UNKNOWN_OP.exec(message)?.[1];
    if (dialect === undefined) return !UNKNOWN_DIALECT.test(message);
    return !withUnknownOps.has(dialect) && withUnknownOps.add(dialect);
  });
  if (lacking.length === 0) return folded;
  const names = new Set(lacking.map(({ message }) => `'${UNKNOWN_DIALECT.exec(message)?.slice(1).join('')}'`));
  const extent = lacking.length === 1 ? 'this chunk' : `${lacking.length} chunks`;
  const message = `${compiler} does not know ${[...names].join(', ')}, so it did not check ${extent}`;
  return [...folded, { ...lacking[0], code: 'compiler-lacks-dialect', severity: 'warning', message, notes: [] }];
}
