/** Ops that take vectors apart and put their elements together again. */
import { integersOf } from '../../ir/attribute-queries';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, elementCount, shapeOf } from '../../ir/type-queries';
import { DYNAMIC, type Type, vectorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { registerIndexListDirectives } from '../common/index-list';
import { integerList } from '../common/shaped';
import { shapesDiffer, vectorOf } from './queries';

/** A few characters of text can ask for more results than fit in memory. */
const MOST_RESULTS = 1 << 16;

const POISON_INDEX = -1;

export function registerElements(dialect: DialectBuilder): void {
  registerIndexListDirectives(dialect);
  dialect.op('vector.shuffle', { inferResults: inferShuffle });
  dialect.op('vector.to_elements', { inferResults: inferToElements });
  dialect.releases(19).op('vector.extract', { verify: verifyExtract });
  dialect.releases(21).op('vector.insert', { verify: verifyInsert });
  dialect.releases(16).op('vector.shuffle', { verify: verifyShuffle });
  dialect.op('vector.deinterleave', { verify: verifyDeinterleave });
}

function inferShuffle(parser: OpParser): Type[] {
  const { shape, element } = vectorOf(parser.draft.operands[0]);
  const mask = integersOf(parser.addedAttribute('mask')) ?? notUnderstood();
  return [vectorType([Math.max(1, mask.length), ...shape.slice(1)], element)];
}

function inferToElements(parser: OpParser): Type[] {
  const { shape, element } = vectorOf(parser.draft.operands[0]);
  const count = elementCount(shape);
  return count <= MOST_RESULTS ? new Array<Type>(count).fill(element) : notUnderstood();
}

function verifyExtract(verifier: Verifier): void {
  const { op } = verifier;
  const { shape, element, scalable } = vectorOf(op.operands[0]);
  const result = op.results[0].type;
  if (shapeOf(result)?.length === 0) verifier.failPlain('expected a scalar instead of a 0-d vector as the result type');
  const position = integerList(op, 'static_position');
  if (position.filter((index) => index === DYNAMIC).length !== op.operands.length - 1) {
    verifier.fail(
      'mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) -- this can only happen due to an incorrect fold/rewrite',
    );
  }
  const depth = position.length;
  if (depth > shape.length) verifier.fail('expected position attribute of rank no greater than vector rank');
  verifyPosition(verifier, position, shape, 'vector dimension or poison (-1)');
  const inferred = depth === shape.length ? element : vectorType(shape.slice(depth), element, scalable.slice(depth));
  if (differ(inferred, result) && !wraps(inferred, result) && !wraps(result, inferred)) {
    verifier.fail(
      `inferred type(s) ${quoteType(inferred)} are incompatible with return type(s) of operation ${quoteType(result)}`,
    );
  }
}

/** A vector of one element may stand for that element. */
const wraps = (type: Type, element: Type): boolean =>
  type.kind === 'vector' && !shapesDiffer(type.shape, [1]) && !differ(type.element, element);

function verifyInsert(verifier: Verifier): void {
  const { op } = verifier;
  const source = op.operands[0].type;
  const { shape } = vectorOf(op.operands[1]);
  const rank = source.kind === 'vector' ? source.shape.length : undefined;
  if (rank === 0) verifier.failPlain('expected a scalar instead of a 0-d vector as the source operand');
  const position = integerList(op, 'static_position');
  if (position.length > shape.length)
    verifier.fail('expected position attribute of rank no greater than dest vector rank');
  if (position.length + (rank ?? 0) !== shape.length) {
    verifier.fail(
      `expected position attribute rank ${rank ? '+ source rank to match' : 'to match the'} dest vector rank`,
    );
  }
  verifyPosition(verifier, position, shape, 'dest vector dimension');
}

function verifyPosition(
  verifier: Verifier,
  position: readonly number[],
  shape: readonly number[],
  limit: string,
): void {
  const wrong = position.findIndex((index, dimension) => index !== DYNAMIC && !selects(index, shape[dimension]));
  if (wrong < 0) return;
  verifier.fail(
    `expected position attribute #${wrong + 1} to be a non-negative integer smaller than the corresponding ${limit}`,
    { hint: `The index is ${position[wrong]} and the dimension has ${shape[wrong]} elements.` },
  );
}

const selects = (index: number, size: number): boolean => index === POISON_INDEX || (index >= 0 && index < size);

function verifyShuffle(verifier: Verifier): void {
  const { op } = verifier;
  const [first, second, result] = [...op.operands, ...op.results].map((value) => vectorOf(value).shape);
  if (first.length !== second.length || result.length !== Math.max(1, first.length)) verifier.fail('rank mismatch');
  if (first.some((size, index) => index > 0 && (size !== second[index] || size !== result[index]))) {
    verifier.fail('dimension mismatch');
  }
  const mask = integerList(op, 'mask');
  if (mask.length === 0) verifier.fail('invalid mask length');
  if (mask.length !== result[0]) verifier.fail('mask length mismatch');
  const count = (first[0] ?? 1) + (second[0] ?? 1);
  const wrong = mask.findIndex((index) => !selects(index, count));
  if (wrong >= 0) verifier.fail(`mask index #${wrong + 1} out of range`, { hint: `The last index is ${count - 1}.` });
}

function verifyDeinterleave(verifier: Verifier): void {
  if ((vectorOf(verifier.op.operands[0]).shape.at(-1) ?? 0) % 2 === 0) return;
  verifier.fail('failed to verify that the trailing dimension of the source vector has an even number of elements');
}
