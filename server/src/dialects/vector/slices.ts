/** Ops that read or replace a block of a vector. */

import { integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import { differ, elementCount } from '../../ir/type-queries';
import { type Type, type VectorType, vectorType } from '../../ir/types';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { wrongResult } from '../common/inferred-types';
import { integerList } from '../common/shaped';
import { vectorOf } from './queries';

export function registerSlices(dialect: DialectBuilder): void {
  dialect
    .releases(17)
    .op('vector.extract_strided_slice', { verify: verifyExtractSlice, inferredTypes: inferExtractSlice });
  dialect.releases(17).op('vector.insert_strided_slice', { verify: verifyInsertSlice });
  dialect.op('vector.scalable.extract', {
    verify: (verifier) => verifyAligned(verifier, vectorOf(verifier.op.results[0]), 'result'),
  });
  dialect.op('vector.scalable.insert', {
    verify: (verifier) => verifyAligned(verifier, vectorOf(verifier.op.operands[0]), 'source'),
  });
}

function inferExtractSlice(op: Operation): Type[] | undefined {
  const { shape, element, scalable } = vectorOf(op.operands[0]);
  const sizes = integerList(op, 'sizes');
  if (sizes.length > shape.length || sizes.some((size) => size < 1)) return undefined;
  return [vectorType([...sizes, ...shape.slice(sizes.length)], element, scalable)];
}

function verifyExtractSlice(verifier: Verifier): void {
  const { op } = verifier;
  const { shape, scalable } = vectorOf(op.operands[0]);
  const [offsets, sizes, strides] = ['offsets', 'sizes', 'strides'].map((name) => integerList(op, name));
  if (offsets.length !== sizes.length || offsets.length !== strides.length) {
    verifier.fail('expected offsets, sizes and strides attributes of same size');
  }
  if (offsets.length > shape.length) verifier.fail('expected offsets attribute of rank no greater than vector rank');
  verifyWithin(verifier, 'offsets', offsets, shape, 0);
  verifyWithin(verifier, 'sizes', sizes, shape, 1);
  verifyUnitStrides(verifier, strides);
  const ends = offsets.map((offset, index) => offset + sizes[index]);
  verifyWithin(verifier, 'sum(offsets, sizes)', ends, shape, 1);
  const [expected] = inferExtractSlice(op) ?? notUnderstood();
  if (differ(op.results[0].type, expected))
    verifier.fail(`expected result type to be ${quoteType(expected)}`, wrongResult(op));
  for (const [index, size] of sizes.entries()) if (scalable[index]) verifyWhole(verifier, index, size, shape[index]);
}

function verifyInsertSlice(verifier: Verifier): void {
  const { op } = verifier;
  const [source, destination] = op.operands.map(vectorOf);
  const [offsets, strides] = [integerList(op, 'offsets'), integerList(op, 'strides')];
  const { shape } = destination;
  if (offsets.length !== shape.length) verifier.fail('expected offsets of same size as destination vector rank');
  if (strides.length !== source.shape.length) verifier.fail('expected strides of same size as source vector rank');
  const leading = shape.length - source.shape.length;
  if (leading < 0) verifier.fail('expected source rank to be no greater than destination rank');
  verifyWithin(verifier, 'offsets', offsets, shape, 0);
  verifyUnitStrides(verifier, strides);
  const ends = offsets.map((offset, index) => offset + (source.shape[index - leading] ?? 1));
  verifyWithin(verifier, 'sum(offsets, source vector shape)', ends, shape, 1);
  for (const [index, size] of source.shape.entries()) {
    if (source.scalable[index] !== destination.scalable[leading + index]) {
      verifier.fail(`mismatching scalable flags (at source vector idx=${index})`);
    }
    if (source.scalable[index]) verifyWhole(verifier, index, size, shape[leading + index]);
  }
}

/** Offsets count from 0 and stop short of a dimension's size; sizes and ends count from 1 and may reach it. */
function verifyWithin(
  verifier: Verifier,
  name: string,
  values: readonly number[],
  shape: readonly number[],
  first: 0 | 1,
): void {
  for (const [index, value] of values.entries()) {
    const limit = shape[index] + first;
    if (value >= first && value < limit) continue;
    verifier.fail(`expected ${name} dimension ${index} to be confined to [${first}, ${limit})`, {
      hint: `It is ${value}.`,
    });
  }
}

function verifyUnitStrides(verifier: Verifier, strides: readonly number[]): void {
  if (strides.some((stride) => stride !== 1)) verifier.fail('expected strides to be confined to [1, 2)');
}

/** A scalable dimension cannot be cut. */
function verifyWhole(verifier: Verifier, index: number, size: number, whole: number): void {
  if (size === whole) return;
  verifier.fail(
    `expected size at idx=${index} to match the corresponding base size from the input vector (${size} vs ${whole})`,
  );
}

function verifyAligned(verifier: Verifier, part: VectorType, name: string): void {
  const position = integerOf(verifier.op.attribute('pos')) ?? notUnderstood();
  if (position > 0 && position % elementCount(part.shape) !== 0) {
    verifier.fail(`failed to verify that position is a multiple of the ${name} length.`);
  }
}
