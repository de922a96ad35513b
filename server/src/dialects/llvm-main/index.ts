/**
 * LLVM main, as far as we know it: the newest release's tables with the forms that have changed since. It has no new
 * ops, which are read as opaque; importing main's own tables gives those.
 */
import { RELEASES } from '../../ods/load';
import type { DialectSpec, OpSpec } from '../../ods/schema';

/** Stands for main in `releases(...)`. Detection may choose it, and nothing can pin it. */
export const LLVM_MAIN: number = Math.max(...RELEASES) + 1;

/** By op name. */
const CHANGES: ReadonlyMap<string, (spec: OpSpec) => OpSpec> = new Map();

export function withChangesOfMain(table: DialectSpec): DialectSpec {
  return {
    ...table,
    op(name) {
      const spec = table.op(name);
      return spec && (CHANGES.get(name)?.(spec) ?? spec);
    },
  };
}
