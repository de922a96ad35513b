/** Ops that give the same elements another shape or type. */
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { bitWidth, differ, hasStaticShape, shapesAreCompatible } from '../../ir/type-queries';
import { type ShapedType, tensorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import {
  parseReshape,
  reassociationOf,
  verifyCollapsedSizes,
  verifyContiguousGroups,
  verifyOutputShape,
  verifyReshapeElements,
  verifyShapeOperand,
} from '../common/reshapes';
import { multiplySizes, type Ranked, rankedTypeOf, shapedCastVerifier, shapedTypeOf } from '../common/shaped';

export function registerReshapes(dialect: DialectBuilder): void {
  dialect.op('tensor.cast', { verify: shapedCastVerifier(shapedTypeOf, castObstacle) });
  dialect.op('tensor.bitcast', { verify: shapedCastVerifier(shapedTypeOf, bitcastObstacle) });
  dialect.op('tensor.reshape', { verify: verifyReshape });
  dialect.releases(0, 14).op(['tensor.expand_shape', 'tensor.collapse_shape'], { parse: parseReshape });
  dialect.op('tensor.expand_shape', { verify: verifyExpandShape });
  dialect.op('tensor.collapse_shape', { verify: verifyCollapseShape });
}

const castObstacle = (source: ShapedType, result: ShapedType): string | undefined =>
  differ(source.element, result.element) ? 'The element types differ.' : shapeObstacle(source, result);

function bitcastObstacle(source: ShapedType, result: ShapedType): string | undefined {
  const [from, to] = [source, result].map(({ element }) => bitWidth(element) ?? notUnderstood());
  return from === to ? shapeObstacle(source, result) : `The elements have ${from} and ${to} bits.`;
}

const shapeObstacle = (source: ShapedType, result: ShapedType): string | undefined =>
  shapesAreCompatible(source.shape, result.shape) ? undefined : 'The ranks or static sizes differ.';

function verifyReshape(verifier: Verifier): void {
  verifyReshapeElements(verifier);
  const values = [verifier.op.operands[0], verifier.op.results[0]];
  if (values.every(({ type }) => hasStaticShape(type))) {
    const [from, to] = values.map((value) => rankedTypeOf(value).shape.reduce(multiplySizes, 1));
    if (from !== to) {
      verifier.fail('source and destination tensor should have the same number of elements', {
        hint: `They have ${from} and ${to}.`,
      });
    }
  }
  verifyShapeOperand(verifier);
}

function verifyExpandShape(verifier: Verifier): void {
  verifyOutputShape(verifier, 'dims');
  verifyCollapse(verifier, rankedTypeOf(verifier.op.results[0]), rankedTypeOf(verifier.op.operands[0]));
}

function verifyCollapseShape(verifier: Verifier): void {
  if (reassociationOf(verifier.op).some((group) => group.length === 0)) {
    verifier.fail('reassociation indices must not be empty');
  }
  verifyCollapse(verifier, rankedTypeOf(verifier.op.operands[0]), rankedTypeOf(verifier.op.results[0]));
}

function verifyCollapse(verifier: Verifier, expanded: Ranked, collapsed: Ranked): void {
  const rank = collapsed.shape.length;
  if (expanded.shape.length < rank) {
    verifier.fail(
      `expected the expanded type, ${quoteType(expanded)} to have a higher (or same) rank ` +
        `than the collapsed type, ${quoteType(collapsed)}.`,
    );
  }
  const groups = reassociationOf(verifier.op);
  if (groups.length !== rank) {
    verifier.fail(`expected collapsed rank (${rank}) to equal the number of reassociation maps (${groups.length}).`);
  }
  verifyContiguousGroups(verifier, groups, expanded.shape.length);
  verifyCollapsedSizes(verifier, groups, expanded.shape, collapsed.shape);
  if (differ(expanded.element, collapsed.element)) {
    const expected = tensorType(collapsed.shape, expanded.element);
    verifier.fail(`expected collapsed type to be ${quoteType(expected)}, but got ${quoteType(collapsed)}`);
  }
}
