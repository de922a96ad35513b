/** What the ops that compute an index must satisfy. */
import type { AffineMap } from '../../ir/affine';
import { integersOf } from '../../ir/attribute-queries';
import { notUnderstood } from '../../ir/problem';
import { DYNAMIC } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { affineMapAttribute } from '../common/operands';
import { LLVM_MAIN } from '../llvm-main/release';
import { inputCount } from './inputs';
import { FIRST_VALIDITY_RELEASE, isValidDimension, isValidSymbol } from './operand-validity';

export function registerIndexRules(dialect: DialectBuilder): void {
  dialect.op(['affine.apply', 'affine.min', 'affine.max'], { verify: verifyMap });
  const current = dialect.releases(FIRST_VALIDITY_RELEASE);
  current.op('affine.apply', { verify: verifyApply });
  current.op(['affine.min', 'affine.max'], { verify: verifyExtremum });
  current.op('affine.delinearize_index', { verify: verifyDelinearize });
  current.op('affine.linearize_index', { verify: verifyLinearize });
  // Only main has it on vectors, whose text a release reads without a syntax error.
  dialect.releases(13, LLVM_MAIN - 1).op('affine.delinearize_index', {
    hasMoved: ({ results }) => results[0]?.type.kind === 'vector',
  });
}

function verifyApply(verifier: Verifier): void {
  const map = verifyMap(verifier);
  if (map.results.length !== 1) verifier.fail('mapping must produce one value');
  for (const use of verifier.op.operands.slice(map.dimensions)) {
    if (isValidSymbol(verifier, use) || !isValidDimension(verifier, use)) continue;
    verifier.failPlain('dimensional operand cannot be used as a symbol', {
      hint: `${use.name} follows an affine induction variable: pass it in (...), not in [...].`,
      since: 21,
    });
  }
}

function verifyExtremum(verifier: Verifier): void {
  if (verifyMap(verifier).results.length === 0) verifier.fail('affine map expect at least one result');
}

function verifyMap(verifier: Verifier): AffineMap {
  const map = affineMapAttribute(verifier.op, 'map');
  if (verifier.op.operands.length !== inputCount(map)) {
    verifier.fail('operand count and affine map dimension and symbol count must match');
  }
  return map;
}

function verifyDelinearize(verifier: Verifier): void {
  const message = 'should return an index for each basis element and up to one extra index';
  const basis = verifyBasis(verifier, verifier.op.results.length, message);
  if (basis.some((size) => size <= 0 && size !== DYNAMIC))
    verifier.fail('no basis element may be statically non-positive');
}

function verifyLinearize(verifier: Verifier): void {
  const message = 'should be passed a basis element for each index except possibly the first';
  verifyBasis(verifier, verifier.op.operandGroup('multi_index').length, message);
}

/** A basis has a size for each index, and may leave out the outermost. */
function verifyBasis(verifier: Verifier, indices: number, message: string): readonly number[] {
  const basis = integersOf(verifier.op.attribute('static_basis')) ?? notUnderstood();
  if (indices !== basis.length && indices !== basis.length + 1) verifier.fail(message);
  if (basis.filter((size) => size === DYNAMIC).length !== verifier.op.operandGroup('dynamic_basis').length) {
    verifier.fail(
      'mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) -- this can only happen due to an incorrect fold/rewrite',
    );
  }
  return basis;
}
