/** Ops that take vectors apart and put their elements together again. */

import { integersOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, elementCount, shapeOf } from '../../ir/type-queries';
import { DYNAMIC, type Type, type VectorType, vectorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { registerIndexListDirectives } from '../common/index-list';
import { ELEMENT_OF_FIRST, typeOfOperand, wrongResult } from '../common/inferred-types';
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
  dialect.op('vector.deinterleave', { verify: verifyDeinterleave, inferredTypes: inferHalves });
  dialect.op('vector.interleave', { inferredTypes: (op) => [scaledRows(op, 2)] });
  dialect.op('vector.shuffle', {
    inferredTypes: (op) => [shuffled(vectorOf(op.operands[0]), integerList(op, 'mask'))],
  });
  dialect.op('vector.to_elements', { inferredTypes: (op) => elementTypes(vectorOf(op.operands[0])) });
  dialect.op('vector.extractelement', ELEMENT_OF_FIRST);
  dialect.releases(19).op('vector.extract', { inferredTypes: inferExtract });
  dialect.op(['vector.insert', 'vector.insertelement', 'vector.insert_strided_slice'], typeOfOperand('dest'));
}

const inferShuffle = (parser: OpParser): Type[] => [
  shuffled(vectorOf(parser.draft.operands[0]), integersOf(parser.addedAttribute('mask')) ?? notUnderstood()),
];

const shuffled = ({ shape, element }: VectorType, mask: readonly number[]): Type =>
  vectorType([Math.max(1, mask.length), ...shape.slice(1)], element);

/** The first operand's type, with its last dimension multiplied. */
function scaledRows(op: Operation, factor: number): Type {
  const { shape, element, scalable } = vectorOf(op.operands[0]);
  return vectorType(
    [...shape.slice(0, -1), (shape.at(-1) ?? 1) * factor],
    element,
    shape.length > 0 ? scalable : [false],
  );
}

const hasEvenRows = (op: Operation): boolean => (vectorOf(op.operands[0]).shape.at(-1) ?? 0) % 2 === 0;

function inferHalves(op: Operation): Type[] | undefined {
  if (!hasEvenRows(op) || vectorOf(op.operands[0]).shape.length === 0) return undefined;
  const half = scaledRows(op, 1 / 2);
  return [half, half];
}

function inferExtract(op: Operation): Type[] | undefined {
  const { shape, element, scalable } = vectorOf(op.operands[0]);
  const depth = integerList(op, 'static_position').length;
  if (depth > shape.length) return undefined;
  const inferred = depth === shape.length ? element : vectorType(shape.slice(depth), element, scalable.slice(depth));
  const written = op.results[0]?.type;
  return [written && (wraps(inferred, written) || wraps(written, inferred)) ? written : inferred];
}

const inferToElements = (parser: OpParser): Type[] => elementTypes(vectorOf(parser.draft.operands[0]));

function elementTypes({ shape, element }: VectorType): Type[] {
  const count = elementCount(shape);
  return count <= MOST_RESULTS ? new Array<Type>(count).fill(element) : notUnderstood();
}

function verifyExtract(verifier: Verifier): void {
  const { op } = verifier;
  const { shape } = vectorOf(op.operands[0]);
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
  const [inferred] = inferExtract(op) ?? notUnderstood();
  if (differ(inferred, result)) {
    verifier.fail(
      `inferred type(s) ${quoteType(inferred)} are incompatible with return type(s) of operation ${quoteType(result)}`,
      wrongResult(op),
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
  if (mask.length !== result[0]) verifier.fail('mask length mismatch', wrongResult(op));
  const count = (first[0] ?? 1) + (second[0] ?? 1);
  const wrong = mask.findIndex((index) => !selects(index, count));
  if (wrong >= 0) verifier.fail(`mask index #${wrong + 1} out of range`, { hint: `The last index is ${count - 1}.` });
}

function verifyDeinterleave(verifier: Verifier): void {
  if (hasEvenRows(verifier.op)) return;
  verifier.fail('failed to verify that the trailing dimension of the source vector has an even number of elements');
}
