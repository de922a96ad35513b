/** The `MxNxK` of a matrix product, and the share of each matrix that one lane holds. */
import { integerAttribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { elementTypeOrSelf } from '../../ir/type-queries';
import { I32, type Type, vectorType } from '../../ir/types';
import { parseDimensionList } from '../../syntax/builtin/types';
import type { DialectBuilder } from '../builder';
import { unsignedAttribute } from '../common/operands';

export interface MatrixShape {
  readonly m: number;
  readonly n: number;
  readonly k: number;
}

export function registerMatrixShape(dialect: DialectBuilder): void {
  dialect.directive('MNKDimensionList', (parser, ...slots) => {
    const sizes = parseDimensionList(parser, false, false);
    if (sizes.length !== slots.length) {
      parser.failCustom('expected 3 dimensions in MNK dimension list', { hint: 'Write MxNxK, as in 16x16x32.' });
    }
    for (let index = 0; index < sizes.length; index++) slots[index].attribute = integerAttribute(sizes[index] | 0, I32);
  });
}

export function matrixShapeOf(op: Operation): MatrixShape {
  return { m: unsignedAttribute(op, 'm'), n: unsignedAttribute(op, 'n'), k: unsignedAttribute(op, 'k') };
}

/** The type that holds `length` elements of `type`'s kind, quoted for a hint. */
export function quoteResized(type: Type, length: number): string {
  const element = elementTypeOrSelf(type);
  return quoteType(length === 1 ? element : vectorType([length], element));
}
