/** The atomic ops, which moved to `memref` unchanged but for their prefix. */
import type { DialectBuilder } from '../builder';
import { registerAtomics as registerMemRefAtomics } from '../memref/atomics';

export function registerAtomics(dialect: DialectBuilder): void {
  registerMemRefAtomics(underStdNames(dialect));
}

function underStdNames(dialect: DialectBuilder): DialectBuilder {
  const rename = (name: string): string => name.replace('memref.', 'std.');
  return {
    ...dialect,
    releases: (first, last) => underStdNames(dialect.releases(first, last)),
    op: (names, hooks) => dialect.op([names].flat().map(rename), hooks),
  };
}
