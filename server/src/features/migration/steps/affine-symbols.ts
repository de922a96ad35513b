/** From LLVM 21 on, `affine.apply` takes what follows an induction variable as a dimension, never as a symbol. */
import type { AffineExpression } from '../../../ir/affine';
import { affineBinary, affineDimension, affineSymbol } from '../../../ir/affine-expressions';
import { affineMap } from '../../../ir/affine-maps';
import { printAttribute } from '../../../ir/print';
import type { Use, Value } from '../../../ir/value';
import type { OpSite } from '../op-site';
import { left, type Outcome } from '../step';

/** Ops are met in text order, so the operands of one have been seen before it. */
const followers = new WeakSet<Value>();

function followsInductionVariable({ value }: Use): boolean {
  if (!value?.argumentOf) return value !== undefined && followers.has(value);
  const { name } = value.argumentOf.owner;
  return name === 'affine.parallel' || (name === 'affine.for' && value.index === 0);
}

export function passAsDimensions(site: OpSite): Outcome {
  const { op } = site;
  const map = op.attribute('map');
  if (op.operands.some(followsInductionVariable)) followers.add(op.results[0]);
  if (map?.kind !== 'affine-map') return undefined;
  const symbols = op.operands.slice(map.dimensions);
  const moved = symbols.filter(followsInductionVariable);
  const kept = symbols.filter((use) => !moved.includes(use));
  const written = site.match(/(?:#[\w$.-]+|affine_map<[^>]*->[^>]*>)\s*\([^)]*\)\s*\[[^\]]*\]/);
  if (moved.length === 0 || site.isGeneric || !written) return undefined;
  let isAffine = true;
  const substitute = (expression: AffineExpression): AffineExpression => {
    if (expression.kind === 'symbol') {
      const use = symbols[expression.position];
      return moved.includes(use)
        ? affineDimension(map.dimensions + moved.indexOf(use))
        : affineSymbol(kept.indexOf(use));
    }
    if (expression.kind !== 'binary') return expression;
    const { operator } = expression;
    const [first, second] = [substitute(expression.left), substitute(expression.right)];
    isAffine &&= operator === '+' || second.isSymbolic || (operator === '*' && first.isSymbolic);
    return isAffine ? affineBinary(operator, first, second) : expression;
  };
  const results = map.results.map(substitute);
  if (!isAffine) return left(`${moved[0].name} must become a dimension, and the map would then not be affine`);
  const list = (uses: readonly Use[]): string => uses.map((use) => site.name(use)).join(', ');
  const dimensions = [...op.operands.slice(0, map.dimensions), ...moved];
  const operands = `(${list(dimensions)})${kept.length > 0 ? `[${list(kept)}]` : ''}`;
  return site.replace(written, printAttribute(affineMap(dimensions.length, kept.length, results)) + operands);
}
