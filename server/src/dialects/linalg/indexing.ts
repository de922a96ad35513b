/** Checks the shapes of a structured op's operands against its indexing maps. */
import type { AffineExpression, AffineMap } from '../../ir/affine';
import { affineMap } from '../../ir/affine-maps';
import { printAffineMap } from '../../ir/affine-print';
import { elementsOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { DYNAMIC } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import { extentsOf } from './operands';

/** The operand's dimension from which a loop takes its size. */
interface Bound {
  readonly operand: number;
  readonly dimension: number;
  readonly size: number;
}

export const writtenMaps = (op: Operation, name = 'indexing_maps'): AffineMap[] | undefined =>
  elementsOf(op.attribute(name))?.map((map) => (map.kind === 'affine-map' ? map : notUnderstood()));

export function verifyIndexing(verifier: Verifier, maps: readonly AffineMap[], loopCount: number): void {
  const { operands } = verifier.op;
  const fail = (message: string, hint?: string): never => verifier.fail(message, { hint, stage: 'exit' });
  if (maps.length !== operands.length) {
    fail(
      `expected the number of indexing_map (${maps.length}) to be equal to the number of input/output operands (${operands.length})`,
    );
  }
  const bounds = new Map<number, Bound>();
  maps.forEach(({ symbols, results }, operand) => {
    const shape = extentsOf(operands[operand]);
    if (symbols > 0) fail(`unexpected symbols in indexing_map #${operand}`);
    if (results.length !== shape.length) {
      fail(
        `expected operand #${operand} rank (${shape.length}) to match the result rank of indexing_map (${results.length})`,
        `${operands[operand].name} is a ${quoteType(operands[operand].type)}.`,
      );
    }
    results.forEach((result, dimension) => {
      if (result.kind === 'dimension' && !bounds.has(result.position))
        bounds.set(result.position, { operand, dimension, size: shape[dimension] });
    });
  });
  const dimensions = maps.reduce((most, map) => Math.max(most, map.dimensions), 0);
  const loops = Array.from({ length: dimensions }, (_, loop) => {
    const bound = bounds.get(loop);
    if (bound) return bound;
    const results = maps.flatMap((map) => map.results);
    return fail(
      `invalid indexing maps are non-invertible: (${printAffineMap(affineMap(dimensions, 0, results))})`,
      `No map has d${loop} alone as a result, so that loop has no size.`,
    );
  });
  if (loops.every(({ size }) => size !== DYNAMIC)) verifyExtents(verifier, maps, loops);
  const misfit = maps.findIndex((map) => map.dimensions !== loopCount);
  if (misfit >= 0) fail(`expected indexing_map #${misfit} to have ${loopCount} dim(s) to match the number of loops`);
}

/** As in MLIR, only the first and the last iteration are tried. */
function verifyExtents(verifier: Verifier, maps: readonly AffineMap[], loops: readonly Bound[]): void {
  const { operands } = verifier.op;
  maps.forEach((map, operand) => {
    extentsOf(operands[operand]).forEach((size, dimension) => {
      if (size === DYNAMIC || size === 0) return;
      const index = map.results[dimension];
      const ends = [valueAt(index, () => 0), valueAt(index, (loop) => loops[loop].size - 1)];
      if (!ends.every(Number.isSafeInteger)) return;
      if (Math.min(...ends) < 0) {
        const message = `unexpected result less than 0 at expression #${dimension} in ${printAffineMap(map)}`;
        verifier.fail(message, { stage: 'exit' });
      }
      const needed = Math.max(...ends) + 1;
      const source = index.kind === 'dimension' ? loops[index.position] : undefined;
      if (source ? needed === size : needed <= size) return;
      verifier.fail(
        `inferred input/output operand #${operand} has shape's dimension #${dimension} to be ${source ? '' : 'greater than or equal to '}${needed}, but found ${size}`,
        {
          hint:
            source &&
            `One loop runs along dimension ${source.dimension} of ${operands[source.operand].name} and dimension ${dimension} of ${operands[operand].name}.`,
          stage: 'exit',
        },
      );
    });
  });
}

function valueAt(expression: AffineExpression, loopValue: (loop: number) => number): number {
  if (expression.kind === 'constant') return expression.value;
  if (expression.kind !== 'binary') return loopValue(expression.position);
  const [left, right] = [valueAt(expression.left, loopValue), valueAt(expression.right, loopValue)];
  switch (expression.operator) {
    case '+':
      return left + right;
    case '*':
      return left * right;
    case 'mod':
      return right > 0 ? left - right * Math.floor(left / right) : Number.NaN;
    case 'floordiv':
      return Math.floor(left / right);
    case 'ceildiv':
      return Math.ceil(left / right);
  }
}
