/** Ops that allocate a buffer, and the scope that frees stack buffers. */
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import type { MemRefType } from '../../ir/types';
import type { Verifier, Verify } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { toResults, verifyExits } from '../common/region-flow';
import { dynamicCount, sizesHint, verifyDynamicSizes } from '../common/shaped';
import { hasIdentityLayout, rankedMemRefOf, verifySameElement, verifySameSpace } from './type-queries';

export function registerAllocations(dialect: DialectBuilder): void {
  registerAllocLike(dialect.releases(0, 21), verifyDimensionOperands);
  registerAllocLike(dialect.releases(22), (verifier) => verifyDynamicSizes(verifier, 'dynamicSizes'));
  dialect.op('memref.realloc', { verify: verifyRealloc });
  dialect.op('memref.alloca_scope', {
    parse: parseAllocaScope,
    regionBranch: ({ regions }) => regions.map((region) => ({ region })),
    verify: (verifier) => verifyExits(verifier, verifier.op.regions[0], toResults(verifier.op)),
  });
}

function registerAllocLike(dialect: DialectBuilder, verifySizes: Verify): void {
  const verify: Verify = (verifier) => {
    verifySizes(verifier);
    verifySymbols(verifier);
  };
  dialect.op('memref.alloc', { verify });
  dialect.op('memref.alloca', {
    verify(verifier) {
      verify(verifier);
      if (mayHaveAllocationScope(verifier.op)) return;
      verifier.fail('requires an ancestor op with AutomaticAllocationScope trait', {
        code: 'misplaced-op',
        hint: "Put it in a function or a 'memref.alloca_scope'.",
      });
    },
  });
}

function mayHaveAllocationScope(op: Operation): boolean {
  for (let ancestor = op.parent; ancestor; ancestor = ancestor.parent) {
    const { definition, form, name } = ancestor;
    // No tool can register a generic op whose name has no dialect.
    if (definition ? definition.hasTrait('AutomaticAllocationScope') : form !== 'generic' || name.includes('.'))
      return true;
  }
  return false;
}

function verifyDimensionOperands(verifier: Verifier): void {
  const type = rankedMemRefOf(verifier.op.results[0]);
  if (verifier.op.operandGroup('dynamicSizes').length === dynamicCount(type.shape)) return;
  verifier.fail('dimension operand count does not equal memref dynamic dimension count', { hint: sizesHint(type) });
}

function verifySymbols(verifier: Verifier): void {
  const expected = layoutSymbolCount(rankedMemRefOf(verifier.op.results[0]));
  const given = verifier.op.operandGroup('symbolOperands').length;
  if (given === expected) return;
  verifier.fail(`symbol operand count does not equal memref symbol count: expected ${expected}, got ${given}`, {
    hint: "Give one value in [...] for each symbol or '?' in the layout.",
  });
}

function layoutSymbolCount({ layout }: MemRefType): number {
  if (!layout) return 0;
  if (layout.kind === 'strided') return dynamicCount([layout.offset, ...layout.strides]);
  return layout.kind === 'affine-map' ? layout.symbols : notUnderstood();
}

function verifyRealloc(verifier: Verifier): void {
  const { op } = verifier;
  const [source, result] = [rankedMemRefOf(op.operands[0]), rankedMemRefOf(op.results[0])];
  if (!hasIdentityLayout(source)) verifier.failPlain(`unsupported layout for source memref type ${quoteType(source)}`);
  if (!hasIdentityLayout(result)) verifier.failPlain(`unsupported layout for result memref type ${quoteType(result)}`);
  verifySameSpace(verifier, 'source memref', 'result');
  verifySameElement(verifier, 'source memref');
  const needsSize = dynamicCount(result.shape) > 0;
  if (needsSize === (op.optionalOperand('dynamicResultSize') !== undefined)) return;
  verifier.failPlain(`${needsSize ? 'missing' : 'unnecessary'} dimension operand for result type ${quoteType(result)}`);
}

function parseAllocaScope(parser: OpParser): void {
  parser.addResults(parser.optionalArrowTypes());
  parser.ensureTerminator(parser.region(), 'memref.alloca_scope.return');
  parser.optionalAttributes();
}
