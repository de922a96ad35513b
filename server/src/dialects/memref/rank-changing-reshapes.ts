/** `expand_shape` and `collapse_shape` as they were while both had to change the rank and shared the tensor ops' rules. */
import { quoteType } from '../../ir/print';
import { DYNAMIC, type MemRefType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { parseReshape, reassociationOf, verifyCollapsedSizes, verifyContiguousGroups } from '../common/reshapes';
import type { Ranked } from '../common/shaped';
import { rankedMemRefOf } from './type-queries';

export function registerRankChangingReshapes(dialect: DialectBuilder): void {
  dialect.op(['memref.expand_shape', 'memref.collapse_shape'], { parse: parseReshape });
  dialect.op('memref.expand_shape', {
    verify(verifier) {
      const [source, result] = [verifier.op.operands[0], verifier.op.results[0]].map(rankedMemRefOf);
      verifyShapes(verifier, result, source);
      reassociationOf(verifier.op).forEach((group, index) => {
        const dynamic = group.filter((dimension) => result.shape[dimension] === DYNAMIC).slice(0, 2);
        if (dynamic.length < 2) return;
        verifier.fail(`invalid to have a single dimension (${index}) expanded into multiple dynamic dims (${dynamic})`);
      });
    },
  });
  dialect.op('memref.collapse_shape', {
    verify: (verifier) =>
      verifyShapes(verifier, rankedMemRefOf(verifier.op.operands[0]), rankedMemRefOf(verifier.op.results[0])),
  });
}

function verifyShapes(verifier: Verifier, expanded: Ranked<MemRefType>, collapsed: Ranked<MemRefType>): void {
  const [high, low] = [expanded.shape.length, collapsed.shape.length];
  if (high < low) {
    verifier.fail(
      `expected the type ${quoteType(expanded)} to have higher rank than the type = ${quoteType(collapsed)}`,
    );
  }
  if (high === 0) verifier.fail('expected non-zero memref ranks');
  if (high === low) verifier.fail('expected to collapse or expand dims');
  if (low === 0) {
    if (expanded.shape.every((size) => size === 1)) return;
    verifier.fail('invalid to reshape tensor/memref with non-unit extent dimensions to zero-rank tensor/memref');
  }
  const groups = reassociationOf(verifier.op);
  if (groups.length !== low) {
    verifier.fail(
      `expected rank of the collapsed type(${low}) to be the number of reassociation maps(${groups.length})`,
    );
  }
  verifyContiguousGroups(verifier, groups, high);
  verifyCollapsedSizes(verifier, groups, expanded.shape, collapsed.shape);
}
