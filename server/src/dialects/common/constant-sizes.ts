/** Folds the ops that sizes pass through apart from arithmetic: static dimensions, affine maps and lowering casts. */
import type { AffineExpression } from '../../ir/affine';
import { affineBinary, affineConstant, constantOf } from '../../ir/affine-expressions';
import type { Operation } from '../../ir/operation';
import { DYNAMIC } from '../../ir/types';
import type { Use } from '../../ir/value';

export const SIZE_OPS: ReadonlySet<string> = new Set([
  'memref.dim',
  'tensor.dim',
  'affine.apply',
  'affine.min',
  'affine.max',
  'builtin.unrealized_conversion_cast',
]);

/** A taller expression may have very many leaves. */
const MOST_HEIGHT = 8;

export function foldSize(op: Operation, integerAt: (use: Use) => bigint | undefined): bigint | undefined {
  const { name, operands } = op;
  if (name.startsWith('affine.')) return foldMap(op, integerAt);
  if (name.endsWith('.dim')) {
    const type = operands.length === 2 ? operands[0].type : undefined;
    const size = type && 'shape' in type ? type.shape?.[Number(integerAt(operands[1]))] : undefined;
    return size === undefined || size === DYNAMIC ? undefined : BigInt(size);
  }
  // Only the cast that lowering `index` leaves behind has a known meaning.
  const isIndexCast = operands.length === 1 && [operands[0], op.results[0]].some(({ type }) => type.kind === 'index');
  return isIndexCast ? integerAt(operands[0]) : undefined;
}

function foldMap(op: Operation, integerAt: (use: Use) => bigint | undefined): bigint | undefined {
  const map = op.attribute('map');
  if (map?.kind !== 'affine-map' || op.operands.length !== map.dimensions + map.symbols) return undefined;
  if (map.results.length === 0 || map.results.some(({ height }) => height > MOST_HEIGHT)) return undefined;
  const inputs: number[] = [];
  for (const use of op.operands) {
    const input = Number(integerAt(use));
    if (!Number.isSafeInteger(input)) return undefined;
    inputs.push(input);
  }
  const substitute = (expression: AffineExpression): AffineExpression => {
    if (expression.kind === 'constant') return expression;
    if (expression.kind === 'binary')
      return affineBinary(expression.operator, substitute(expression.left), substitute(expression.right));
    return affineConstant(inputs[expression.position + (expression.kind === 'symbol' ? map.dimensions : 0)]);
  };
  const results = map.results.map((result) => constantOf(substitute(result)) ?? Number.NaN);
  const result = op.name === 'affine.max' ? Math.max(...results) : Math.min(...results);
  return Number.isSafeInteger(result) ? BigInt(result) : undefined;
}
