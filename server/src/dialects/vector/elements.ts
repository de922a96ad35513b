/** Ops that take vectors apart and put their elements together again. */
import { integersOf } from '../../ir/attribute-queries';
import { notUnderstood } from '../../ir/problem';
import { elementCount } from '../../ir/type-queries';
import { type Type, type VectorType, vectorType } from '../../ir/types';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { registerIndexListDirectives } from '../common/index-list';

/** A few characters of text can ask for more results than fit in memory. */
const MOST_RESULTS = 1 << 16;

export function registerElements(dialect: DialectBuilder): void {
  registerIndexListDirectives(dialect);
  dialect.op('vector.shuffle', { inferResults: inferShuffle });
  dialect.op('vector.to_elements', { inferResults: inferToElements });
}

function inferShuffle(parser: OpParser): Type[] {
  const { shape, element } = sourceVector(parser);
  const mask = integersOf(parser.addedAttribute('mask')) ?? notUnderstood();
  return [vectorType([Math.max(1, mask.length), ...shape.slice(1)], element)];
}

function inferToElements(parser: OpParser): Type[] {
  const { shape, element } = sourceVector(parser);
  const count = elementCount(shape);
  return count <= MOST_RESULTS ? new Array<Type>(count).fill(element) : notUnderstood();
}

function sourceVector({ draft }: OpParser): VectorType {
  const { type } = draft.operands[0];
  return type.kind === 'vector' ? type : notUnderstood();
}
